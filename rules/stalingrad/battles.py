"""From the terms of a free battle or a scenario to a briefing, and an army under those terms."""

from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from rules.document import MAX_BUDGET, at
from rules.play.battles import BadTerms, Briefing, Side
from rules.stalingrad.catalogue import ArmyCatalogue, BattleSize, Scenario, SetUp
from rules.stalingrad.document import LAST_ROUND, USUAL_BUDGET, Army
from rules.stalingrad.force import Force

BUDGET_RULES = ("over-budget", "player-over-budget")
# The terms that hold the points which each side has gained since the first round.
GAINS = ("first_gain", "second_gain")


def read_terms(terms: Mapping[str, str], catalogue: ArmyCatalogue) -> tuple[int, BattleSize, SetUp]:
    """Read a free battle's army points, size and set-up from its terms. Raises `BadTerms`."""
    typed = terms.get("points", str(USUAL_BUDGET)).strip()
    least = catalogue.battle_sizes[0].least
    if not (typed.isdecimal() and len(typed) < 9 and least <= int(typed) <= MAX_BUDGET):
        raise BadTerms(_("A free battle has from %(least)s to 10,000 army points.") % {"least": least})
    set_up = next((row for row in catalogue.set_ups if row.id == terms.get("set_up", row.id)), None)
    if set_up is None:
        raise BadTerms(_("Choose one of the set-ups."))
    return int(typed), next(size for size in reversed(catalogue.battle_sizes) if size.least <= int(typed)), set_up


def build_briefing(terms: Mapping[str, str], catalogue: ArmyCatalogue) -> Briefing:
    """Put the terms of a scenario or a free battle in words. Raises `BadTerms`."""
    return (brief_scenario if "scenario" in terms else brief_free_battle)(terms, catalogue)


def find_scenario(scenario_id: str, catalogue: ArmyCatalogue) -> Scenario:
    """Return the scenario with this id. Raises `BadTerms`."""
    for scenario in catalogue.scenarios:
        if scenario.id == scenario_id:
            return scenario
    raise BadTerms(_("Choose one of the scenarios."))


def read_number(terms: Mapping[str, str], name: str, allowed: Sequence[int]) -> int:
    """Read a term that must be one of these numbers, and is the first if it is left out. Raises `BadTerms`."""
    typed = terms.get(name, str(allowed[0]))
    if not (typed.isdecimal() and len(typed) < 9 and int(typed) in allowed):
        raise BadTerms(_("This scenario is not played on those terms."))
    return int(typed)


def read_round(terms: Mapping[str, str], scenario: Scenario) -> dict[str, int]:
    """Read the terms of one of a scenario's rounds, with the points that each side has gained since the first."""
    numbers = {"points": read_number(terms, "points", scenario.budgets)}
    if (number := read_number(terms, "round", range(1, LAST_ROUND + 1))) == 1:
        return numbers
    gains = {name: read_number(terms, name, range(MAX_BUDGET - numbers["points"])) for name in GAINS}
    return numbers | gains | {"round": number, "attacker": read_number(terms, "attacker", (0, 1))}


def brief_scenario(terms: Mapping[str, str], catalogue: ArmyCatalogue) -> Briefing:
    """Put a scenario in words. Its `initiative`, once drawn, is a side's number. Raises `BadTerms`."""
    scenario = find_scenario(terms["scenario"], catalogue)
    numbers = read_round(terms, scenario) if scenario.budgets else {}
    if "initiative" in terms and not scenario.initiative_of:
        numbers["initiative"] = read_number(terms, "initiative", (0, 1))
    first, second = (
        Side(str(faction.name), numbers["points"] + numbers.get(gain, 0) if scenario.budgets else None, faction.id)
        for faction, gain in zip(catalogue.factions, GAINS, strict=False)
    )
    names = (first.name, second.name)
    title = _("Scenario %(number)s: %(name)s") % {"number": scenario.id, "name": scenario.name}
    initiative, deploys_first = str(scenario.initiative), str(scenario.deploys_first)
    facts = [(_("Turns"), str(scenario.turns)), (_("Cards"), str(scenario.cards))]
    if "round" in numbers:
        title = _("%(title)s, round %(number)s") % {"title": title, "number": numbers["round"]}
        initiative, deploys_first = names[numbers["attacker"]], names[1 - numbers["attacker"]]
        facts += [(_("Attacker"), initiative), (_("Defender"), deploys_first)]
    elif "initiative" in numbers:
        deploys_first = names[numbers["initiative"]]
        initiative = _("%(side)s, drawn at random") % {"side": deploys_first}
    facts += [(_("Initiative"), initiative), (_("First to deploy"), deploys_first)]
    text = str(scenario.text)
    if scenario.reinforcements:
        text += " " + at(_("Reinforcements"), str(scenario.reinforcements))
    facts.append((_("Map"), _("Page %(page)s of the French booklet") % {"page": scenario.page}))
    return Briefing(
        terms={"scenario": scenario.id} | {name: str(number) for name, number in numbers.items()},
        title=title,
        text=text,
        sides=(first, second),
        facts=tuple(facts),
        ending=str(scenario.victory),
        scenario=scenario.id,
    )


def brief_free_battle(terms: Mapping[str, str], catalogue: ArmyCatalogue) -> Briefing:
    """Work out a free battle's budgets, table and victory conditions from its terms. Raises `BadTerms`."""
    points, size, set_up = read_terms(terms, catalogue)
    hard = set_up.hard_shares if terms.get("hard") == "1" else None
    first, second = (points * share // 100 for share in hard or set_up.shares)
    names = (_("Attacker"), _("Defender")) if set_up.hard_shares else (_("First side"), _("Second side"))
    facts = [
        (_("Boards"), size.boards),
        (_("Terrain tiles"), size.terrain),
        (_("Turns"), str(set_up.turns)),
        (_("Cards"), _("%(cards)s in hand, from a deck of %(deck)s or more") % set_up.model_dump()),
    ]
    if set_up.scored:
        worth = _("%(what)s, at %(points)s VP")
        facts += [
            (_("Primary objectives"), worth % {"what": size.primary, "points": size.primary_points}),
            (_("Secondary objectives"), worth % {"what": size.secondary, "points": size.secondary_points}),
            *(
                (_("To win after turn %(turn)s") % {"turn": turn}, _("%(points)s VP") % {"points": needed})
                for turn, needed in sorted(size.to_win.items())
            ),
        ]
    title = _("%(name)s, %(points)s points") % {"name": set_up.name, "points": points}
    return Briefing(
        terms={"points": str(points), "set_up": set_up.id, "hard": "1" if hard else ""},
        title=_("%(title)s (hard on the defender)") % {"title": title} if hard else title,
        text=str(set_up.text),
        sides=(Side(names[0], first), Side(names[1], second)),
        facts=tuple(facts),
        ending=str(set_up.ending),
    )


def for_battle(army: Army, catalogue: ArmyCatalogue, budget: int | None) -> Army:
    """Return the army under a battle's budget, which cannot be waived, and with no option such as Tournament."""
    army = army.but(budget=budget, options=(), waive=tuple(code for code in army.waive if code not in BUDGET_RULES))
    if budget is None:
        return army
    if army.scenario:
        army = army.lacking("scenario")
    force = Force(army, catalogue)
    if force.agreed_shares <= budget and all(ally.cost <= (ally.budget or 0) for ally in force.allies.values()):
        return army
    # Allies may split their side's points as they like, so shares that were meant for another budget give way.
    return army.but(options=tuple(option.id for option in catalogue.options if option.pools_points))
