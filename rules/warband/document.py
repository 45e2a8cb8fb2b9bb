from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, StrictBool, StrictInt, model_validator

from rules.document import (
    MAX_ENTRIES,
    MAX_PACKS,
    ById,
    Count,
    Document,
    Figure,
    Id,
    Ids,
    Name,
    Note,
    Part,
    Points,
    Some,
)
from rules.play.campaigns import Amount, Chronicle
from rules.warband.campaign.tables import Stat as Stat
from rules.warband.campaign.tables import StatChange, Tables
from rules.warband.catalogue import Stage
from rules.warband.pack import WarbandPack

FOUNDING_BUDGET = 200
MAX_GEAR = 50
MAX_YEAR = 9999

Tally = Annotated[StrictInt, Field(ge=0, le=9999)]
Phase = Literal["camp", "container", "ready", "result", "fates", "advances", "dice", "income"]


class Record(Part):
    """What campaigns have made of a member."""

    experience: Tally = 0
    # His experience at his last advance, or when the campaign's tables first gave him any.
    counted_from: Tally | None = None
    # The D66 rolls that left a mark.
    injuries: Some[Tally] = ()
    changes: dict[Stat, StatChange] = {}
    # Skills won by advances, and the weapon chosen for the one that asks for it.
    skills: Ids = ()
    skill_weapon: Id = ""
    # Anything else to remember, in the player's words.
    learned: Some[Name] = ()
    misses: Tally = 0
    promoted: StrictBool = False
    # Battles fought in a row.
    streak: Tally = 0
    status: Literal["", "no-radio", "awaiting-transfer"] = ""

    def __hash__(self) -> int:
        return hash((self.experience, self.injuries, self.skills, self.learned))


class Stored(Part):
    """An item that nobody carries. One that was captured or given cost nothing."""

    item: Id
    paid: Points = 0


class Carried(Part):
    """One copy of a member's item."""

    member: Id
    item: Id


class Advance(Part):
    """An advance that a member has earned. It waits for a roll on its table, then for any choice that this leaves."""

    member: Id
    table: Id
    roll: Tally = 0
    # The skill that it gave, while that waits for its weapon.
    skill: Id = ""


class Standing(Part):
    """The state of a band's campaign: its funds, its step in the sequence, and what that step waits for."""

    # The treasury plus the band's worth, so that buying and selling leave it as it is.
    funds: Amount = 0
    phase: Phase = "camp"
    battles: Tally = 0
    routs: Tally = 0
    # With none, the player enters each figure himself.
    tables: Tables | None = None
    # The instructor's parting gift, and the games of ammunition left for it.
    gift: Id = ""
    ammunition: Tally = 0
    # Each member keeps his number, and none up to `enlisted` is given again, so that the diary never confuses two men.
    numbers: dict[Id, Tally] = {}
    enlisted: Tally = 0
    # The bought gear that has reached each member, and the stash under "". Whatever else he has bought is on order.
    delivered: dict[Id, ById[Tally]] | None = None
    # Copies that have been delivered to we know not whom. The first release counted all of them so.
    had: ById[Tally] = {}
    # What is in the container that is being opened, and what a missed airdrop owes.
    dropped: Some[Carried] = ()
    container: Some[Stored] = ()
    # Who bought what is in the missed container.
    awaited: Some[Carried] = ()
    # The upkeep paid for the coming game, and the weapons left unused to save theirs.
    paid: Tally | None = None
    unused: Some[Carried] = ()
    advances: Some[Advance] = ()
    # Carried from one step of the sequence to the next. One who is `saved` has made his treatment's roll at the table.
    casualties: ById[Literal["wounded", "fallen", "treated", "saved"]] = {}
    kills: ById[Tally] = {}
    fates: ById[Tally] = {}
    # The heavy weapons that comrades took up in the game, by their first gunner.
    taken_up: ById[Carried] = {}
    enemy_fled: StrictBool = False
    won: StrictBool = False
    rolled: Tally = 0


class Member(Figure):
    profile: Id
    name: Name = ""
    leader: StrictBool = False
    gear: Annotated[tuple[Id, ...], Field(max_length=MAX_GEAR)] = ()
    skills: Ids = ()
    formation_skill: Id | None = None
    loader: Id | None = None
    notes: Note = ""
    # Gear that he did not buy: captured, or given.
    found: Annotated[tuple[Id, ...], Field(max_length=MAX_GEAR)] = ()
    record: Record = Record()

    @property
    def pieces(self) -> int:
        """The number of things to draw for him: himself, each item and each skill."""
        return 1 + len(self.gear) + len(self.found) + len(self.skills)


class Warband(Document):
    ENTRIES: ClassVar[str] = "members"
    ID_PREFIX: ClassVar[str] = "m"
    BELONGINGS: ClassVar[tuple[str, ...]] = ("collection",)

    stage: Stage = "founding"
    year: Annotated[StrictInt, Field(ge=0, le=MAX_YEAR)] | None = None
    # This counts the miniatures owned, by faction and main weapon.
    collection: ById[ById[Count]] | None = None
    packs: Annotated[tuple[WarbandPack, ...], Field(max_length=MAX_PACKS)] = ()
    stash: Some[Stored] = ()
    standing: Standing | None = None
    # The ledger and the diary are here only in exports.
    campaign: Chronicle = ()
    members: Annotated[tuple[Member, ...], Field(max_length=MAX_ENTRIES)] = ()

    @model_validator(mode="after")
    def default_budget(self) -> Self:
        """Give a founding band the usual budget, if it states none."""
        if self.stage == "founding":
            self.assume(budget=FOUNDING_BUDGET)
        return self
