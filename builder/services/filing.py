"""A player's own pins, tags and put-away lists. They change nothing for anyone else who has the same list."""

from django.db import transaction
from django.utils.translation import gettext as _

from builder import services as list_services
from builder.models import Filing, Owner, Roster
from builder.services.locks import lock_owner
from builder.web import rate_limits
from rules.common.text import searchable

MOST_TAGS, LONGEST_TAG = 8, 24


class BadTags(Exception):
    """The tags cannot be stored. The message is for the player."""


def read_tags(typed: str) -> list[str]:
    """Split what a player typed at each comma or #. Tags that differ only by case or accents count as one."""
    tags: dict[str, str] = {}
    for part in typed.replace("#", ",").split(","):
        if tag := " ".join(part.split()):
            tags.setdefault(searchable(tag), tag)
    if len(tags) > MOST_TAGS:
        raise BadTags(_("A list can have %(most)s tags at most.") % {"most": MOST_TAGS})
    if any(len(tag) > LONGEST_TAG for tag in tags.values()):
        raise BadTags(
            _("A tag can have %(most)s characters at most. Put a comma between tags.") % {"most": LONGEST_TAG}
        )
    return list(tags.values())


@transaction.atomic
def file_list(*, owner: Owner, roster: Roster, changes: dict[str, bool | list[str]]) -> None:
    """Change some fields of the owner's filing of a list."""
    lock_owner(owner)
    list_services.lock_roster(roster)
    if not owner.filings.filter(roster=roster).update(**changes):
        rate_limits.create_counted(Filing(owner=owner, roster=roster, **changes))
