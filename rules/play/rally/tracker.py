"""A rally: the turn, a purse for each player, and the modules in use. Turn 0 is the set-up."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from rules.edits import Refused
from rules.play.booklets import rally_modules
from rules.play.rally.influence import Diplomacy, RealPolitic
from rules.play.rally.module import (
    FULLEST_PURSE,
    Action,
    Fault,
    Module,
    RallyPlan,
    earn,
    is_setting_up,
    pay,
    player_dial,
    report_missing,
)
from rules.play.rally.paddock import FREE_BUILD_FUNDS, Paddock
from rules.play.rally.patronage import Patronage
from rules.play.rally.postal import Postal
from rules.play.rally.season import Season
from rules.play.seating import player_name
from rules.play.tracker import Counter, Dial, Move, Picker, Position, Terms, Tracker, View

MODULES: dict[str, type[Module]] = {
    module.id: module for module in (Paddock, Season, Postal, Diplomacy, RealPolitic, Patronage)
}
LAST_TURN = 999


@dataclass(frozen=True, slots=True)
class Crew:
    seat: int
    name: str
    purse: int
    city: Picker | None
    parts: dict[str, object]
    # The dials that bear on it, by how their names begin.
    follows: str

    @property
    def prefix(self) -> str:
        """How the names of this player's dials begin."""
        return player_dial(self.seat, "")


@dataclass(frozen=True)
class RallyView(View):
    turn: int
    turns: Counter
    to_do: list[str]
    parts: dict[str, object]
    crews: list[Crew]


def faults(plan: RallyPlan) -> Iterator[Fault]:
    """Report everything that keeps a rally's plan from being played."""
    if not plan.modules:
        yield Fault(_("Tick at least one module."), "modules")
    if {Diplomacy.id, RealPolitic.id} <= set(plan.modules):
        yield Fault(_("Diplomacy and Real Politic both say how to leave a city. Tick only one of them."), "modules")
    if plan.board.funds is None:
        yield report_missing("funds")
    for name in plan.modules:
        yield from MODULES[name](plan).faults()


class RallyTracker(Tracker):
    kind = "rally"

    def __init__(self, terms: Terms) -> None:
        plan = RallyPlan.from_terms(terms)
        booklet = rally_modules()
        self.names = {seat: player_name(seat, name) for seat, name in enumerate(plan.players, 1)}
        super().__init__(" · ".join(self.names.values()), str(booklet.name))
        self.board = plan.board
        self.modules = [MODULES[name](plan) for name in plan.modules]
        self.chapters = [booklet.chapters[name] for name in plan.modules]
        self.rulings = booklet.rulings_about(*plan.modules)
        self.uses_cities = any(module.uses_cities for module in self.modules)
        funds = plan.board.funds or 0
        if plan.free_build and Paddock.id in plan.modules:
            funds += FREE_BUILD_FUNDS
        money = Action(FULLEST_PURSE, while_setting_up=True)
        everyones = {"purse": Dial(FULLEST_PURSE, funds), "earn": money, "pay": money}
        if self.uses_cities:
            everyones["city"] = Dial(len(plan.board.colours))
        # For each dial: the module that rules it, if any, its seat, and its name without the seat.
        self.homes: dict[str, tuple[Module | None, int, str]] = {}
        self.add_dials(None, {"turn": Dial(LAST_TURN)}, everyones)
        for module in self.modules:
            self.add_dials(module, module.table_dials(), module.player_dials())

    def add_dials(self, module: Module | None, tables: dict[str, Dial], players: dict[str, Dial]) -> None:
        """Add a module's shared dials, and a copy of its player dials for each seat."""
        for seat in (0, *self.names):
            for part, dial in (players if seat else tables).items():
                name = player_dial(seat, part) if seat else part
                self.dials[name], self.homes[name] = dial, (module, seat, part)

    def react_to_move(self, now: Position, move: Move, was: int) -> None:
        """Pass a tap to the module that owns its dial, or else handle the turn, the city or the purse."""
        dial, (module, seat, part) = self.dials[move.dial], self.homes[move.dial]
        if isinstance(dial, Action) and is_setting_up(now) and not dial.while_setting_up:
            raise Refused(_("Start the rally first."))
        if module:
            module.react_to_move(now, seat, part, was)
        elif part == "turn":
            self.next_turn(now, was)
        elif part == "city":
            for other in self.modules:
                other.change_city(now, seat)
        elif part in ("earn", "pay"):
            (earn if part == "earn" else pay)(now, seat, now[move.dial])
        if isinstance(dial, Action):
            now[move.dial] = 0

    def to_do(self, now: Position) -> list[str]:
        """List what must still be done before the rally starts."""
        return [step for module in self.modules for step in module.to_do(now)] if is_setting_up(now) else []

    def next_turn(self, now: Position, was: int) -> None:
        """Start the rally or end a turn. Raises `Refused` if a turn is skipped or the set-up is unfinished."""
        if now["turn"] != was + 1:
            raise Refused(_("Turns go forward one at a time. To go back, undo."))
        if steps := self.to_do(self.position(now | {"turn": was})):
            raise Refused(" ".join(steps))
        for module in self.modules if was else ():
            module.end_turn(now)

    def build_crew(self, now: Position, seat: int) -> Crew:
        """Build what the board shows of one player: his purse, his city and his part of each module."""
        places = ((0, _("On the road")), *self.board.colour_names().items())
        city = Picker(now.counter(player_dial(seat, "city"), _("City")), places) if self.uses_cities else None
        parts = {module.part: module.for_player(now, seat) for module in self.modules}
        shared = (dial for dial, (_module, home, _part) in self.homes.items() if not home)
        return Crew(
            seat,
            self.names[seat],
            now[player_dial(seat, "purse")],
            city,
            parts,
            " ".join([player_dial(seat, ""), *shared]),
        )

    def view(self, now: Position, *, follower: bool) -> RallyView:
        """Build what the rally's board shows: the turn, each module and each player."""
        return RallyView(
            tally=_("Setting up") if is_setting_up(now) else _("Turn %(turn)s") % {"turn": now["turn"]},
            alerts=(),
            turn=now["turn"],
            turns=now.counter("turn", _("Turn")),
            to_do=self.to_do(now),
            parts={module.part: module.for_table(now) for module in self.modules},
            crews=[self.build_crew(now, seat) for seat in self.names],
        )
