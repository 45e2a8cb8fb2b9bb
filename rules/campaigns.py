"""What a game offers for campaigns. The document holds the list as it stands; ledger and diary lie beside it."""

import random
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Generic, Literal

from django import forms
from pydantic import AfterValidator, Field, StrictInt

from rules.document import Part, without_nul
from rules.edits import C, D
from rules.text import Text

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

MAX_NOTES = 5000
MAX_AMOUNT = 1_000_000

Amount = Annotated[StrictInt, Field(ge=-MAX_AMOUNT, le=MAX_AMOUNT)]
Sentence = Annotated[str, Field(max_length=2000), AfterValidator(without_nul)]


class LogLine(Part):
    """A line of the ledger (`coin`) or of the diary. A `tally` closes a battle, with the figures that are plotted."""

    kind: Literal["coin", "battle", "fallen", "event", "tally"]
    battle: Annotated[StrictInt, Field(ge=0, le=MAX_NOTES)] = 0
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
    # One entry for each copy used, of the items that serve once.
    spent: Mapping[str, tuple[str, ...]] = field(default_factory=dict)


class Step(forms.Form):
    """One screen of a campaign. Taking it gives the list's next state, and the lines to write."""

    slug: ClassVar[str]
    title: ClassVar["StrOrPromise"]
    button: "StrOrPromise"
    reads_play: ClassVar[bool] = False

    def __init__(self, document: Any, catalogue: Any, played: Played, data: Mapping[str, Any] | None = None) -> None:
        super().__init__(data, label_suffix="", auto_id=f"{self.slug}-%s")
        self.document, self.catalogue, self.played = document, catalogue, played
        self.intro: list[str] = []
        # Titles, with the names of the fields under them and whether those are folded away at first.
        self.grouping: list[tuple[str, list[str], bool]] = []
        self.prepare()

    def prepare(self) -> None:
        """Adds the fields that depend on the list."""

    def group(self, title: object, fields: dict[str, forms.Field], *, collapsed: bool = False) -> None:
        if fields:
            self.fields.update(fields)
            self.grouping.append((str(title), list(fields), collapsed))

    @property
    def groups(self) -> list[tuple[str, list[forms.BoundField], bool]]:
        bound = [(title, [self[name] for name in names], collapsed) for title, names, collapsed in self.grouping]
        return [
            (title, fields, collapsed and not any(one.errors for one in fields)) for title, fields, collapsed in bound
        ]

    @property
    def loose_fields(self) -> list[forms.BoundField]:
        grouped = {name for _title, names, _folded in self.grouping for name in names}
        return [one for one in self if one.name not in grouped]

    @abstractmethod
    def take(self, dice: random.Random) -> tuple[Any, list[LogLine]]: ...


class Campaigning(ABC, Generic[D, C]):
    @abstractmethod
    def steps(self, document: D) -> list[type[Step]]:
        """The next step of the sequence, then those that can be taken at any time."""

    @abstractmethod
    def progress(self, document: D) -> list[tuple[str, bool]]:
        """The sequence's stages, with the current one marked."""

    @abstractmethod
    def battles(self, document: D) -> int | None:
        """None outside a campaign."""

    @abstractmethod
    def worth(self, document: D, catalogue: C) -> int:
        """All that has been paid for. The ledger gets a line whenever an edit changes it."""

    @abstractmethod
    def treasury(self, document: D, catalogue: C) -> int: ...

    @abstractmethod
    def funded(self, document: D, catalogue: C, treasury: int) -> D:
        """Brought into line with the ledger."""

    @abstractmethod
    def continuing(self, document: D, previous: D | None) -> D:
        """In the campaign that `previous` is in, if any, whatever the document says itself."""

    @abstractmethod
    def split(self, document: D) -> tuple[D, tuple[LogLine, ...]]:
        """An export, into its list and the lines that travelled with it."""

    @abstractmethod
    def joined(self, document: D, notes: tuple[LogLine, ...]) -> D: ...
