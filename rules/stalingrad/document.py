from typing import Annotated, ClassVar, Self

from pydantic import Field, StrictBool, StrictInt

from rules.document import (
    MAX_ENTRIES,
    MAX_PACKS,
    ById,
    Count,
    Document,
    Entry,
    Figure,
    Id,
    Name,
    Note,
    Part,
    Points,
    Small,
    Some,
    require_distinct_ids,
    unused_ids,
)
from rules.stalingrad.pack import HOUSE_BOX, ArmyPack

USUAL_BUDGET = 250
LAST_ROUND = 3

Losses = Annotated[dict[Name, Count], Field(max_length=MAX_ENTRIES)]
# A count over all of an army's tiles.
Total = Annotated[StrictInt, Field(ge=0, le=MAX_ENTRIES**3)]


class Player(Entry):
    name: Name = ""
    faction: Id
    # An agreed budget replaces his even share of what the others leave.
    budget: Points | None = None


class Placed(Figure):
    """A tile in an army."""

    tile: Id
    slots: Annotated[tuple[Id | None, ...], Field(max_length=MAX_ENTRIES)] = ()
    player: Id | None = None
    shares: ById[Points] | None = None
    lost: ById[Losses] | None = None
    notes: Note = ""
    # It starts off the board with its options, and arrives on the turn that the scenario gives.
    reinforcement: StrictBool = False

    @property
    def pieces(self) -> int:
        """The number of things to draw for it: the tile, and each slot."""
        return 1 + len(self.slots)

    def option_at(self, index: int) -> str | None:
        """Return the id of the option in a slot, or None if it is empty."""
        return self.slots[index] if 0 <= index < len(self.slots) else None

    def holding(self, index: int, option: str | None) -> Self:
        """Return the tile with this option in a slot, or with that slot emptied."""
        slots = [*self.slots, *[None] * (index + 1 - len(self.slots))]
        slots[index] = option
        while slots and slots[-1] is None:
            slots.pop()
        return self.but(slots=tuple(slots))


class Paid(Part):
    """The copies of a piece that earlier rounds bought, and the units that they lost there."""

    count: Total
    lost: Annotated[dict[Name, Total], Field(max_length=MAX_ENTRIES)] = {}


class SetAside(Part):
    """A piece that has fought, and is on no tile now. It stays paid for, and keeps its losses."""

    piece: Id
    lost: Losses = {}
    player: Id | None = None


class Extra(Part):
    """A counter that a scenario gives, outside any tile and for no points."""

    unit: Name
    # It brings so many numbered orders, for as long as it lives.
    orders: Small = 0


class Army(Document):
    ENTRIES: ClassVar[str] = "tiles"
    ID_PREFIX: ClassVar[str] = "t"
    BELONGINGS: ClassVar[tuple[str, ...]] = ("boxes",)

    budget: Points | None = USUAL_BUDGET
    boxes: ById[Count] | None = None
    packs: Annotated[tuple[ArmyPack, ...], Field(max_length=MAX_PACKS)] = ()
    round: Annotated[StrictInt, Field(ge=1, le=LAST_ROUND)] = 1
    players: Annotated[tuple[Player, ...], Field(max_length=MAX_ENTRIES)] = ()
    tiles: Annotated[tuple[Placed, ...], Field(max_length=MAX_ENTRIES)] = ()
    extras: Some[Extra] = ()
    # The scenario whose army this is. Its player may have entered it from his booklet.
    scenario: Id | None = None
    # This is what earlier rounds bought, by piece. Read it through `rounds.find_paid`: a list need not give it.
    paid: ById[Paid] | None = None
    set_aside: Some[SetAside] = ()

    def owned(self, box: str) -> int:
        """Return how many copies of a box the player owns: one, until he says otherwise."""
        return 1 if self.boxes is None or box == HOUSE_BOX else self.boxes.get(box, 0)

    def new_player_id(self) -> str:
        """Return an id that none of the players has."""
        return next(unused_ids("p", {player.id for player in self.players}))

    def identified(self) -> Self:
        """Return the army with an id for every tile and player. Raises `NotAList` if an id is used twice."""
        require_distinct_ids("players", self.players)
        army = super().identified()
        for index, player in enumerate(self.players):
            if not player.id:
                named = player.but(id=army.new_player_id())
                army = army.but(players=(*army.players[:index], named, *army.players[index + 1 :]))
        return army
