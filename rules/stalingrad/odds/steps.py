"""A counter's roll in words: its steps and its chance. Each function takes the totals of its action's questions."""

from django.utils.translation import gettext as _

from rules.odds.dice import at_least, chance_of_reaching, format_percent
from rules.odds.questions import RollSummary, summarise_chance
from rules.stalingrad.counters import SNIPER_RESULTS, UNKNOWN
from rules.stalingrad.counters import format_bonus as signed_bonus
from rules.stalingrad.odds.rolls import CLASSES, SniperTable, assault, fire, snipe, spread_of_multiples


def describe_fire_roll(dice: int, value: int) -> str:
    """Say what to roll for a shot."""
    if dice > 1:
        return describe_attacker_roll(value)
    return _("Roll a D6 and add the combat value, %(value)s.") % {"value": signed_bonus(value)}


def describe_suppression_roll(dice: int, value: int) -> str:
    """Say what to roll for suppressive fire."""
    figures = {"value": signed_bonus(value), "doubled": signed_bonus(2 * value)}
    if dice > 1:
        return _("Roll 2D6, keep the better, and add twice the combat value of %(value)s, so %(doubled)s.") % figures
    return _("Roll a D6 and add twice the combat value of %(value)s, so %(doubled)s.") % figures


def describe_modifiers(modifiers: int) -> str:
    """Say what the chosen modifiers add up to, or return "" if that is nothing."""
    return _("Apply the modifiers chosen: %(sum)s in all.") % {"sum": signed_bonus(modifiers)} if modifiers else ""


def format_score(score: int) -> str:
    """Write the score that the die needs, or that any roll or none will do."""
    if score > 6:
        return _("no roll is enough")
    if score <= 1:
        return _("any roll will do")
    return _("%(score)s on the die") % {"score": "6" if score == 6 else f"{score}+"}


def describe_hit(bonus: int, defence: int) -> str:
    """Say what total hits, and what total destroys."""
    figures = {"total": defence, "die": format_score(defence - bonus), "double": 2 * defence}
    return _("A total of %(total)s hits (defence and cover): %(die)s. A total of %(double)s destroys.") % figures


def describe_suppression(bonus: int, defence: int) -> str:
    """Say what total gives a Suppressed marker."""
    figures = {"total": defence, "die": format_score(defence - bonus)}
    return _("Each full %(total)s (defence and cover) gives a Suppressed marker. For the first, %(die)s.") % figures


def describe_reroll(reroll: int) -> str:
    """Say to roll a failure again, or return "" if no marker is spent on that."""
    return _("If it fails, spend the marker and roll again.") if reroll else ""


def describe_damage(target: int) -> str:
    """Say what a hit does to this class of target."""
    if CLASSES[target] == "heavy":
        return _(
            "On a hit, roll a D6: 1 one weapon a turn, 2 immobilised, 3–4 two Suppressed markers, "
            "5 main gun lost, 6 destroyed. The same damage twice destroys it."
        )
    if CLASSES[target] == "light":
        return _("A hit wrecks a light vehicle.")
    return _("A hit flips or removes infantry, as its counter shows.")


def summarise_fire_chance(dice: int, pierce: int, bonus: int, defence: int, target: int, reroll: int) -> RollSummary:
    """Give the chance to hit, and to destroy the target outright."""
    odds = fire(bonus, defence, CLASSES[target], bool(reroll), dice, pierce)
    if not odds.destroyed:
        return summarise_chance(odds.hit, _("to hit"))
    return summarise_chance(
        odds.hit, _("to hit"), _("Destroyed outright: %(chance)s") % {"chance": format_percent(odds.destroyed)}
    )


def summarise_suppression_chance(dice: int, bonus: int, defence: int, reroll: int) -> RollSummary:
    """Give the chance of one Suppressed marker, and of each greater number."""
    spread = spread_of_multiples(bonus, defence, bool(reroll), dice)
    more = (
        _("%(count)s markers or more: %(chance)s")
        % {"count": count, "chance": format_percent(chance_of_reaching(spread, count))}
        for count in sorted(spread)
        if count > 1
    )
    return summarise_chance(chance_of_reaching(spread, 1), _("to suppress"), *more)


def describe_sniper_roll(table: SniperTable) -> str:
    """Say what a sniper rolls, and what each total does."""
    results = (
        f"{score}\N{NO-BREAK SPACE}{SNIPER_RESULTS[result] if result else UNKNOWN}"
        for score, result in enumerate(table, 1)
    )
    return _("Roll a D6, at infantry only: %(results)s.") % {"results": " · ".join(results)}


def summarise_sniper_chance(table: SniperTable, bonus: int, reroll: int) -> RollSummary:
    """Give the chances that a sniper hits and that he suppresses, or ask for his table if it is unknown."""
    if None in table:
        return RollSummary(UNKNOWN, _("To see the odds, tap his counter and enter the sniper table on his tile."))
    suppressed = format_percent(snipe(table, bonus, "suppressed", bool(reroll)))
    detail = _("Suppressed: %(chance)s") % {"chance": suppressed}
    return summarise_chance(snipe(table, bonus, "hit", bool(reroll)), _("to hit"), detail)


def describe_distraction(score: int, bonus: int) -> str:
    """Say what to roll for distracting fire."""
    return _("Roll a D6. For one Suppressed marker, %(die)s.") % {"die": format_score(score - bonus)}


def summarise_distraction_chance(score: int, bonus: int, reroll: int) -> RollSummary:
    """Give the chance that distracting fire suppresses."""
    missed = 1 - at_least(score - bonus)
    return summarise_chance(1 - missed ** (1 + reroll), _("to suppress"))


def describe_attacker_roll(value: int) -> str:
    """Say what the attacker rolls in an assault."""
    return _("Roll 2D6, keep the better, and add the combat value, %(value)s.") % {"value": signed_bonus(value)}


def describe_defender_roll(opposed: int, braced: int) -> str:
    """Say what the defender rolls in an assault."""
    if braced:
        text = _("The defender rolls 2D6, keeps the better, and adds %(sum)s (combat value, cover and markers).")
    else:
        text = _("The defender rolls a D6 and adds %(sum)s (combat value, cover and markers).")
    return text % {"sum": signed_bonus(opposed)}


def describe_assault_reroll(reroll: int) -> str:
    """Say to roll the lower die again, or return "" if no marker is spent on that."""
    return _("If you are not ahead, spend the marker and roll your lower die again.") if reroll else ""


def describe_assault_outcome() -> str:
    """Say what happens to the loser of an assault, and on a tie."""
    return _("The lower total takes a hit, and beaten defending infantry falls back or dies. On a tie, step back.")


def summarise_assault_chance(edge: int, braced: int, reroll: int) -> RollSummary:
    """Give the chances to win, tie and lose an assault."""
    odds = assault(edge, 1 + braced, bool(reroll))
    others = _("Tie: %(tied)s · Defeat: %(lost)s") % {
        "tied": format_percent(odds.tied),
        "lost": format_percent(odds.lost),
    }
    return summarise_chance(odds.won, _("to win the assault"), others)
