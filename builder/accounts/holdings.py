"""What an owner has, by name: for a player before it moves, and for a host who is looking for it."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from builder import links
from builder.accounts.services import battles_of
from builder.events.services import events_of
from builder.models import Link, Owner, Roster
from builder.packs.services import titles_of
from builder.reading.overview import overviews

MOST_NAMED = 8


@dataclass(frozen=True)
class Holding:
    kind: str
    count: int
    names: list[str]

    @property
    def more(self) -> int:
        return self.count - len(self.names) if self.names else 0


def holdings_of(owner: Owner) -> list[Holding]:
    """Return a count and some names for each kind of thing that the owner has."""
    granted = owner.grants.filter(link__revoked=False).values("link__roster")
    rosters = Roster.objects.filter(pk__in=owner.rosters.values("pk").union(granted))
    live_links = links.usable(Link.Kind.LIVE).filter(roster__in=rosters)
    lists = live_links.filter(roster__deleted=None)
    events = events_of(owner).order_by("-created")
    pack_names = [title.name for title in titles_of(owner.packs.all()[:MOST_NAMED])]
    found = [
        Holding(_("Lists"), lists.count(), [one.head.title for one in overviews(lists, count=MOST_NAMED) if one.head]),
        Holding(_("Events"), events.count(), list(events.values_list("name", flat=True)[:MOST_NAMED])),
        Holding(_("Battles"), battles_of(owner).count(), []),
        Holding(_("House pieces"), owner.packs.count(), pack_names),
        Holding(_("Games"), owner.plays.count(), []),
        Holding(_("Bin"), live_links.exclude(roster__deleted=None).count(), []),
        Holding(_("Collections"), len(owner.belongings), []),
    ]
    return [holding for holding in found if holding.count]
