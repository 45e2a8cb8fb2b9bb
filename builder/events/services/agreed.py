"""The league battles that a band has agreed and not yet fought, for its own pages to lead to."""

from builder.events.services import matches_of
from builder.events.services.cards import MatchCard
from builder.models import Match, Roster


def list_agreed_battles(roster: Roster, visitor: str | None) -> list[MatchCard]:
    """List a band's battles to play, in the leagues where the visitor holds its seat."""
    cards = []
    for entry in roster.entries.filter(owner__key_hash=visitor or "", event__deleted=None, dropped=False):
        matches = matches_of(entry).filter(state__in=(Match.State.READY, Match.State.PLAYING))
        cards += [MatchCard(match, entry) for match in matches.select_related("event", "first", "second")]
    return [card for card in cards if not card.played]
