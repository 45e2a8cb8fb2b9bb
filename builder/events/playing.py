"""A match, played on its two players' phones."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from builder.campaigns import services as campaign_services
from builder.events.access import for_players, refusal
from builder.events.formats import Format
from builder.events.services import Refused, results
from builder.events.services.actions import Action, require_action
from builder.models import Entry
from builder.play import services as play_services
from builder.play.services import Party
from rules import store


def party_of(entry: Entry | None, under: Format) -> Party:
    """Return a player's side of a game on two phones: his owner, his list and its catalogue."""
    if not (entry and entry.owner and entry.has_list and entry.catalogue_id):
        raise Refused(_("To play on two phones, each player hands in his list from his own."))
    document = under.reading_of(entry).document
    if campaign_services.must_get_ready(entry):
        message = _("%(name)s’s band is not ready. It must first go to battle in its campaign, which pays its upkeep.")
        raise Refused(message % {"name": entry.name})
    catalogue_id = store.current(under.game).digest if entry.followed else entry.catalogue_id
    return Party(entry.owner, document, catalogue_id)


@require_POST
@for_players
def play(request: HttpRequest, entry: Entry, number: int) -> HttpResponse:
    """Opens the player's side of the match's game, which the first of the two to ask starts."""
    event = entry.event
    match = results.find_match(event, number)
    entries = (match.first, match.second)
    side = next((n for n, one in enumerate(entries) if one and one.owner_id == entry.owner_id), None)
    if side is None:
        return refusal(request, event, 403, _("Only its two players can play this game."))
    if not (mine := play_services.side_at(match, side)):
        require_action(match, entries[side], Action.PLAY)
        parties = [party_of(one, Format(event)) for one in entries]
        agreed = Format(event).terms_of_round(match.round)
        mine = play_services.start_shared(venue=match, parties=parties, agreed=agreed)[side]
    results.mark_playing(match=match)
    return redirect("game", mine.token)
