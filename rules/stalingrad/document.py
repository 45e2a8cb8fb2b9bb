from typing import Annotated, ClassVar, Self

from pydantic import Field, StrictInt

from rules.document import (
    MAX_ENTRIES,
    MAX_PACKS,
    ById,
    Count,
    Document,
    Entry,
    Id,
    Name,
    Points,
    require_distinct_ids,
    unused_ids,
)
from rules.stalingrad.pack import HOUSE_BOX, ArmyPack

USUAL_BUDGET = 250
LAST_ROUND = 3

Losses = Annotated[dict[Name, Count], Field(max_length=MAX_ENTRIES)]


class Player(Entry):
    name: Name = ""
    faction: Id
    # Agreed, in place of an even share.
    budget: Points | None = None


class Placed(Entry):
    """A tile in an army."""

    tile: Id
    slots: Annotated[tuple[Id | None, ...], Field(max_length=MAX_ENTRIES)] = ()
    player: Id | None = None
    shares: ById[Points] | None = None
    lost: ById[Losses] | None = None

    def option_at(self, index: int) -> str | None:
        return self.slots[index] if 0 <= index < len(self.slots) else None

    def holding(self, index: int, option: str | None) -> Self:
        slots = [*self.slots, *[None] * (index + 1 - len(self.slots))]
        slots[index] = option
        while slots and slots[-1] is None:
            slots.pop()
        return self.but(slots=tuple(slots))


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

    def owned(self, box: str) -> int:
        return 1 if self.boxes is None or box == HOUSE_BOX else self.boxes.get(box, 0)

    def new_player_id(self) -> str:
        return next(unused_ids("p", {player.id for player in self.players}))

    def identified(self) -> Self:
        require_distinct_ids("players", self.players)
        army = super().identified()
        for index, player in enumerate(self.players):
            if not player.id:
                named = player.but(id=army.new_player_id())
                army = army.but(players=(*army.players[:index], named, *army.players[index + 1 :]))
        return army
