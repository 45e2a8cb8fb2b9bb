"""Finding a scenario's armies: the booklet's, or else those that the player has entered or received in a pack."""

import json
from dataclasses import dataclass

from django.db.models import QuerySet

from builder.models import Link, OwnPack
from builder.packs import services as pack_services
from builder.reading import read_if_sound
from rules import store
from rules.document import FORMAT, Document
from rules.game import AnyGame
from rules.games import typed
from rules.play.battles import Side
from rules.play.scenarios import Content

# Of a player's lists for one army, and of his packs that hold it. More are copies, and are not read.
MOST_READ = 5


@dataclass(frozen=True)
class ScenarioArmy:
    """One side's army. It has no entry until the player has entered or received it."""

    side: Side
    document: Document
    # The list in which the player enters it, once he has begun one.
    link: Link | None = None

    @property
    def is_ready(self) -> bool:
        return bool(self.document.entries)


@dataclass(frozen=True)
class ArmyFinder:
    """Looks for armies among one visitor's lists and packs."""

    game: AnyGame
    lists: QuerySet[Link]
    visitor: str | None

    def find(self, scenario: str, side: Side) -> ScenarioArmy:
        """Return a side's army. The player's own list comes before a pack, unless it is still empty."""
        assert self.game.scenarios
        content = self.game.scenarios.starting_army(scenario, side.faction, store.current(self.game))
        starting = ScenarioArmy(side, self.as_document(content))
        if starting.is_ready:
            return starting
        entered = self.find_list(scenario, side)
        if entered and entered.is_ready:
            return entered
        if received := self.find_in_packs(scenario, side):
            return ScenarioArmy(side, self.as_document(content | received))
        return entered or starting

    def prepare_for_game(self, armies: list[ScenarioArmy]) -> list[Document]:
        """Return the armies with the player's own figures. They lose their names, which are in one language."""
        rules, catalogue = self.game.scenarios, store.current(self.game)
        assert rules
        packs = pack_services.packs_holding(self.game, self.visitor, rules.figures_section)
        return [rules.with_figures(army.document.but(name=""), packs, catalogue) for army in armies]

    def as_document(self, content: Content) -> Document:
        return typed({"format": FORMAT, "game": self.game.id, **content})

    def find_list(self, scenario: str, side: Side) -> ScenarioArmy | None:
        """Return the first list that he began for this army, so that a later copy never takes its place."""
        lists = self.lists.filter(roster__deleted=None).select_related("roster__head").order_by("roster")
        for name, value in (("game", self.game.id), ("scenario", scenario), ("faction", side.faction)):
            lists = lists.filter(roster__head__document__contains=f'"{name}":{json.dumps(value)}')
        found = [
            ScenarioArmy(side, document, link)
            for link in lists[:MOST_READ]
            if (document := read_if_sound(link.roster.latest)) and document.faction == side.faction
        ]
        return min(found, key=lambda army: not army.is_ready, default=None)

    def find_in_packs(self, scenario: str, side: Side) -> Content:
        """Return what the latest of his packs that holds this army says of it."""
        assert self.game.scenarios
        packs = OwnPack.objects.filter(owner__key_hash=self.visitor or "", game=self.game.id)
        for own in packs.filter(content__contains=f'"{scenario}/{side.faction}"').order_by("-pk")[:MOST_READ]:
            if content := self.game.scenarios.unpack_army(pack_services.pack_of(own), scenario, side.faction):
                return content
        return {}
