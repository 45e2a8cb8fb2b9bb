"""An event's standings as CSV. Its figures are those of the page, and those that the ranking uses."""

import csv
import io
from collections.abc import Callable

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from builder.events.board import Board, StandingsLine
from rules.exchange.formulas import guarded

# What each column holds for a line, by its title.
Columns = dict[str, Callable[[StandingsLine], object]]


def figure_columns(board: Board) -> Columns:
    record: Columns = {
        _("Wins"): lambda line: line.standing.won,
        _("Draws"): lambda line: line.standing.drawn,
        _("Defeats"): lambda line: line.standing.lost,
    }
    if board.format.takes_bands:
        return {**record, _("Rating"): lambda line: line.rating}
    if board.event.is_league:
        return record
    return {
        _("Points"): lambda line: line.standing.points,
        **record,
        _("Opponents’ points"): lambda line: line.standing.opponents_points,
        _("Score difference"): lambda line: line.standing.difference,
        _("Byes"): lambda line: line.standing.byes,
    }


def notes_on(line: StandingsLine) -> str:
    marks = {_("Illegal list, admitted"): line.entry.illegal, _("Dropped out"): line.entry.dropped}
    return " · ".join(mark for mark, applies in marks.items() if applies)


def standings_as_csv(board: Board) -> str:
    columns: Columns = {
        _("Place"): lambda line: line.standing.rank,
        _("Player"): lambda line: guarded(line.entry.name),
        _("Faction"): lambda line: guarded(str(line.faction.name)) if line.faction else "",
        **figure_columns(board),
        _("Notes"): notes_on,
    }
    file = io.StringIO()
    writer = csv.writer(file, delimiter=";" if get_language() == "fr" else ",")
    writer.writerow(columns)
    for line in board.lines:
        writer.writerow(cell(line) for cell in columns.values())
    return f"\ufeff{file.getvalue()}"
