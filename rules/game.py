"""The few things that a game offers. `builder` knows a game by these alone."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic

from rules.assist.fixes import Fix, Mender, Remedies
from rules.assist.inspector import ALLOWANCE, Inspector
from rules.common.caches import sized_cache
from rules.differences.changes import Figures
from rules.edits import AnyEdit, C, D
from rules.findings import Finding, Result
from rules.fixtures import NO_FIXTURES, Fixtures
from rules.odds.firepower import Firepower
from rules.odds.questions import Cast
from rules.packs import Packing
from rules.play.battles import Briefing
from rules.play.campaigns import Campaigning
from rules.rulebook import Rulebook
from rules.sheet import Sheet

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True, eq=False)
class Game(Generic[D, C]):
    id: str
    # Its folder in templates/, and its name in the addresses of rule pages.
    slug: str
    name: "StrOrPromise"
    tagline: "StrOrPromise"
    document: type[D]
    catalogue: type[C]
    # The catalogue's fields and their tables; a table comes after those that it refers to.
    tables: Mapping[str, Any]
    read_fixtures: Callable[[], C]
    edits: tuple[type[AnyEdit], ...]
    # Given a document and its catalogue and, optionally, the force of a list that it is an edit of.
    check: Callable[..., Result]
    # Given a document and its catalogue and, optionally, a `Result` to show in place of today's.
    sheet: Callable[..., Sheet]
    # The editor's panels, given the list's sheet and what the player has open.
    workbench: Callable[[D, C, Any, str], object]
    # Its rule pages, as `rules.ui.pages.Page`.
    pages: Callable[[C], list[Any]]
    remedies: Remedies
    # Given a seed and a leaning. Raises `Impossible`.
    complete: Callable[[D, C, int, str], D]
    # The first is the default.
    leanings: Mapping[str, "StrOrPromise"]
    packing: Packing[C]
    # The catalogue's figures that a list leans on, by piece and by what they measure.
    figures: Callable[[Any], Figures]
    # For a game whose rules set up battles.
    briefing: Callable[[Mapping[str, str], C], Briefing] | None = None
    campaigning: Campaigning[D, C] | None = None
    # By the slugs of the campaign's steps.
    step_forms: Mapping[str, Any] = field(default_factory=dict)
    rulebook: Rulebook[Any] = field(default_factory=Rulebook)
    fixtures: Fixtures[C] = NO_FIXTURES
    # Given its sheet, the list as cut-out cards: a `rules.ui.print_cards.Deck`.
    deck: Callable[[Any], Any] | None = None
    # The tables that its rules of play name, each a `rules.ui.pages.Chart`.
    charts: Mapping[str, Callable[[C], Any]] = field(default_factory=dict)
    # Given a side's budget, the list under a battle's terms in place of its own.
    for_battle: Callable[[D, C, int], D] | None = None
    # Given a text, the lines that a player would type for it, if it is another builder's export for this game.
    as_typed: Callable[[str, C], str | None] | None = None
    # Who in the list can roll for what and, given an opposing list, against whom.
    odds: Callable[[D, C, tuple[D, C] | None], Cast] | None = None
    firepower: Firepower | None = None
    # Given an event's budget and options, the list under them, without what it has gained or lost in play.
    for_event: Callable[[D, C, int | None, tuple[str, ...]], D] | None = None
    # Its factions are enemies, so an event pairs one against another where it can.
    factions_are_sides: bool = False
    # The codes of the warnings that a player owns too little. Only a list's editors see them.
    shortages: tuple[str, ...] = ()

    def catalogue_for(self, document: D, base: C) -> C:
        """The list's own catalogue: the base, with its packs."""
        return with_packs(self, base, tuple(pack.as_text() for pack in document.packs)) if document.packs else base

    def fixes(
        self, document: D, catalogue: C, result: Result, allowance: int = ALLOWANCE
    ) -> Iterator[tuple[Finding, list[Fix[D]]]]:
        inspector: Inspector[D, C] = Inspector(self.check, catalogue, allowance)
        return Mender(inspector, self.remedies).fixes(document, result)


AnyGame = Game[Any, Any]


@sized_cache(3_000_000, lambda catalogue, _game, _base, packs: catalogue.size + sum(map(len, packs)))
def packed(game: AnyGame, catalogue: Any, packs: tuple[str, ...]) -> Any:
    for text in packs:
        catalogue = game.packing.applied(catalogue, game.packing.format.model_validate_json(text))
    return catalogue


def with_packs(game: Game[D, C], base: C, packs: tuple[str, ...]) -> C:
    catalogue: C = packed(game, base, packs)
    return catalogue
