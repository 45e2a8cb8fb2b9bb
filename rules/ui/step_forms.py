"""The base of a campaign's forms."""

import random
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from django import forms

from rules.document import Pack
from rules.play.campaigns import LogLine, Played

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

# A title, its fields, and whether they are collapsed.
Group = tuple[str, list[forms.BoundField], bool]


class StepWarning(NamedTuple):
    """A warning shown above a step. `ruling` is the id of the ruling that it rests on, if any."""

    text: str
    ruling: str = ""


class StepForm(forms.Form):
    """Asks what one step of a campaign needs to know. The step itself is a function in the game's `campaign`."""

    slug: ClassVar[str]
    title: ClassVar["StrOrPromise"]
    button: "StrOrPromise"
    reads_play: ClassVar[bool] = False
    # Whether it takes the page's main button from the sequence's own step.
    comes_first: ClassVar[bool] = False
    # Whether the page offers to copy the list first, and to enter a rulebook's tables.
    offers_copy: ClassVar[bool] = False
    offers_rulebook: ClassVar[bool] = False

    def __init__(
        self,
        document: Any,
        catalogue: Any,
        played: Played,
        data: Mapping[str, Any] | None = None,
        league_packs: Sequence[Pack] = (),
    ) -> None:
        super().__init__(data, label_suffix="", auto_id=f"{self.slug}-%s")
        self.document, self.catalogue, self.played = document, catalogue, played
        self.league_packs = league_packs
        # Whether a step that may be taken at any time is shown unfolded, because it waits for the player.
        self.prominent = False
        self.intro: list[str] = []
        # How sure the step's rules are, for a player who shows sources.
        self.sourcing = ""
        self.warnings: list[StepWarning] = []
        # Why the step cannot be taken yet. The page says so in place of its questions.
        self.obstacles: list[str] = []
        # Titles, with the names of the fields under them and whether those are collapsed at first.
        self.grouping: list[tuple[str, list[str], bool]] = []
        # The fields of groups that seldom matter, which share one fold.
        self.set_aside: set[str] = set()
        self.prepare()

    def prepare(self) -> None:
        """Add the fields that depend on the list."""

    def fill_in(self, *, outcome: str, opponent: str) -> None:
        """Fill in a game's result that was entered elsewhere. `outcome` is `won`, `drawn` or `lost`."""
        self.initial = {**self.initial, "outcome": outcome, "opponent": opponent}

    def add_group(
        self, title: object, fields: dict[str, forms.Field], *, collapsed: bool = False, aside: bool = False
    ) -> None:
        """Add fields under a title. An empty group is skipped."""
        if fields:
            self.set_aside.update(fields if aside else ())
            self.fields.update(fields)
            self.grouping.append((str(title), list(fields), collapsed))

    def bound_groups(self, *, aside: bool) -> list[Group]:
        """List the main groups, or those set aside. A group with an error is never collapsed."""
        chosen = (group for group in self.grouping if (group[1][0] in self.set_aside) == aside)
        bound = [(title, [self[name] for name in names], collapsed) for title, names, collapsed in chosen]
        return [
            (title, fields, collapsed and not any(one.errors for one in fields)) for title, fields, collapsed in bound
        ]

    @property
    def groups(self) -> list[Group]:
        """The groups of fields that are always shown."""
        return self.bound_groups(aside=False)

    @property
    def asides(self) -> list[Group]:
        """The groups of fields that seldom matter, which share one fold."""
        return self.bound_groups(aside=True)

    @property
    def loose_fields(self) -> list[forms.BoundField]:
        """The fields that belong to no group."""
        grouped = {name for _title, names, _collapsed in self.grouping for name in names}
        return [one for one in self if one.name not in grouped]

    @abstractmethod
    def take(self, dice: random.Random) -> tuple[Any, list[LogLine]]:
        """Take the step. Return the list's next state, and the lines for its ledger and diary."""
