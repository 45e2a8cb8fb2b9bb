"""What a game offers for campaigns. The document holds the list as it stands; ledger and diary lie beside it."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Generic, Literal

from pydantic import AfterValidator, Field, StrictInt

from rules.common.text import Text
from rules.document import Part, without_nul
from rules.edits import C, D

MAX_NOTES = 5000
MAX_AMOUNT = 1_000_000

Amount = Annotated[StrictInt, Field(ge=-MAX_AMOUNT, le=MAX_AMOUNT)]
Sentence = Annotated[str, Field(max_length=2000), AfterValidator(without_nul)]


class LogLine(Part):
    """A line of the ledger (`coin`) or of the diary. A `tally` closes a battle, with the figures that are plotted."""

    kind: Literal["coin", "battle", "fallen", "event", "tally"]
    battle: Annotated[StrictInt, Field(ge=0, le=MAX_AMOUNT)] = 0
    en: Sentence = ""
    fr: Sentence = ""
    amount: Amount = 0
    rating: Amount = 0
    treasury: Amount = 0

    def __str__(self) -> str:
        return str(Text(en=self.en, fr=self.fr))


Chronicle = Annotated[tuple[LogLine, ...], Field(max_length=MAX_NOTES)]


@dataclass(frozen=True)
class Played:
    """What play mode saw, by member id."""

    fallen: tuple[str, ...] = ()
    wounded: tuple[str, ...] = ()
    fled: bool = False
    enemy_fled: bool = False
    # These are the single-use items that each member spent, one entry for each copy.
    spent: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    kills: Mapping[str, int] = field(default_factory=dict)
    # The medic treated these members' last fall, whether or not they got up.
    treated: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()
    # The outcome is "" if the game does not tell. A band that fled or was wiped out has never won.
    outcome: Literal["", "won", "drawn", "lost"] = ""
    wiped_out: bool = False
    # For each gunner whose heavy weapon a comrade took up: that comrade, and the weapon's id.
    taken_up: Mapping[str, tuple[str, str]] = field(default_factory=dict)


# This stands for a game that was not played in Muster.
NO_GAME = Played()


@dataclass(frozen=True)
class BattleStates(Generic[D]):
    """A list as it stood at four moments around one battle."""

    before: D
    # Its result has just been entered.
    entered: D
    # Its sequence has just ended.
    closed: D
    # It goes into the next battle, or else stands so today.
    settled: D


@dataclass(frozen=True)
class Box:
    """One point of experience on a member's way to an advance."""

    state: Literal["old", "new", "empty"]
    earns_advance: bool


@dataclass(frozen=True)
class Survivor:
    """A member in a battle's report, in the active language."""

    name: str
    picture: str
    photo: str
    deeds: tuple[str, ...]
    experience_before: int
    experience: int
    boxes: tuple[Box, ...]
    advances_due: int

    @property
    def gained(self) -> int:
        return self.experience - self.experience_before


@dataclass(frozen=True)
class Aftermath:
    """What a battle made of those who came through it."""

    survivors: tuple[Survivor, ...] = ()
    # The figures come from Muster's own tables, which are not the game's.
    on_house_tables: bool = False


class CampaignRules(ABC, Generic[D, C]):
    """What the site asks of a game in order to run its campaigns."""

    @abstractmethod
    def steps(self, document: D) -> list[str]:
        """List the slugs of the steps on offer: the next of the sequence, then those open at any time."""

    @abstractmethod
    def progress(self, document: D) -> list[tuple[str, bool]]:
        """List the sequence's stages by name, each with whether it is the current one."""

    @abstractmethod
    def battles(self, document: D) -> int | None:
        """Count the battles that the list has fought, or return None outside a campaign."""

    @abstractmethod
    def outcome(self, line: LogLine) -> str | None:
        """Read `won`, `drawn` or `lost` from the line that opens a battle in the diary."""

    @abstractmethod
    def aftermath(self, states: BattleStates[D], catalogue: C) -> Aftermath:
        """Work out what a battle made of each member who came through it."""

    @abstractmethod
    def holdings(self, document: D) -> Hashable:
        """Return who is in the list and what each holds. The diary gets a line whenever an edit changes it."""

    @abstractmethod
    def worth(self, document: D, catalogue: C) -> int:
        """Return the value of all that has been paid for. The ledger gets a line whenever an edit changes it."""

    @abstractmethod
    def rating(self, document: D, catalogue: C) -> int:
        """Return the list's rating, which measures its size and experience."""

    @abstractmethod
    def treasury(self, document: D, catalogue: C) -> int:
        """Return the points that the list has left to spend."""

    @abstractmethod
    def spare(self, document: D, catalogue: C) -> int:
        """Return what the list can spend and still pay for its next game."""

    @abstractmethod
    def funded(self, document: D, catalogue: C, treasury: int) -> D:
        """Return the document with its funds set so that it shows this treasury."""

    @abstractmethod
    def continuing(self, document: D, previous: D | None) -> D:
        """Return the document with the campaign state of `previous` in place of its own."""

    @abstractmethod
    def followed(self, document: D, previous: D, catalogue: C) -> tuple[D, list[LogLine]]:
        """Update the campaign's state after an edit. Return the document, and the lines to add to the diary."""

    @abstractmethod
    def with_names(self, document: D, later: D) -> D:
        """Return a document from before a battle, with the names and notes that a later one has."""

    @abstractmethod
    def split(self, document: D) -> tuple[D, tuple[LogLine, ...]]:
        """Separate an export into its list, and its ledger and diary."""

    @abstractmethod
    def joined(self, document: D, notes: tuple[LogLine, ...]) -> D:
        """Put a list together with its ledger and diary, for export."""
