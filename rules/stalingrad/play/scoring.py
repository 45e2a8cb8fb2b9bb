"""The turn track, the objectives and the verdict."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from rules.battles import BadTerms
from rules.edits import Refused
from rules.play.tracker import Counter, Dial, Position, Question, Terms
from rules.stalingrad.battles import read_terms
from rules.stalingrad.catalogue import ArmyCatalogue, BattleSize
from rules.stalingrad.sheet import ArmySheet

SIDES = ("us", "them")
# Room enough for any battle. These are not rules.
MOST_POINTS, MOST_OBJECTIVES, MOST_TURNS = 999, 9, 30
OPEN, DRAW = "open", 3


def questions(sheet: ArmySheet) -> list[Question]:
    catalogue = sheet.force.catalogue
    battles = [(row.id, _("Free battle: %(name)s") % {"name": row.name}) for row in catalogue.set_ups]
    battles += [(f"scenario-{row.id}", str(row.name)) for row in catalogue.scenarios]
    points = max(sheet.heading.budget or sheet.heading.cost, catalogue.battle_sizes[0].least)
    return [
        Question("battle", _("Battle"), battles[0][0], (*battles, (OPEN, _("Another scenario")))),
        Question("points", _("Army points, in a free battle"), str(points)),
        Question("initiative", _("Initiative on turn 1"), "us", (("us", _("My army")), ("them", _("Opponent")))),
    ]


@dataclass(frozen=True, slots=True)
class Score:
    name: str
    total: int
    initiative: bool
    objectives: tuple[Counter, ...]
    points: Counter


class Contest:
    """What is being fought for. Only a battle with a `size` is judged on points."""

    def __init__(self, terms: Terms, catalogue: ArmyCatalogue, army: str) -> None:
        self.names = {"us": army, "them": _("Opponent")}
        self.size: BattleSize | None = None
        battle = terms["battle"]
        if scenario := next((row for row in catalogue.scenarios if f"scenario-{row.id}" == battle), None):
            self.name, self.turns, self.ending = str(scenario.name), scenario.turns, str(scenario.victory)
        elif battle == OPEN:
            self.name, self.turns, self.ending = _("Another scenario"), MOST_TURNS, ""
        else:
            try:
                _points, size, set_up = read_terms({"points": terms["points"], "set_up": battle}, catalogue)
            except BadTerms as error:
                raise Refused(str(error)) from error
            self.name, self.turns, self.ending = str(set_up.name), set_up.turns, str(set_up.ending)
            self.size = size if set_up.scored else None
        self.dials = {
            "turn": Dial(self.turns, 1, 1),
            "initiative": Dial(1, int(terms["initiative"] == "us")),
            "over": Dial(1),
            # The turn that decided the battle, and the side that won it: 1, 2 or DRAW.
            "judged": Dial(self.turns),
            "winner": Dial(DRAW),
        }
        self.objectives: dict[str, tuple[str, int]] = {}
        if self.size:
            self.objectives = {
                "primary": (_("Primary objectives"), self.size.primary_points),
                "secondary": (_("Secondary objectives"), self.size.secondary_points),
            }
        for side in SIDES:
            self.dials[f"{side}.points"] = Dial(MOST_POINTS)
            if self.size:
                self.dials[f"{side}.primary"] = Dial(MOST_OBJECTIVES)
                self.dials[f"{side}.secondary"] = Dial(self.size.secondary)

    def scores(self, now: Position, conceded: int) -> tuple[Score, ...]:
        """`conceded` is what our broken pieces are worth. The enemy's pieces are not known, so theirs are typed in."""
        labels = {"us": _("Enemy pieces broken, and other points"), "them": _("Other points")}
        return tuple(
            Score(
                self.names[side],
                now[f"{side}.points"]
                + (conceded if side == "them" else 0)
                + sum(now[f"{side}.{kind}"] * worth for kind, (_name, worth) in self.objectives.items()),
                now["initiative"] == (side == "us"),
                tuple(
                    now.counter(f"{side}.{kind}", _("%(what)s, at %(points)s VP") % {"what": name, "points": worth})
                    for kind, (name, worth) in self.objectives.items()
                ),
                now.counter(f"{side}.points", labels[side]),
            )
            for side in SIDES
        )

    def settle(self, now: Position, dial: str, was: int, conceded: int) -> None:
        if dial not in ("turn", "over"):
            return
        if dial == "turn":
            now["initiative"] ^= (now["turn"] - was) % 2
        if now[dial] < was:
            now["over"] = 0
            if now["judged"] >= now["turn"]:
                now["judged"] = now["winner"] = 0
        elif self.size and not now["judged"]:
            ours, theirs = (score.total for score in self.scores(now, conceded))
            winner = DRAW if ours == theirs else 1 if ours > theirs else 2
            for turn in range(was, now["turn"]) if dial == "turn" else [now["turn"]]:
                needed = self.size.to_win.get(str(turn))
                if turn == self.turns or (needed is not None and max(ours, theirs) >= needed and winner != DRAW):
                    now["judged"], now["winner"] = turn, winner
                    break

    def verdict(self, now: Position) -> list[str]:
        if not now["winner"]:
            return [_("The battle is over.")] if now["over"] else []
        if now["winner"] == DRAW:
            return [_("A draw after turn %(turn)s.") % {"turn": now["judged"]}]
        values = {"side": self.names[SIDES[now["winner"] - 1]], "turn": now["judged"]}
        return [_("Victory after turn %(turn)s: %(side)s.") % values]

    def next_judgement(self, now: Position) -> str:
        if not self.size or now["judged"]:
            return ""
        ahead = [(int(turn), needed) for turn, needed in self.size.to_win.items() if int(turn) >= now["turn"]]
        if not ahead:
            return _("The higher score wins after turn %(turn)s.") % {"turn": self.turns}
        return _("%(points)s VP win after turn %(turn)s.") % dict(zip(("turn", "points"), min(ahead), strict=True))
