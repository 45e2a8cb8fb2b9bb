"""The template filters of an event's pages."""

import math
from datetime import datetime

from django import template
from django.utils import timezone

from builder.events.services.cards import MatchCard
from builder.models import Match

register = template.Library()


@register.filter
def desk_card(match: Match) -> MatchCard:
    """Return a match as the organiser sees it."""
    return MatchCard(match)


@register.filter
def minutes_until(moment: datetime) -> int:
    """Return the minutes that are left, rounded up, or 0 once the moment has passed."""
    return max(math.ceil((moment - timezone.now()).total_seconds() / 60), 0)
