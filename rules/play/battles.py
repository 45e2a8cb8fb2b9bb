"""A battle's terms, as any game words them."""

from dataclasses import dataclass

from django.utils.translation import gettext as _


class BadTerms(Exception):
    """A battle cannot be set up on these terms. The message says why, in the active language."""


@dataclass(frozen=True)
class Side:
    name: str
    # None where a scenario gives the army.
    budget: int | None
    # The faction that its army must be of, if any.
    faction: str = ""


@dataclass(frozen=True)
class Briefing:
    """A battle's terms in words, with each side's budget."""

    # What to store in order to get this briefing again.
    terms: dict[str, str]
    title: str
    text: str
    sides: tuple[Side, Side]
    facts: tuple[tuple[str, str], ...]
    ending: str
    # The id of its scenario. A free battle has none.
    scenario: str = ""

    @property
    def kind(self) -> str:
        return _("Scenario") if self.scenario else _("Free battle")

    @property
    def gives_armies(self) -> bool:
        """Whether both armies are the scenario's, so that nobody builds or hides one."""
        return all(side.budget is None for side in self.sides)
