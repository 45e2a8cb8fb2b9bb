"""Handing a seat back to a player who has lost his browser. He gets his place in the event, and none of his lists."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from builder import links
from builder.events.access import for_organisers, refusal
from builder.events.formats import Format
from builder.events.services import Refused, lock_event, mark_changed, matches_of
from builder.models import Entry, Event, Owner, Play, new_token
from builder.web.errors import problem
from builder.web.owners import owner_for_writing
from builder.web.questions import show_secret_link


def claim_token_of(entry: Entry) -> str:
    with lock_event(entry.event):
        Entry.objects.filter(pk=entry.pk, claim_token=None).update(claim_token=new_token())
        return str(Entry.objects.get(pk=entry.pk).claim_token)


def give_seat(*, entry: Entry, owner: Owner) -> None:
    """Make the seat and its games on two phones the owner's. A league goes on following the band that was entered."""
    with lock_event(entry.event, owner) as event:
        entry = event.entries.get(claim_token=entry.claim_token)
        others = event.entries.filter(owner=owner).exclude(pk=entry.pk)
        if playing := others.filter(admitted=True).first():
            raise Refused(_("You are already in this event, as %(name)s.") % {"name": playing.name})
        # He may have given another name while he was looking for his seat.
        others.delete()
        his_games = Play.objects.filter(match__in=matches_of(entry))
        his_games.filter(match__first=entry, side=0).update(owner=owner)
        his_games.filter(match__second=entry, side=1).update(owner=owner)
        if entry.roster_id:
            entry.band_owner_id = entry.band_owner_id or entry.owner_id
        entry.owner, entry.draft, entry.claim_token = owner, None, None
        entry.save(update_fields=["owner", "band_owner", "draft", "claim_token"])
        mark_changed(event)


@require_safe
@for_organisers
def offer(request: HttpRequest, event: Event, number: int) -> HttpResponse:
    """Show the organiser the link that hands a seat back."""
    entry = get_object_or_404(event.entries.exclude(player=""), pk=number)
    url = links.absolute(request, "claim-seat", claim_token_of(entry))
    title = _("The seat of %(name)s") % {"name": entry.player}
    return show_secret_link(request, "events/seat_link.html", url, title=title, event=event, reach=links.reach(url))


@require_http_methods(["GET", "HEAD", "POST"])
def claim(request: HttpRequest, token: str) -> HttpResponse:
    """Give the seat to whoever opens its link and confirms."""
    entry = Entry.objects.filter(claim_token=token, event__deleted=None).select_related("event").first()
    if entry is None:
        return problem(
            request, 404, _("Not found"), _("This link has been used or replaced. Ask the organiser for a new one.")
        )
    event = entry.event
    if request.method != "POST":
        return render(request, "events/claim.html", {"event": event, "format": Format(event), "entry": entry})
    try:
        give_seat(entry=entry, owner=owner_for_writing(request))
    except Refused as error:
        return refusal(request, event, 409, error)
    return redirect("event", event.token)
