"""A man's roll in words: its steps and its chance. Each function takes the totals of his action's questions."""

from functools import lru_cache

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.common.text import signed
from rules.odds.dice import at_least, chance_of_reaching, format_percent, hundredths, mean
from rules.odds.questions import RollSummary, summarise_chance
from rules.warband.catalogue import DiceEffect
from rules.warband.odds.rolls import GRENADE_BACKFIRES, GRENADE_WORKS, STOPS, Attack, Change, Victim, wounds

OptionalChanges = tuple[Change, ...]


@lru_cache(64)
def apply_answers(attack: Attack, optional: OptionalChanges, ticked: int, strength: int = 0) -> Attack:
    """Return the attack with the optional changes that are ticked. `ticked` has one bit for each."""
    return attack.with_changes(*(change for bit, change in enumerate(optional) if ticked >> bit & 1), strength=strength)


def format_score(score: int) -> str:
    """Write the score that a die needs, as in "4+"."""
    if score > 6:
        return _("%(score)s, which no die shows") % {"score": score}
    return "6" if score == 6 else f"{max(score, 1)}+"


def format_scores(scores: tuple[int, ...]) -> str:
    """Write scores that are rolled one after another, as in "6, then 4+"."""
    return _(", then ").join(map(format_score, scores))


def list_sources(attack: Attack, *effects: DiceEffect) -> list[str]:
    """Name the rules and weapons that give an attack these effects."""
    return [change.source for effect in effects for change in attack.having(effect)]


def list_amounts(attack: Attack, effect: DiceEffect) -> list[str]:
    """Name each modifier that has this effect, with its amount."""
    return [f"{change.source} {signed(change.amount)}" for change in attack.having(effect)]


def add_reasons(sentence: str, reasons: list[str]) -> str:
    """End a sentence with its reasons in brackets, if it has any."""
    return f"{sentence} ({', '.join(reasons)})." if reasons else f"{sentence}."


def describe_hit_roll(plain: Attack, optional: OptionalChanges, ticked: int) -> str:
    """Say what to roll to hit."""
    attack = apply_answers(plain, optional, ticked)
    stat = _("Shoot") if attack.deed == "shoot" else _("Fight")
    text = add_reasons(
        ngettext(
            "To hit, roll %(dice)s die: %(score)s", "To hit, roll %(dice)s dice, each for %(score)s", attack.rolled
        )
        % {"dice": attack.rolled, "score": format_score(attack.to_hit)},
        [f"{stat} {attack.score}+", *list_amounts(attack, "hit"), *list_sources(attack, "no-penalty", "dice")],
    )
    if rerolls := list_sources(attack, "reroll-misses"):
        return text + " " + add_reasons(_("Roll each miss again"), rerolls)
    return text


def describe_throw_roll() -> str:
    """Say what to roll to throw a grenade."""
    return _("Roll a D6: it works on 2+. On a 1, roll again: on 1–2 it goes off on him, on 3–6 it is a dud.")


def describe_cover_roll(plain: Attack, optional: OptionalChanges, ticked: int, *values: int) -> str:
    """Say what to roll to pass the obstacles, or return "" if there are none."""
    attack = apply_answers(plain, optional, ticked)
    obstacles = tuple(filter(None, values))
    if not obstacles:
        return ""
    if ignored := list_sources(attack, "no-obstacles"):
        return add_reasons(_("Make no roll for obstacles"), ignored)
    text = _("To pass the cover, roll a D6 for each hit: %(score)s") % {
        "score": format_scores(attack.to_pass(obstacles))
    }
    return add_reasons(text, list_sources(attack, "obstacles"))


def describe_wound_roll(
    plain: Attack, optional: OptionalChanges, ticked: int, strength: int, grit: int, shelter: int
) -> str:
    """Say what to roll to wound."""
    attack = apply_answers(plain, optional, ticked, strength)
    if shelter >= STOPS:
        return _("The obstacle between the blast and him stops it.")
    pair = _("Strength %(strength)s against Grit %(grit)s") % {"strength": attack.strength_past(shelter), "grit": grit}
    if (scores := attack.to_wound(grit, shelter)) is None:
        return add_reasons(_("To wound, see your rulebook’s chart"), [pair])
    text = add_reasons(
        _("To wound, roll a D6 for each hit: %(score)s") % {"score": format_scores(scores)},
        [pair, *list_amounts(attack, "wound"), *list_sources(attack, "wounds-on")],
    )
    if again := list_sources(attack, "strikes-again"):
        return text + " " + add_reasons(_("On a 6, he strikes once more"), again)
    return text


def describe_save_roll(save: int) -> str:
    """Say what the target rolls to ignore a wound, or return "" if he cannot."""
    return (
        _("The target rolls a D6 for each wound, and ignores it on %(score)s.") % {"score": format_score(save)}
        if save
        else ""
    )


def summarise_wound_chance(
    plain: Attack,
    optional: OptionalChanges,
    template: bool,
    ticked: int,
    strength: int,
    grit: int,
    cover: int,
    second: int,
    shelter: int,
    save: int,
) -> RollSummary:
    """Give the chance of at least one wound, with its details."""
    attack = apply_answers(plain, optional, ticked, strength)
    obstacles = tuple(filter(None, (cover, second)))
    spread = wounds(attack, Victim(grit, obstacles, shelter, save))
    if spread is None:
        return RollSummary("?", _("This Strength is off the wound chart."))
    details = []
    if shelter < STOPS and max(attack.to_hit, *attack.to_pass(obstacles), *attack.to_wound(grit, shelter) or ()) > 6:
        details.append(_("Our ruling: a roll that needs 7 fails."))
    if several := chance_of_reaching(spread, 2):
        details.append(_("Two wounds or more: %(chance)s") % {"chance": format_percent(several)})
        details.append(_("Average: %(count)s") % {"count": hundredths(mean(spread))})
    if attack.deed == "throw":
        details.append(describe_backfire())
    caption = _("to wound each man under the template") if template else _("to wound")
    return summarise_chance(chance_of_reaching(spread, 1), caption, *details)


def describe_backfire() -> str:
    """Give the chance that a grenade goes off on its thrower."""
    return _("Goes off on him: %(chance)s") % {"chance": format_percent(GRENADE_BACKFIRES)}


def summarise_landing_chance() -> RollSummary:
    """Give the chance that a harmless grenade, such as smoke, lands where it is aimed."""
    return summarise_chance(at_least(GRENADE_WORKS), _("to land where he aims"), describe_backfire())
