"""The armies of the booklet's scenarios, and what they become from one round to the next."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from django.utils.translation import gettext as _

from rules.document import Pack
from rules.packs import Rows, rows_of, with_rows
from rules.play.scenarios import Content, NextRound, ScenarioOffer, ScenarioRules
from rules.play.tracker import State, Terms, Tracker
from rules.stalingrad import rounds
from rules.stalingrad.battles import GAINS, find_scenario
from rules.stalingrad.catalogue import ArmyCatalogue
from rules.stalingrad.document import LAST_ROUND, Army
from rules.stalingrad.pack import ArmyPack, ArmyTileRow
from rules.stalingrad.piece_index import index_pieces
from rules.stalingrad.play.tracker import ArmyTracker

# Everyone's pack has this id, so that one which is sent again is compared with the first.
PACK_ID = "scenario-armies"
FIGURES_ID = "own-counters"


class ArmyScenarios(ScenarioRules[Army, ArmyCatalogue]):
    pack_section = "armies"
    figures_section = "counters"

    def list_offers(self, catalogue: ArmyCatalogue) -> list[ScenarioOffer]:
        printed = {starter.scenario for starter in catalogue.starters}
        return [
            ScenarioOffer(
                id=row.id,
                name=str(row.name),
                text=str(row.text),
                page=row.page,
                budgets=row.budgets,
                lacks_armies=not row.budgets and row.id not in printed,
                has_reinforcements=row.reinforcement_turn is not None,
            )
            for row in catalogue.scenarios
        ]

    def starting_army(self, scenario: str, faction: str, catalogue: ArmyCatalogue) -> Content:
        for starter in catalogue.starters:
            if (starter.scenario, starter.faction) == (scenario, faction):
                return starter.content() | {"budget": None}
        name = _("Scenario %(number)s, %(side)s") % {"number": scenario, "side": catalogue.faction_name(faction)}
        content: Content = {"name": name, "faction": faction, "budget": None, "scenario": scenario}
        gifts = [gift for gift in find_scenario(scenario, catalogue).gifts if gift.faction == faction]
        if gifts:
            content["extras"] = [{"unit": gift.unit, "orders": gift.orders} for gift in gifts]
        return content

    def unpack_army(self, pack: Pack, scenario: str, faction: str) -> Content:
        rows = rows_of(pack)
        army = rows.get((self.pack_section, f"{scenario}/{faction}"), {})
        if not army.get("tiles"):
            return {}
        pieces = {key: row for key, row in rows.items() if key[0] != self.pack_section}
        if not pieces:
            return {"tiles": army["tiles"]}
        return {"tiles": army["tiles"], "packs": [with_rows(ArmyPack(id=pack.id, name=pack.name), pieces).as_json()]}

    def pack_armies(self, armies: Sequence[Army]) -> Pack:
        rows: Rows = {}
        for army in armies:
            for pack in army.packs:
                rows |= {key: row for key, row in rows_of(pack).items() if key[0] != self.pack_section}
            kept = set(ArmyTileRow.model_fields)
            tiles = [placed.model_dump(mode="json", include=kept, exclude_defaults=True) for placed in army.tiles]
            row_id = f"{army.scenario}/{army.faction}"
            rows[self.pack_section, row_id] = {"id": row_id, "name": army.name, "tiles": tiles}
        return with_rows(ArmyPack(id=PACK_ID, name=_("Scenarios’ armies")), rows)

    def with_figures(self, army: Army, packs: Sequence[Pack], catalogue: ArmyCatalogue) -> Army:
        factions = {row.id: row.faction for row in catalogue.counters}
        rows = {
            (section, name): row
            for pack in packs
            for (section, name), row in rows_of(pack).items()
            if section == self.figures_section and factions.get(name, row.get("faction")) == army.faction
        }
        if not rows:
            return army
        figures = with_rows(ArmyPack(id=FIGURES_ID, name=_("Counters")), rows)
        return army.but(packs=(*(pack for pack in army.packs if pack.id != FIGURES_ID), figures))

    def is_for_round(self, army: Army, terms: Terms) -> bool:
        return army.round == int(terms.get("round", 1))

    def list_next_rounds(
        self, terms: Terms, tracker: Tracker, state: State, catalogue: ArmyCatalogue
    ) -> list[NextRound]:
        number, result = int(terms.get("round", 1)), tracker.result(tracker.position(state))
        in_rounds = "scenario" in terms and find_scenario(terms["scenario"], catalogue).budgets
        if not in_rounds or number == LAST_ROUND or result is None or result.ours == result.theirs:
            return []
        # The round's winner defends in the next. A defender who wins has won the game.
        defender = int(tracker.side) if result.ours > result.theirs else 1 - int(tracker.side)
        if number > 1 and str(defender) != terms["attacker"]:
            return []
        attacker, ways = 1 - defender, []
        # The attacker gets the step above the defender's.
        for less, more in pairwise(sorted(row.points for row in catalogue.reinforcements)):
            added = {defender: less, attacker: more}
            gains = {name: str(int(terms.get(name, 0)) + added[side]) for side, name in enumerate(GAINS)}
            roles = {"round": str(number + 1), "attacker": str(attacker), "initiative": str(attacker)}
            label = " · ".join(f"{catalogue.factions[side].name} +{points}" for side, points in added.items())
            ways.append(NextRound(label, {**terms, **gains, **roles}))
        return ways

    def carry_over(self, army: Army, catalogue: ArmyCatalogue, tracker: Tracker, state: State, budget: int) -> Army:
        assert isinstance(tracker, ArmyTracker)
        now = tracker.position(state)
        tiles = {placed.id: placed for placed in army.tiles}
        for platoon in tracker.platoons:
            losses: dict[str, Counter[str]] = {}
            for piece in platoon.pieces:
                lost = {unit: now[dial] for unit, dial in piece.lost.items()}
                losses.setdefault(piece.view.id, Counter()).update(lost)
            for piece_id, units in losses.items():
                tiles[platoon.card.id] = rounds.with_losses(tiles[platoon.card.id], piece_id, units)
        fought = army.with_entries(tiles.values())
        paid = rounds.count_copies(rounds.list_all_copies(fought, index_pieces(catalogue)))
        return fought.but(round=min(army.round + 1, LAST_ROUND), budget=budget, paid=paid)
