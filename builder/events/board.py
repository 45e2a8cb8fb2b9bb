"""An event as its pages show it: the standings, and the tables of one round."""

from dataclasses import dataclass

from django.template.loader import render_to_string
from django.utils.functional import cached_property
from django.utils.safestring import SafeString
from django.utils.text import get_text_list
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from builder.events.formats import Format
from builder.events.services import entries_of
from builder.events.services.endings import is_in_last_round
from builder.events.services.rounds import ranking_of
from builder.models import Entry, Event, Match
from rules.catalogue import AnyFaction
from rules.common.caches import sized_cache
from rules.events.names import name_key
from rules.events.standings import PlayerStanding
from rules.store import catalogue_version

# On a wide screen, more players than this stand in two columns.
ONE_COLUMN = 16
# The numbers of rows that the stylesheet can fit on a projector.
HEIGHTS = (10, 16, 24, 32, 50)
PODIUM_PLACES = 3


@dataclass(frozen=True)
class StandingsLine:
    standing: PlayerStanding
    entry: Entry
    # None while lists are hidden.
    faction: AnyFaction | None
    # Only in a league.
    rating: int | None


class Board:
    """The standings of an event, and the tables of one round."""

    def __init__(self, event: Event, number: int = 0) -> None:
        """Read the event's entries and matches. `number` is the round to show, if not the latest."""
        self.event, self.format = event, Format(event)
        self.number = number if 0 < number <= event.rounds else event.rounds
        self.matches = list(event.matches.all())
        self.entries = {entry.pk: entry for entry in entries_of(event)}
        # A round may have been taken back, and its players removed, between the two queries.
        self.matches = [one for one in self.matches if {one.first_id, one.second_id or one.first_id} <= {*self.entries}]
        for match in self.matches:
            match.first, match.second = self.entries[match.first_id], self.entries.get(match.second_id or 0)

    @cached_property
    def lines(self) -> list[StandingsLine]:
        factions = {row.id: row for row in self.format.catalogue.factions if self.event.shows_lists}
        ranked = ranking_of(self.event, list(self.entries.values()), self.matches)
        return [
            StandingsLine(row, entry := self.entries[row.player], factions.get(entry.faction), rating)
            for row, rating in ranked
        ]

    @cached_property
    def podium(self) -> dict[int, list[StandingsLine]]:
        """The players in each of the first three places. It is empty until a game has a final result."""
        places: dict[int, list[StandingsLine]] = {}
        if any(match.confirmed and match.second_id for match in self.matches):
            for line in self.lines:
                if line.standing.rank <= PODIUM_PLACES:
                    places.setdefault(line.standing.rank, []).append(line)
        return places

    @property
    def verdict(self) -> str:
        """Name the winner, or those who share first place."""
        names = [line.entry.name for line in self.podium[1]]
        if len(names) == 1:
            return _("%(name)s wins") % {"name": names[0]}
        return _("%(names)s share first place") % {"names": get_text_list(list(names), _("and"))}

    def render_podium(self) -> SafeString:
        """Draw the event's ending, or nothing while it goes on."""
        context = {"board": self, "event": self.event}
        return render_to_string("events/podium.html", context) if self.event.is_over else SafeString()

    @property
    def columns(self) -> list[list[StandingsLine]]:
        half = (len(self.lines) + 1) // 2
        return [self.lines[:half], self.lines[half:]] if len(self.lines) > ONE_COLUMN else [self.lines]

    @property
    def height(self) -> int:
        return next((rows for rows in HEIGHTS if rows >= len(self.columns[0])), HEIGHTS[-1])

    @property
    def round_numbers(self) -> range:
        return range(1, self.event.rounds + 1)

    @cached_property
    def tables(self) -> list[Match]:
        return [match for match in self.matches if match.round == self.number]

    @property
    def missing(self) -> int:
        return sum(not match.confirmed for match in self.matches)

    @property
    def begun(self) -> list[Match]:
        """The matches that have begun and have no final result. The event cannot end before they have."""
        return [match for match in self.matches if match.state in Match.BEGUN]

    @property
    def is_in_last_round(self) -> bool:
        return is_in_last_round(self.event)

    def pairs_met_before(self, number: int) -> set[frozenset[int | None]]:
        """Return who met before a round. A bye counts as meeting None."""
        return {frozenset((one.first_id, one.second_id)) for one in self.matches if (one.round or 0) < number}

    @cached_property
    def repeats(self) -> list[Match]:
        """The round's rematches and second byes."""
        met = self.pairs_met_before(self.number)
        return [match for match in self.tables if frozenset((match.first_id, match.second_id)) in met]

    @property
    def tables_by_name(self) -> list[tuple[Entry, Match, Entry | None]]:
        """Each player of the round in alphabetical order, with his match and his opponent."""
        seats = [(match.first, match, match.second) for match in self.tables]
        seats += [(match.second, match, match.first) for match in self.tables if match.second]
        return sorted(seats, key=lambda seat: name_key(seat[0].name))

    @property
    def first_missing(self) -> int | None:
        return next((match.round for match in self.matches if not match.confirmed), None)

    @cached_property
    def playing(self) -> set[int]:
        return {entry.pk for entry in self.entries.values() if entry.admitted and not entry.dropped}


@sized_cache(2_000_000, lambda parts, *_asked: sum(map(len, parts.values())))
def render_public_parts(token: str, number: int, *_changing: object) -> dict[str, str]:
    board = Board(Event.objects.get(token=token), number)
    context = {"board": board, "event": board.event, "format": board.format}
    return {
        "facts": render_to_string("events/facts.html", context),
        "podium": board.render_podium(),
        "standings": render_to_string("events/board.html", context),
    }


def public_parts(event: Event, number: int) -> dict[str, str]:
    """Return the cached HTML that is the same for every reader. A whole room asks for it at each result."""
    return render_public_parts(
        event.token, min(number, event.rounds), event.version, get_language(), catalogue_version()
    )
