from typing import Annotated, ClassVar, Self

from pydantic import Field, StrictBool, StrictInt, model_validator

from rules.document import MAX_ENTRIES, MAX_PACKS, ById, Count, Document, Entry, Id, Ids, Name, Note
from rules.warband.catalogue import Stage
from rules.warband.pack import WarbandPack

FOUNDING_BUDGET = 200
MAX_GEAR = 50
MAX_YEAR = 9999


class Member(Entry):
    profile: Id
    name: Name = ""
    leader: StrictBool = False
    gear: Annotated[tuple[Id, ...], Field(max_length=MAX_GEAR)] = ()
    skills: Ids = ()
    formation_skill: Id | None = None
    loader: Id | None = None
    notes: Note = ""


class Warband(Document):
    ENTRIES: ClassVar[str] = "members"
    ID_PREFIX: ClassVar[str] = "m"
    BELONGINGS: ClassVar[tuple[str, ...]] = ("collection",)

    stage: Stage = "founding"
    year: Annotated[StrictInt, Field(ge=0, le=MAX_YEAR)] | None = None
    # Miniatures owned, by faction and main weapon.
    collection: ById[ById[Count]] | None = None
    packs: Annotated[tuple[WarbandPack, ...], Field(max_length=MAX_PACKS)] = ()
    members: Annotated[tuple[Member, ...], Field(max_length=MAX_ENTRIES)] = ()

    @model_validator(mode="after")
    def default_budget(self) -> Self:
        if self.stage == "founding":
            self.assume(budget=FOUNDING_BUDGET)
        return self
