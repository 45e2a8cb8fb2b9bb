"""A game's rules of play, as pages and as a play aid."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.utils.translation import gettext_lazy

from rules.catalogue import Catalogue, Described, Ruling
from rules.fixtures.reference import PlayRule, Section, Stage, manual
from rules.game import AnyGame
from rules.ui.pages import Chart, Entry, Page, Topic

DOUBTS = {
    "several": gettext_lazy("several sources"),
    "one": gettext_lazy("one source"),
    "inferred": gettext_lazy("inferred"),
    "unknown": gettext_lazy("not settled"),
}
PIPS = {"several": "●●", "one": "●○", "inferred": "○○"}


@dataclass(frozen=True)
class ExplainedRule:
    """A rule of play with its source, its chart and its rulings."""

    rule: PlayRule
    source: str
    chart: Chart | None
    rulings: list[Ruling]

    @property
    def doubt(self) -> str:
        """The words that say how sure the rule is. They are empty if it is printed in a text that we have."""
        return str(DOUBTS.get(self.rule.sure, ""))

    @property
    def pips(self) -> str:
        """The dots that show how sure the rule is."""
        return PIPS.get(self.rule.sure, "")


def explain_section(game: AnyGame, catalogue: Catalogue, section: Section) -> list[ExplainedRule]:
    """List a section's rules, each with its source, its chart and its rulings."""
    book = manual(game.slug)
    sources = {source.id: str(source.name) for source in book.sources}
    return [
        ExplainedRule(
            rule,
            sources[rule.source],
            game.charts[rule.chart](catalogue) if rule.chart else None,
            [ruling for ruling in catalogue.rulings if ruling.id in rule.rulings],
        )
        for rule in book.rules_in(section)
    ]


def chapter_context(game: AnyGame, catalogue: Catalogue, chapter: Described) -> dict[str, Any]:
    """Build the template context of one chapter's page."""
    sections = manual(game.slug).sections_in(chapter)
    return {"chapter": chapter, "sections": [(one, explain_section(game, catalogue, one)) for one in sections]}


def spell_out(rule: PlayRule) -> str:
    """Write a rule as one paragraph, with its steps or the words of its diagram."""
    steps = [str(step) for step in rule.steps]
    outcomes = []
    if rule.diagram:
        steps += [describe_stage(stage) for stage in rule.diagram.stages]
        outcomes = [describe_stage(outcome) for outcome in rule.diagram.outcomes]
    numbered = [f"{number}. {step}" for number, step in enumerate(steps, 1)]
    return " ".join([str(rule.text), *numbered, *outcomes])


def describe_stage(stage: Stage) -> str:
    """Write a box of a diagram as sentences."""
    parts = (stage.name, stage.formula, stage.text)
    return " ".join(f"{str(part).removesuffix('.')}." for part in parts if part)


def chapter_entries(game: AnyGame, chapter: Described) -> Iterator[Entry]:
    """List what the search can find on one chapter's page."""
    book = manual(game.slug)
    for section in book.sections_in(chapter):
        for rule in book.rules_in(section):
            yield Entry(rule.id, str(rule.name), spell_out(rule), rule.aliases, str(DOUBTS.get(rule.sure, "")))


def chapter_pages(game: AnyGame, catalogue: Catalogue) -> list[Page]:
    """List a rule page for each chapter of the game's rules of play."""
    return [
        Page(
            chapter.id,
            str(chapter.name),
            "site/rules/chapter.html",
            partial(chapter_context, game, catalogue, chapter),
            entries=partial(chapter_entries, game, chapter),
            topic=Topic.PLAYING,
            picture=chapter.picture,
        )
        for chapter in manual(game.slug).chapters
    ]


def play_aid(game: AnyGame) -> list[list[tuple[Section, list[ExplainedRule]]]]:
    """Return the play aid's two columns. It reads the fixtures, since the command line prints with no database."""
    return [
        [
            (section, [one for one in explain_section(game, game.read_fixtures(), section) if one.rule.brief])
            for section in manual(game.slug).sections
            if section.aid_column == column
        ]
        for column in (1, 2)
    ]
