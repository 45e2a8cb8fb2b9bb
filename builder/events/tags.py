"""The template filters of an event's pages."""

from django import template

from builder.events.services.cards import MatchCard
from builder.models import Match

register = template.Library()


@register.filter
def desk_card(match: Match) -> MatchCard:
    """Return a match as the organiser sees it."""
    return MatchCard(match)
