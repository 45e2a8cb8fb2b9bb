"""A battle's terms, as any game words them."""

from dataclasses import dataclass


class BadTerms(Exception):
    """A battle cannot be set up on these terms. The message says why, in the active language."""


@dataclass(frozen=True)
class Side:
    name: str
    budget: int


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
