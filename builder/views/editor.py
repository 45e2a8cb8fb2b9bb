"""The editor: one address that shows the list and takes its edits, with or without JavaScript."""

from urllib.parse import urlencode

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from builder import links, services
from builder.advice import advice
from builder.models import Link, Revision
from builder.owners import owner_for_writing
from builder.reading import drift_since, read
from builder.templatetags.muster import anchor
from builder.views.access import handles_damage
from builder.views.forms import one_use_key, whole_number
from rules import edits
from rules.document import NotAList
from rules.game import AnyGame


def posted_edits(request: HttpRequest, game: AnyGame) -> list[edits.AnyEdit]:
    """Fields named `set:<edit>` come first, then the button's `op`, whose further arguments are named `with:…`."""
    fields = request.POST.dict()
    found = [
        edits.parse(name.removeprefix("set:"), {"value": str(value)}, game.edits)
        for name, value in fields.items()
        if name.startswith("set:")
    ]
    if operation := request.POST.get("op"):
        extra = {name.removeprefix("with:"): str(value) for name, value in fields.items() if name.startswith("with:")}
        found.append(edits.parse(operation, {name: value for name, value in extra.items() if value}, game.edits))
    return found


def change(request: HttpRequest, link: Link, game: AnyGame) -> Revision:
    operation, base = request.POST.get("op", ""), whole_number(request.POST.get("base", ""))
    key = one_use_key(
        request, *(f"{name}={value}" for name, value in request.POST.items() if name.startswith(("op", "set:")))
    )
    if operation in ("undo", "redo"):
        return services.step(
            roster=link.roster, direction="undo" if operation == "undo" else "redo", base=base, key=key
        )
    return services.edit(roster=link.roster, edits=posted_edits(request, game), base=base, key=key)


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
        "bench": game.workbench(reading.document, reading.catalogue, sheet, opened),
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
    if request.method != "POST":
        return show(request, link, link.roster.latest, request.GET.get("open", ""))

    before, was_open = read(link.roster.latest), request.POST.get("open", "")
    # A button may name, in its own address, what is open after it.
    opened = request.GET.get("then", was_open)
    try:
        revision = change(request, link, before.game)
    except (edits.Refused, NotAList) as error:
        status = 409 if isinstance(error, services.Stale) else 422
        return show(request, link, links.find(link.token).roster.latest, opened, str(error), status)
    if (after := read(revision).document).belongings != before.document.belongings:
        services.remember_belongings(owner=owner_for_writing(request), before=before.document, after=after)
    if "HX-Request" in request.headers:
        return show(request, link, revision, opened)
    query = f"?{urlencode({'open': opened})}" if opened else ""
    return redirect(request.path + query + (f"#{anchor(was_open.partition('/')[0])}" if was_open else ""))


@require_safe
def edit_link(request: HttpRequest, secret: str) -> HttpResponse:
    """Gives this browser the right to edit, and moves on to an address that is safe to paste."""
    link = links.find(secret, Link.Kind.EDIT)
    services.grant(owner=owner_for_writing(request), link=link)
    return redirect("editor", links.usable(Link.Kind.LIVE).get(roster=link.roster_id).token)
