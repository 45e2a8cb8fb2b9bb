"""The editor, which works with or without JavaScript, and its page of proposed completions."""

from urllib.parse import urlencode

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from builder.editor import services as editor_services
from builder.editor.forms import posted_edits
from builder.editor.services import advice
from builder.lists import links
from builder.lists import services as list_services
from builder.lists.access import for_editors, handles_damage
from builder.lists.reading import drift_since, read
from builder.models import Link, Revision
from builder.pdf.printing import warm_up
from builder.web import rate_limits
from builder.web.owners import owner_for_writing
from builder.web.requests import one_use_key, whole_number
from builder.web.tags import anchor
from rules import edits
from rules.assist.completion import Impossible
from rules.document import NotAList
from rules.game import AnyGame


def change(request: HttpRequest, link: Link, game: AnyGame) -> Revision:
    operation, base = request.POST.get("op", ""), whole_number(request.POST.get("base", ""))
    key = one_use_key(
        request, *(f"{name}={value}" for name, value in request.POST.items() if name.startswith(("op", "set:")))
    )
    if operation in ("undo", "redo"):
        return list_services.step(
            roster=link.roster, direction="undo" if operation == "undo" else "redo", base=base, key=key
        )
    return list_services.edit(roster=link.roster, edits=posted_edits(request, game), base=base, key=key)


def show(
    request: HttpRequest, link: Link, revision: Revision, opened: str, refusal: str = "", status: int = 200
) -> HttpResponse:
    reading = read(revision)
    game, sheet = reading.game, reading.sheet
    context = {
        "game": game,
        "token": link.token,
        "revision": revision,
        "name": reading.document.name,
        "head": sheet.heading,
        "workbench": game.workbench(reading.document, reading.catalogue, sheet, opened),
        "advice": advice(reading),
        "drift": tuple(drift_since(revision, reading)),
        "campaigns": game.campaigning is not None,
        "opened": opened,
        "refusal": refusal,
    }
    if "HX-Request" in request.headers:
        context |= {"frame": "editor/reply.html", "shown_parts": set(request.headers.get("X-Parts", "").split())}
    else:
        share_url = links.absolute(request, "share", link.token)
        edit_link = links.usable(Link.Kind.EDIT).get(roster=link.roster_id)
        context |= {
            "frame": "editor/page.html",
            "share_url": share_url,
            "seat": link.roster.seat,
            "reach": links.reach(share_url),
            "edit_url": links.absolute(request, "edit-link", edit_link.token),
        }
    response = render(request, f"{game.slug}/editor.html", context, status=status)
    response["Vary"] = "HX-Request"
    return response


@require_http_methods(["GET", "HEAD", "POST"])
@handles_damage
def editor(request: HttpRequest, link: Link) -> HttpResponse:
    if not links.may_edit(request, link):
        if request.method == "POST" or "HX-Request" in request.headers:
            raise PermissionDenied
        return redirect("share", link.token)
    warm_up()
    if request.method != "POST":
        return show(request, link, link.roster.latest, request.GET.get("open", ""))

    before, was_open = read(link.roster.latest), request.POST.get("open", "")
    # A button may name, in its own address, what is open after it.
    opened = request.GET.get("then", was_open)
    try:
        revision = change(request, link, before.game)
    except (edits.Refused, NotAList) as error:
        status = 409 if isinstance(error, list_services.Stale) else 422
        return show(request, link, links.find(link.token).roster.latest, opened, str(error), status)
    if (after := read(revision).document).belongings != before.document.belongings:
        list_services.remember_belongings(owner=owner_for_writing(request), before=before.document, after=after)
    if "HX-Request" in request.headers:
        return show(request, link, revision, opened)
    query = f"?{urlencode({'open': opened})}" if opened else ""
    return redirect(request.path + query + (f"#{anchor(was_open.partition('/')[0])}" if was_open else ""))


@require_safe
def edit_link(request: HttpRequest, secret: str) -> HttpResponse:
    """Gives this browser the right to edit, and moves on to an address that is safe to paste."""
    link = links.find(secret, Link.Kind.EDIT)
    list_services.grant(owner=owner_for_writing(request), link=link)
    return redirect("editor", links.usable(Link.Kind.LIVE).get(roster=link.roster_id).token)


@require_http_methods(["GET", "HEAD", "POST"])
@for_editors
def complete(request: HttpRequest, link: Link) -> HttpResponse:
    rate_limits.ADVICE.spend()
    revision, refusal = link.roster.latest, ""
    reading = read(revision)
    leanings, asked = reading.game.leanings, request.GET.get("leaning", "")
    leaning = asked if asked in leanings else next(iter(leanings))
    context = {"token": link.token, "head": reading.sheet.heading, "leanings": leanings, "leaning": leaning}
    try:
        if request.method == "POST":
            seed, base = (whole_number(request.POST.get(name, "")) for name in ("seed", "base"))
            document = editor_services.completed(reading, seed, leaning).document
            try:
                list_services.replace(roster=link.roster, document=document, base=base, key=one_use_key(request))
                return redirect("editor", link.token)
            except list_services.Stale as error:
                refusal = str(error)
        found, next_seed = editor_services.proposals(reading, whole_number(request.GET.get("seed", "")), leaning)
    except Impossible as error:
        return render(request, "editor/complete.html", {**context, "obstacle": str(error)})
    context |= {"proposals": found, "next_seed": next_seed, "base": revision.number, "refusal": refusal}
    return render(request, "editor/complete.html", context, status=409 if refusal else 200)
