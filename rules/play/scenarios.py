"""What the site asks of a game in order to go from one of its scenarios to a battle."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic

from rules.document import Pack
from rules.edits import C, D
from rules.play.tracker import State, Terms, Tracker

# The fields of a list, but for its format and its game.
Content = dict[str, Any]


@dataclass(frozen=True)
class ScenarioOffer:
    """A scenario, as a page that lists them shows it."""

    id: str
    name: str
    text: str
    # Its page in the booklet.
    page: int
    # The points to choose from, if the players bring their own armies.
    budgets: tuple[int, ...]
    # Whether the player must enter its armies from his booklet.
    lacks_armies: bool
    has_reinforcements: bool


@dataclass(frozen=True)
class NextRound:
    """One way to go on after a round, with the terms of the battle that follows."""

    label: str
    terms: dict[str, str]


class ScenarioRules(ABC, Generic[D, C]):
    """A game's scenarios. A list that a player enters for one names it in a field called `scenario`."""

    # The section of a pack that holds such armies.
    pack_section: ClassVar[str]
    # The section that holds the figures which a player has copied from his own pieces.
    figures_section: ClassVar[str]

    @abstractmethod
    def list_offers(self, catalogue: C) -> list[ScenarioOffer]:
        """List the scenarios in the booklet's order."""

    @abstractmethod
    def starting_army(self, scenario: str, faction: str, catalogue: C) -> Content:
        """Return what the catalogue knows of a side's army. It has no entry if the player must enter it."""

    @abstractmethod
    def unpack_army(self, pack: Pack, scenario: str, faction: str) -> Content:
        """Return what a pack adds to a side's starting army, which is nothing if it does not hold that army."""

    @abstractmethod
    def pack_armies(self, armies: Sequence[D]) -> Pack:
        """Put entered armies in a pack, with the house pieces of their lists. Raises `NotAList` if they do not fit."""

    @abstractmethod
    def with_figures(self, army: D, packs: Sequence[Pack], catalogue: C) -> D:
        """Return an army with the figures that these packs give its pieces. The last pack has the last word."""

    @abstractmethod
    def is_for_round(self, army: D, terms: Terms) -> bool:
        """Tell whether an army has fought just the rounds that come before this battle."""

    @abstractmethod
    def list_next_rounds(self, terms: Terms, tracker: Tracker, state: State, catalogue: C) -> list[NextRound]:
        """List the ways to go on from one side's game, if it has ended a round that was not the last."""

    @abstractmethod
    def carry_over(self, army: D, catalogue: C, tracker: Tracker, state: State, budget: int) -> D:
        """Return an army as its game has left it, ready to be built up to the next round's budget."""
