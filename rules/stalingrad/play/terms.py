"""The terms on which an army's game starts, and the battle that they describe."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from rules.edits import Refused
from rules.play.battles import BadTerms
from rules.play.tracker import Question, Terms
from rules.stalingrad.battles import read_terms
from rules.stalingrad.catalogue import ArmyCatalogue, BattleSize, Objective, Scenario
from rules.stalingrad.sheet import ArmySheet

SIDES = ("us", "them")
OPEN = "open"
# This leaves room for any battle, and is not a rule of the game.
MOST_TURNS = 30


@dataclass(frozen=True, kw_only=True)
class Battle:
    """What one side's game is played for. Its sides are "us" and "them"."""

    name: str
    turns: int
    ending: str = ""
    cards: int | None = None
    # A battle with a size is judged on victory points, and one with an objective on that.
    size: BattleSize | None = None
    objective: Objective | None = None
    scenario: Scenario | None = None
    round: int = 1
    initiative: str
    attacker: str
    names: dict[str, str]
    # Whether the other army is in the game too.
    shared: bool
    # The two sides in the order that both phones agree on.
    seats: tuple[str, str]

    @property
    def defender(self) -> str:
        return opponent_of(self.attacker)

    @property
    def most_turns(self) -> int:
        """How far the turn track goes."""
        return MOST_TURNS if self.objective and self.objective.overtime else self.turns


def opponent_of(side: str) -> str:
    return "them" if side == "us" else "us"


def questions(sheet: ArmySheet) -> list[Question]:
    """List what to ask before an army's game: the battle, its army points, who attacks and who has the initiative."""
    catalogue = sheet.force.catalogue
    battles = [(row.id, str(row.name)) for row in catalogue.set_ups]
    for row in catalogue.scenarios:
        battles.append(
            (f"scenario-{row.id}", _("Scenario %(number)s: %(name)s") % {"number": row.id, "name": row.name})
        )
    points = max(sheet.heading.budget or sheet.heading.cost, catalogue.battle_sizes[0].least)
    sides = (("us", _("My army")), ("them", _("Opponent")))
    made_for = f"scenario-{sheet.force.document.scenario}"
    usual = made_for if made_for in dict(battles) else battles[0][0]
    return [
        Question("battle", _("Battle"), usual, (*battles, (OPEN, _("Another scenario")))),
        Question("points", _("Army points, in a free battle"), str(points)),
        Question("attacker", _("Attacker, if you choose one"), "us", sides),
        Question("initiative", _("Initiative on turn 1, if it is drawn"), "us", sides),
    ]


def find_scenario(battle: str, catalogue: ArmyCatalogue) -> Scenario | None:
    return next((row for row in catalogue.scenarios if f"scenario-{row.id}" == battle), None)


def find_objective(name: str | None, round_number: int, catalogue: ArmyCatalogue) -> tuple[Objective | None, int]:
    """Return a round's objective and the round's number. A battle that has fewer rounds is played in its last."""
    objectives = {row.id: row for row in catalogue.objectives}
    objective, reached = objectives.get(name or ""), 1
    while objective and objective.next_round and reached < round_number:
        objective, reached = objectives[objective.next_round], reached + 1
    return objective, reached


def impose_scenario(terms: Terms, sheet: ArmySheet) -> Terms:
    """Return the terms of this army's side, with the round, and with the roles that a scenario leaves no choice in."""
    catalogue, army = sheet.force.catalogue, sheet.force.document
    if not (scenario := find_scenario(terms["battle"], catalogue)):
        return terms
    _objective, round_number = find_objective(scenario.objective, army.round, catalogue)
    imposed = {**terms, "round": str(round_number)}
    for role, faction in (("attacker", scenario.attacker), ("initiative", scenario.initiative_of)):
        if faction:
            imposed[role] = "us" if faction == army.faction else "them"
    if round_number > 1:
        imposed["initiative"] = imposed["attacker"]
    return imposed


def shared_terms(sheet: ArmySheet, agreed: Terms, side: int) -> Terms:
    """Return one side's terms in a game of two armies. The sheet is the first side's.

    `agreed` names a `scenario` by its id, or a `set_up` and its `points`. It may give the number of the side that has
    the `initiative` and of the `attacker`: both are "0" otherwise, and a scenario that names an army overrules them.
    With nothing agreed, it is the first free battle, at the army's budget.
    """
    usual = {question.name: question.default for question in questions(sheet)}
    first_set_up = sheet.force.catalogue.set_ups[0].id
    battle = f"scenario-{agreed['scenario']}" if "scenario" in agreed else agreed.get("set_up", first_set_up)
    roles = {role: "us" if agreed.get(role, "0") == "0" else "them" for role in ("initiative", "attacker")}
    first = impose_scenario({"battle": battle, "points": agreed.get("points", usual["points"]), **roles}, sheet)
    reversed_roles = {role: opponent_of(first[role]) for role in roles} if side else {}
    return {**first, **reversed_roles, "side": str(side)}


def name_opponent(scenario: Scenario | None, sheet: ArmySheet) -> str:
    """Name the other side: by its army, in a scenario, which opposes the two factions."""
    others = [row for row in sheet.force.catalogue.factions if row.id != sheet.force.document.faction]
    return str(others[0].name) if scenario and len(others) == 1 else _("Opponent")


def read_battle(terms: Terms, sheet: ArmySheet) -> Battle:
    """Work out the battle from a game's terms. Raises `Refused` if they cannot be played."""
    catalogue = sheet.force.catalogue
    if "side" not in terms:
        terms = impose_scenario(terms, sheet)
    scenario = find_scenario(terms["battle"], catalogue)
    battle = Battle(
        name=_("Another scenario"),
        turns=MOST_TURNS,
        initiative=terms["initiative"],
        attacker=terms.get("attacker", "us"),
        names={"us": sheet.heading.faction, "them": name_opponent(scenario, sheet)},
        seats=("them", "us") if terms.get("side") == "1" else SIDES,
        shared="side" in terms,
    )
    if terms["battle"] == OPEN:
        return battle
    if scenario:
        objective, round_number = find_objective(scenario.objective, int(terms.get("round", 1)), catalogue)
        return replace(
            battle,
            name=str(scenario.name),
            turns=scenario.turns,
            ending=str(scenario.victory),
            cards=scenario.cards,
            objective=objective,
            scenario=scenario,
            round=round_number,
        )
    try:
        _points, size, set_up = read_terms({"points": terms["points"], "set_up": terms["battle"]}, catalogue)
    except BadTerms as error:
        raise Refused(str(error)) from error
    return replace(
        battle,
        name=str(set_up.name),
        turns=set_up.turns,
        ending=str(set_up.ending),
        cards=set_up.cards,
        size=size if set_up.scored else None,
        objective=find_objective(set_up.objective, 1, catalogue)[0],
    )
