"""The few things that a game offers. `builder` knows a game by these alone."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, cast

from rules.assist.capped_checker import ALLOWANCE, CappedChecker
from rules.assist.fixes import Fix, FixFinder
from rules.common.caches import sized_cache
from rules.differences.changes import Figures
from rules.edits import AnyEdit, C, D
from rules.events.scenarios import RoundScenario
from rules.exchange.dialect import Dialect
from rules.findings import Finding, Result
from rules.fixtures import Fixtures, read_catalogue
from rules.odds.firepower import Firepower
from rules.odds.questions import OddsParticipants
from rules.packs import PackSupport
from rules.play.battles import Briefing
from rules.play.campaigns import CampaignRules
from rules.play.scenarios import ScenarioRules
from rules.play.tracker import TrackerKind
from rules.rulebook import Rulebook
from rules.sheet import Sheet

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True, eq=False, kw_only=True)
class Game(Generic[D, C]):
    """Everything that the site needs from one game. A field with no default is one that every game must give."""

    id: str
    # The slug names the game's folders in templates/ and fixtures/, and its rule pages' addresses.
    slug: str
    name: "StrOrPromise"
    tagline: "StrOrPromise"
    # How the import page says that a line is an entry, and that it adds to the entry above.
    entry_label: "StrOrPromise"
    gear_label: "StrOrPromise"

    document: type[D]
    catalogue: type[C]
    # Maps each field of the catalogue to its database table. A table comes after those that it refers to.
    tables: Mapping[str, Any]
    fixtures: Fixtures[C]
    rulebook: Rulebook[Any]
    edits: tuple[type[AnyEdit], ...]
    # Checks a document against its catalogue. It may also be given the force of the list before an edit, for speed.
    check: Callable[..., Result]
    # Builds the sheet of a document and its catalogue. It may also be given a `Result` to show in place of today's.
    sheet: Callable[..., Sheet]
    # Builds what the editor shows, from the list's sheet and the key of the open panel.
    editor: Callable[[D, C, Any, str], object]
    # Lists the game's rule pages, each a `rules.ui.pages.Page`.
    pages: Callable[[C], list[Any]]
    # Fills a list up to its budget, given a seed and a leaning. Raises `Impossible`.
    complete: Callable[[D, C, int, str], D]
    # Names the styles of list that completion can aim for. The first is the default.
    leanings: Mapping[str, "StrOrPromise"]
    packing: PackSupport[C]
    # Lists the catalogue's figures that a sheet depends on, so that an update can say what it changed.
    figures: Callable[[Any], Figures]
    # Builds the reader and writer of lists as text, for a catalogue and a faction.
    dialect: Callable[[C, str], Dialect[D, C]]
    tracker: TrackerKind

    # Works out a battle's briefing from the terms that the players chose.
    briefing: Callable[[Mapping[str, str], C], Briefing] | None = None
    # Puts a list under a battle's terms, given its side's budget.
    for_battle: Callable[[D, C, int | None], D] | None = None
    scenarios: ScenarioRules[D, C] | None = None
    campaigning: CampaignRules[D, C] | None = None
    # Maps the slug of each campaign step to its form.
    step_forms: Mapping[str, Any] = field(default_factory=dict)
    # Turns a sheet into cut-out cards: a `rules.ui.print_cards.Deck`.
    deck: Callable[[Any], Any] | None = None
    # Builds each table of figures that the rules of play name, as a `rules.ui.pages.Chart`.
    charts: Mapping[str, Callable[[C], Any]] = field(default_factory=dict)
    # Rewrites another builder's export as the lines that a player would type. Returns None for any other text.
    as_typed: Callable[[str, C], str | None] | None = None
    # Lists who in a list can roll dice and, given an opposing list, whom they can target.
    odds: Callable[[D, C, tuple[D, C] | None], OddsParticipants] | None = None
    firepower: Firepower | None = None
    # Puts a list under an event's budget and options, without what it has gained or lost in play.
    for_event: Callable[[D, C, int | None, tuple[str, ...]], D] | None = None
    # Lists what a round of an event may be played for.
    round_scenarios: Callable[[C], list[RoundScenario]] = lambda catalogue: []
    # If set, the factions are enemies, so an event pairs one against another where it can.
    factions_are_sides: bool = False
    # Maps each faction to its side in the war, if an event may ask for Axis against Allies.
    sides: Callable[[C], Mapping[str, str]] | None = None
    # These checks say that a player owns too little. Only a list's editors see them, so they must be warnings.
    shortages: tuple[str, ...] = ()

    def read_fixtures(self) -> C:
        """Return the catalogue that the fixture files describe, with no database. Raises `BadFixtures`."""
        return cast(C, read_catalogue(self.fixtures, self.catalogue))

    def catalogue_for(self, document: D, base: C) -> C:
        """Return the base catalogue with the list's packs applied."""
        return with_packs(self, base, tuple(pack.as_text() for pack in document.packs)) if document.packs else base

    def fixes(
        self, document: D, catalogue: C, result: Result, allowance: int = ALLOWANCE
    ) -> Iterator[tuple[Finding, list[Fix[D]]]]:
        """Yield the list's errors, each with its one-tap fixes. `allowance` caps the work."""
        checker: CappedChecker[D, C] = CappedChecker(self.check, catalogue, allowance)
        finder = FixFinder(checker, self.rulebook.propose_remedies, self.rulebook.finishing_touches)
        return finder.fixes(document, result)


AnyGame = Game[Any, Any]


@sized_cache(3_000_000, lambda catalogue, _game, _base, packs: catalogue.size + sum(map(len, packs)))
def apply_packs(game: AnyGame, catalogue: Any, packs: tuple[str, ...]) -> Any:
    """Apply packs, given as JSON, to a catalogue in turn. The result is cached."""
    for text in packs:
        catalogue = game.packing.applied(catalogue, game.packing.format.model_validate_json(text))
    return catalogue


def with_packs(game: Game[D, C], base: C, packs: tuple[str, ...]) -> C:
    """Return the base catalogue with these packs applied. Each pack is given as JSON."""
    catalogue: C = apply_packs(game, base, packs)
    return catalogue
