"""The editor, which works with or without JavaScript, and its page of proposed completions.

The script fetches every panel ahead, each in a <template>, so that opening one needs no request. Only the open panel's
choices are judged. With `X-One-Panel`, the reply redraws that panel alone. With `X-Whole`, the page itself holds them
all, for the service worker to keep. `X-Version` tells the outbox which revision holds its tap.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Literal, NamedTuple
from urllib.parse import urlencode

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from builder import links
from builder import services as list_services
from builder.editor import services as editor_services
from builder.editor.forms import Change, Refusal, posted_changes, require_few_steps, split_changes
from builder.editor.services import remarks_with_fixes
from builder.events import services as event_services
from builder.links.access import for_editors, handles_damage
from builder.links.header import header_for
from builder.models import Link, Owner, Revision, Roster
from builder.packs import services as pack_services
from builder.pdf.printing import warm_up
from builder.reading import catalogue_changes_since, read
from builder.services.conflicts import RUN_KEY
from builder.web import rate_limits
from builder.web.owners import key_hash, owner_for_writing, owner_of
from builder.web.requests import from_script, one_use_key, whole_number
from builder.web.tags import anchor
from rules.assist.completion import Impossible
from rules.document import NotAList
from rules.edits import Refused, TooManySteps
from rules.game import AnyGame
from rules.ui.settings import RECRUITING


def changes_key(request: HttpRequest, changes: list[Change]) -> str | None:
    """Return the key to store with these changes.

    The outbox makes one for each tap. A form's is bound to its changes alone, since a retry may come with another panel
    open, or another base.
    """
    if RUN_KEY.fullmatch(key := request.POST.get("key", "")):
        return key
    return one_use_key(request, *sorted(repr((one.text, sorted(one.arguments.items()))) for one in changes))


class Outcome(NamedTuple):
    """The list as it stands after a form, what was refused of that form, and the answer's status."""

    revision: Revision
    refusals: Sequence[Refusal] = ()
    status: int = 200


def apply_changes(request: HttpRequest, roster: Roster, game: AnyGame) -> Outcome:
    """Make all the posted changes at once or, failing that, as many as can be made."""
    operation, base = request.POST.get("op", ""), whole_number(request.POST.get("base", ""))
    changes = posted_changes(request.POST)
    key = changes_key(request, changes)
    try:
        require_few_steps(changes)
        if operation in ("undo", "redo"):
            direction: Literal["undo", "redo"] = "undo" if operation == "undo" else "redo"
            undoes = request.POST.get("undoes")
            return Outcome(list_services.step(roster=roster, direction=direction, base=base, key=key, undoes=undoes))
        edits = [one.edit(game) for one in changes]
        return Outcome(list_services.edit(roster=roster, edits=edits, base=base, key=key))
    except (Refused, NotAList) as error:
        # No revision has counted it, and it was work all the same.
        rate_limits.EDITS.spend()
        if isinstance(error, TooManySteps):
            return Outcome(roster.latest, [Refusal(str(error))], 422)
        if len(changes) == 1:
            roster.refresh_from_db()
            return Outcome(roster.latest, [changes[0].refusal(error, game)], refusal_status(error))
        return apply_sound_changes(request, roster, game, error)


def refusal_status(error: Exception) -> int:
    return 409 if isinstance(error, list_services.Stale) else 422


def apply_sound_changes(request: HttpRequest, roster: Roster, game: AnyGame, failure: Exception) -> Outcome:
    """After a form has failed as a whole, make those of its changes that work, so that one does not cost the rest."""
    base = whole_number(request.POST.get("base", ""))
    seen = roster.revisions.filter(number=base).first() or roster.latest
    changes = [one for one in posted_changes(request.POST) if one.text not in ("undo", "redo")]
    sound, refusals = split_changes(changes, read(seen).document, game)
    if refusals and sound:
        # These have a key of their own, so that a retry is told again of what was refused.
        key = changes_key(request, [one for one, _edit in sound])
        try:
            list_services.edit(roster=roster, edits=[edit for _change, edit in sound], base=base, key=key)
            sound = []
        except (Refused, NotAList) as error:
            failure = error
    if sound or not refusals:
        # Each is sound by itself, so the list has changed elsewhere, or is full.
        refusals += [one.refusal(failure, game) for one, _edit in sound if one.field] or [Refusal(str(failure))]
    roster.refresh_from_db()
    return Outcome(roster.latest, refusals, refusal_status(failure))


def render_editor(
    request: HttpRequest,
    link: Link,
    revision: Revision,
    opened: str,
    refusals: Sequence[Refusal] = (),
    status: int = 200,
) -> HttpResponse:
    reading = read(revision)
    game, sheet = reading.game, reading.sheet
    editor_view: Any = game.editor(reading.document, reading.catalogue, sheet, opened)
    context = {
        "game": game,
        "token": link.token,
        "revision": revision,
        "name": reading.document.name,
        "head": sheet.heading,
        "editor": editor_view,
        "photos": "../photos/" if settings.PHOTOS else "",
        "advice": remarks_with_fixes(reading),
        "drift": tuple(catalogue_changes_since(revision, reading)),
        "pack_updates": tuple(
            (pack.id, pack.name) for pack in pack_services.updates_for(reading.document, key_hash(request))
        ),
        "header": header_for(request, link, "list", reading),
        "opened": editor_view.opened,
        # Looked up only by a page that would otherwise ask.
        "knows_belongings": lambda: (owner := owner_of(request)) is not None and game.id in owner.belongings,
        "refusals": refusals,
        "scripted": from_script(request),
        "holds_panels": from_script(request) or "X-Whole" in request.headers,
        "last_key": revision.key or "",
        "undo": editor_services.preview_step(link.roster, revision.undo_to, reading),
        "redo": editor_services.preview_step(link.roster, revision.redo_to, reading),
    }
    if from_script(request):
        context |= {
            "frame": "editor/reply.html",
            "shown_parts": set(request.headers.get("X-Parts", "").split()),
            "one_panel": "X-One-Panel" in request.headers and status == 200 and editor_view.opened == opened,
        }
    else:
        context |= {
            "frame": "editor/page.html",
            "list_id": link.roster_id,
            "recent_keys": editor_services.recent_tap_keys(revision),
            "seat": link.roster.seat,
            "entering": event_services.event_waiting_for(link.roster, key_hash(request)),
        }
    response = render(request, f"{game.slug}/editor.html", context, status=status)
    response["Vary"] = "X-Script, X-Whole"
    response["X-Version"] = revision.number
    if "X-Whole" in request.headers:
        response["X-Whole"] = "1"
    return response


@require_http_methods(["GET", "HEAD", "POST"])
@handles_damage
def editor(request: HttpRequest, link: Link) -> HttpResponse:
    if not links.may_edit(request, link):
        if request.method == "POST" or from_script(request):
            raise PermissionDenied
        return redirect(reverse("share", args=[link.token], fragment="read-only"))
    if "X-Whole" not in request.headers:
        warm_up()
    if request.method != "POST":
        # An empty list has nothing to look at yet.
        first = "" if read(link.roster.latest).document.entries else RECRUITING
        return render_editor(request, link, link.roster.latest, request.GET.get("open", first))

    before, was_open = read(link.roster.latest), request.POST.get("open", "")
    # A button may name, in its own address, what is open after it.
    opened = request.GET.get("then", was_open)
    revision, refusals, status = apply_changes(request, link.roster, before.game)
    if (after := read(revision).document).belongings != before.document.belongings:
        # The edit is saved, even if its author has just signed up or deleted everything.
        with suppress(Owner.DoesNotExist):
            owner = owner_for_writing(request)
            list_services.remember_belongings(owner=owner, before=before.document, after=after, roster=link.roster)
    if refusals:
        # A refused field stays in view.
        return render_editor(request, link, revision, was_open if refusals[0].field else opened, refusals, status)
    if request.headers.get("Prefer") == "return=minimal":
        return HttpResponse(status=204, headers={"X-Version": revision.number})
    if from_script(request):
        return render_editor(request, link, revision, opened)
    entry = (opened or was_open).partition("/")[0].partition(",")[0]
    return redirect(f"{request.path}?{urlencode({'open': opened})}" + (f"#{anchor(entry)}" if entry else ""))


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
    roster, start = link.roster, editor_services.starting_point(link.roster)
    reading, stale = editor_services.read_with_current_belongings(roster, start), False
    leanings, asked = reading.game.leanings, request.GET.get("leaning", "")
    leaning = asked if asked in leanings else next(iter(leanings))
    context: dict[str, Any] = {
        "token": link.token,
        "header": header_for(request, link, "list"),
        "leanings": leanings,
        "leaning": leaning,
    }
    try:
        if request.method == "POST":
            seed, base = (whole_number(request.POST.get(name, "")) for name in ("seed", "base"))
            try:
                editor_services.take_proposal(roster=roster, base=base, seed=seed, leaning=leaning)
                return redirect("editor", link.token)
            except list_services.Stale:
                stale = True
        offer = editor_services.propose_completions(reading, whole_number(request.GET.get("seed", "")), leaning)
        context |= {"offer": offer, "base": start.number, "replacing": start != roster.latest}
    except Impossible as error:
        context["obstacle"] = str(error)
    return render(request, "editor/complete.html", {**context, "stale": stale}, status=409 if stale else 200)
