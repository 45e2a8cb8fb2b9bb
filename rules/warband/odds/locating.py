"""The roll that locates men in ambush or inside a building."""

from django.utils.translation import gettext as _

from rules.common.text import signed
from rules.odds.dice import at_least
from rules.odds.questions import ON, Action, AnswerLine, RollSummary, make_switch, summarise_chance
from rules.warband.catalogue import DiceModifier
from rules.warband.faction_index import FactionIndex, has_any_tag
from rules.warband.force import Fighter
from rules.warband.odds.steps import add_reasons, format_score

USUAL_SCORE = 4
RANGE_INCHES = 12


def list_hindrances(index: FactionIndex) -> dict[str, DiceModifier]:
    """List what makes a target harder to locate, each under the name of its question."""
    rows = (row for row in index.catalogue.dice_modifiers if (row.deed, row.effect) == ("locate", "hides"))
    return {f"hides-{place}": row for place, row in enumerate(rows)}


def list_aids(man: Fighter, index: FactionIndex) -> list[tuple[str, int]]:
    """List the gear that helps a man to locate, each as its name and what it adds to his die."""
    rows = (row for row in index.catalogue.dice_modifiers if (row.deed, row.effect) == ("locate", "hit"))
    return [
        (str(man.kit.find_item(tag).name), row.amount)
        for row in rows
        for tag in row.weapons
        if tag in man.kit.gear_tags
    ]


def list_answers(target: Fighter, index: FactionIndex) -> dict[str, str]:
    """Answer the questions that an enemy's profile settles, such as whether he is a sniper."""
    tags = target.kit.faction_profile.tags
    return {name: ON if has_any_tag(tags, row.who) else "" for name, row in list_hindrances(index).items() if row.who}


def describe_roll(score: int, reasons: tuple[str, ...], harder: int) -> str:
    """Say what to roll to locate."""
    return add_reasons(_("To locate, roll a D6: %(score)s") % {"score": format_score(score + harder)}, list(reasons))


def summarise_roll(score: int, harder: int) -> RollSummary:
    """Give the chance of locating the target."""
    return summarise_chance(at_least(score + harder), _("to locate him"))


def build_action(man: Fighter, index: FactionIndex) -> Action:
    """Build the odds page's action for a man's roll to locate."""
    aids = list_aids(man, index)
    score = USUAL_SCORE - sum(amount for _name, amount in aids)
    reasons = tuple(f"{name} {signed(amount)}" for name, amount in aids)
    hindrances = list_hindrances(index).items()
    return Action(
        key="locate",
        verb=_("Locate"),
        name=_("Ambusher %(range)s”") % {"range": RANGE_INCHES},
        picture="binoculars" if aids else "eye-target",
        questions=tuple(make_switch(name, str(row.condition), harder=row.amount) for name, row in hindrances),
        verdict=AnswerLine(summarise_roll, ("harder",), (score,)),
        steps=(AnswerLine(describe_roll, ("harder",), (score, reasons)),),
        caveat="",
        notes=(_("It finds men in ambush or inside a building, who may then be shot at."),),
        see=("locating", "ambush"),
    )
