"""A player's way in: his name, then a list under the event's format."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from builder import links
from builder import services as list_services
from builder.editor.services import remarks_with_fixes
from builder.events import league
from builder.events import services as event_services
from builder.events.access import for_players
from builder.events.formats import Format
from builder.events.forms import PlayerForm
from builder.events.previews import event_preview
from builder.links.access import editable
from builder.models import Entry, Event
from builder.reading import read
from builder.reading.overview import lists_to_choose_from
from builder.services import belongings, ledger
from builder.web.owners import key_hash, owner_for_writing
from builder.web.requests import one_use_key, whole_number
from rules.document import FORMAT
from rules.edits import parse
from rules.games import typed


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, token: str) -> HttpResponse:
    event = get_object_or_404(Event, join_token=token, deleted=None)
    if entry := event_services.entry_of(event, key_hash(request)):
        return redirect("event" if entry.document else "choose-entry", event.token)
    form, status = PlayerForm(request.POST if request.method == "POST" else None), 400
    if form.is_valid():
        try:
            event_services.join(event=event, player=form.cleaned_data["player"], owner=owner_for_writing(request))
            return redirect("choose-entry", event.token)
        except event_services.Refused as error:
            form.add_error("player", str(error))
            status = 409
    context = {"event": event, "format": Format(event), "form": form}
    context["preview"] = event_preview(request, event, inviting=True)
    return render(request, "events/join.html", context, status=status if form.errors else 200)


@require_safe
@for_players
def choose(request: HttpRequest, entry: Entry) -> HttpResponse:
    event, terms = entry.event, Format(entry.event)
    if not event_services.may_replace(event, entry):
        return redirect("event", event.token)
    mine = links.editable_by(request).filter(roster__deleted=None)
    draft = mine.filter(roster=entry.draft_id).values_list("token", flat=True).first()
    offers = lists_to_choose_from(mine, terms.game, lambda own: terms.judged(own.document))
    offers.sort(key=lambda offer: (offer.token != draft, offer.fitness))
    return render(request, "events/choose.html", {"event": event, "format": terms, "entry": entry, "offers": offers})


def review_address(event: Event, token: str) -> str:
    return reverse("hand-in-entry", args=[event.token], query={"list": token})


@require_POST
@for_players
def build(request: HttpRequest, entry: Entry) -> HttpResponse:
    """Starts a list under the format: of a `faction`, from a `starter`, or as a copy of a `list`, with any `fix`."""
    terms, owner, posted = Format(entry.event), owner_for_writing(request), request.POST
    key = one_use_key(request, entry.event.token, *(posted.get(n, "") for n in ("faction", "starter", "list", "fix")))
    if "list" in posted:
        source = editable(request, posted.get("list", ""))
        document = read(source.roster.latest).document
        document = list_services.document_for_copy(document, owner, own=links.is_own(request, source))
    else:
        source, starters = None, {row.id: row for row in terms.starters}
        starter = starters.get(posted.get("starter", ""))
        content = starter.content() if starter else {"faction": posted.get("faction", "")}
        if content["faction"] not in terms.catalogue.faction_ids:
            raise Http404
        owned = belongings.starting_belongings(owner, terms.game.id, content["faction"])
        document = typed({"format": FORMAT, "game": terms.game.id, **owned, **content})
    document = terms.judged(document).document.but(**document.belongings)
    if fix := posted.get("fix"):
        if source and whole_number(posted.get("base", "")) != source.roster.latest.number:
            return redirect(review_address(entry.event, source.token))
        document = list_services.apply_and_validate(document, [parse(fix, {}, terms.game.edits)])
    if source and source.roster_id == entry.draft_id:
        list_services.replace(roster=source.roster, document=document, base=source.roster.latest.number, key=key)
        link = source
    else:
        link = event_services.start_draft(entry=entry, document=document, owner=owner, key=key)
    if fix or "starter" in posted:
        return redirect(review_address(entry.event, link.token))
    return redirect("editor", link.token)


@require_http_methods(["GET", "HEAD", "POST"])
@for_players
def hand_in(request: HttpRequest, entry: Entry) -> HttpResponse:
    """Hand in one of the player's lists.

    An illegal list is shown its fixes first. `confirmed` is the revision that was shown.
    """
    event, terms = entry.event, Format(entry.event)
    link = editable(request, request.POST.get("list") or request.GET.get("list", ""))
    judged = terms.judged(read(link.roster.latest).document)
    if request.method == "POST":
        if request.POST.get("confirmed") != str(link.roster.latest.number) and not judged.sheet.heading.legal:
            return redirect(review_address(event, link.token))
        if not terms.takes_bands:
            event_services.hand_in(entry=entry, judged=judged)
        else:
            league.enter_band(entry=entry, roster=link.roster, judged=judged)
            if not ledger.in_campaign(judged.document):
                return redirect("campaign", link.token)
        return redirect("event", event.token)
    if not event_services.may_replace(event, entry):
        raise event_services.Refused(_("Entries are closed, so your list can no longer change. Ask the organiser."))
    context = {"event": event, "format": terms, "entry": entry, "link": link, "advice": remarks_with_fixes(judged)}
    context |= {"head": judged.sheet.heading, "composition": judged.sheet.composition}
    return render(request, "events/review.html", context)


@require_POST
@for_players
def withdraw(request: HttpRequest, entry: Entry) -> HttpResponse:
    event_services.withdraw(entry=entry, by_player=True)
    return redirect("event", entry.event.token)
