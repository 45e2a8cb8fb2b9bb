"""What a battle tells its players in each turn: how to set up, reinforcements and special rules."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from rules.play.tracker import Counter, Position
from rules.stalingrad.play.marks import Marks
from rules.stalingrad.play.terms import Battle


@dataclass(frozen=True, slots=True)
class Notice:
    title: str
    text: str
    # The switch that ends a special rule.
    until: Counter | None = None
    # The board adds the other side's reinforcements to it.
    names_arrivals: bool = False


class Announcer:
    def __init__(self, battle: Battle, marks: Marks, reinforcements: Sequence[str]) -> None:
        """`reinforcements` names our tiles that arrive later."""
        self.battle, self.marks, self.reinforcements = battle, marks, reinforcements
        rules = battle.scenario.announcements if battle.scenario else ()
        self.rules = {f"rule{number}": rule for number, rule in enumerate(rules, 1)}
        for name, rule in self.rules.items():
            if rule.until:
                marks.add(name)

    def describe_set_up(self, now: Position) -> str:
        """Say how many cards a hand has, who attacks and who deploys first."""
        battle, scenario, objective = self.battle, self.battle.scenario, self.battle.objective
        facts = [_("Cards in hand: %(cards)s.") % {"cards": battle.cards}]
        if objective and (objective.attacker_only or objective.kind != "hold"):
            facts.append(_("Attacker: %(side)s.") % {"side": battle.names[battle.attacker]})
        if battle.round > 1:
            first = battle.names[battle.defender]
        elif scenario and scenario.initiative_of:
            printed = str(scenario.deploys_first)
            first = printed[:1].lower() + printed[1:]
        else:
            first = battle.names["us" if now["initiative"] else "them"]
        return " ".join([*facts, _("Deploys first: %(side)s.") % {"side": first}])

    def name_reinforcements(self) -> str:
        """Name our side and its tiles that arrive later, or return "" if it has none."""
        ours = {"side": self.battle.names["us"], "tiles": ", ".join(self.reinforcements)}
        return _("%(side)s: %(tiles)s.") % ours if self.reinforcements else ""

    def list_notices(self, now: Position) -> tuple[Notice, ...]:
        """List what the present turn brings."""
        battle, scenario, turn = self.battle, self.battle.scenario, now["turn"]
        notices = []
        if turn == 1 and battle.cards:
            notices.append(Notice(_("Setting up"), self.describe_set_up(now)))
        if scenario and turn == scenario.reinforcement_turn:
            text = f"{scenario.reinforcements} {self.name_reinforcements()}".strip()
            notices.append(Notice(_("Reinforcements"), text, names_arrivals=True))
        for name, rule in self.rules.items():
            if rule.until and turn >= rule.turn and not self.marks.value_in(now, name, turn - 1):
                notices.append(Notice(_("Special rule"), str(rule.text), now.counter(name, str(rule.until))))
            elif turn == rule.turn:
                notices.append(Notice(_("Special rule"), str(rule.text)))
        if turn >= battle.turns and battle.most_turns > battle.turns:
            notices.append(Notice(_("Extra turns"), _("Play on until a side holds the objective as a turn ends.")))
        elif turn == battle.turns:
            notices.append(Notice(_("Last turn"), _("After its Supply phase, tap “End the game” for the verdict.")))
        return tuple(notices)
