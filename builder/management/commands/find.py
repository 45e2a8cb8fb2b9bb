from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.db.models import Max

from builder.accounts.holdings import holdings_of
from builder.management.base import HostCommand, require_current_database
from builder.models import Entry, Organiser, Owner, Roster
from rules.common.text import searchable

MOST_SHOWN = 20


def owners_called(name: str) -> list[Owner]:
    """Those with these words in the name of a list, a soldier, a seat, an event that they run or an account."""
    words = searchable(name).split()
    if not words:
        return []
    rosters = Roster.objects.all()
    for word in words:
        rosters = rosters.filter(words__contains=word)
    numbers = set(rosters.values_list("owner", flat=True))
    numbers |= set(rosters.filter(links__revoked=False).values_list("links__grants__owner", flat=True))
    named = [
        *Entry.objects.values_list("owner", "player"),
        *Entry.objects.values_list("band_owner", "player"),
        *Organiser.objects.values_list("owner", "event__name"),
        *Owner.objects.exclude(user=None).values_list("pk", "user__username"),
    ]
    numbers |= {number for number, text in named if all(word in searchable(text or "") for word in words)}
    latest = sorted((number for number in numbers if number), reverse=True)[: MOST_SHOWN + 1]
    return list(Owner.objects.filter(pk__in=latest).order_by("-pk"))


def describe(owner: Owner) -> str:
    changed = owner.rosters.aggregate(last=Max("head__created"))["last"] or owner.created
    account = f", account {owner.user}" if owner.user else ""
    lines = [f"Player {owner.pk}{account}: first seen {owner.created:%Y-%m-%d}, last change {changed:%Y-%m-%d}"]
    lines += [f"  {one.kind} ({one.count}) {', '.join(one.names)}".rstrip() for one in holdings_of(owner)]
    lines += [f"  Plays as {entry.player} in {entry.event.name}" for entry in owner.entries.select_related("event")]
    handed_back = Entry.objects.filter(band_owner=owner).exclude(owner=owner).select_related("event")
    lines += [f"  Holds the band of {entry.player} in {entry.event.name}" for entry in handed_back]
    # A player's text must not steer the host's terminal.
    return "\n".join("".join(filter(str.isprintable, line)) for line in lines)


class Command(HostCommand):
    help = "Finds a player's things by a name, so that `muster key` can hand them back."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", nargs="+", metavar="NAME", help="of a list, a soldier, a player or an event")

    def handle(self, *, name: list[str], **_: Any) -> str:
        require_current_database()
        owners = owners_called(" ".join(name))
        if not owners:
            raise CommandError("Nobody has anything of this name.")
        parts = [describe(owner) for owner in owners[:MOST_SHOWN]]
        if len(owners) > MOST_SHOWN:
            parts.append("There are more. Give more of the name.")
        return "\n\n".join([*parts, "To hand a player's things back: muster key NUMBER"])
