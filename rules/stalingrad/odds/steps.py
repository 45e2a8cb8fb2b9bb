"""A counter's roll in words: its steps and its chance. Each function takes the totals of its action's questions."""

from django.utils.translation import gettext as _

from rules.odds.dice import percent, reaching
from rules.odds.questions import Verdict, verdict
from rules.stalingrad.counters import bonus as signed_bonus
from rules.stalingrad.odds.rolls import CLASSES, assault, fire, multiples


def rolling(value: int) -> str:
    return _("Roll a D6 and add the combat value, %(value)s.") % {"value": signed_bonus(value)}


def rolling_doubled(value: int) -> str:
    figures = {"value": signed_bonus(value), "doubled": signed_bonus(2 * value)}
    return _("Roll a D6 and add twice the combat value of %(value)s, so %(doubled)s.") % figures


def modifying(modifiers: int) -> str:
    return _("Apply the modifiers chosen: %(sum)s in all.") % {"sum": signed_bonus(modifiers)} if modifiers else ""


def on_the_die(score: int) -> str:
    if score > 6:
        return _("no roll is enough")
    if score <= 1:
        return _("any roll will do")
    return _("%(score)s on the die") % {"score": "6" if score == 6 else f"{score}+"}


def hitting(bonus: int, defence: int) -> str:
    figures = {"total": defence, "die": on_the_die(defence - bonus), "double": 2 * defence}
    return _("A total of %(total)s hits (defence and cover): %(die)s. A total of %(double)s destroys.") % figures


def suppressing(bonus: int, defence: int) -> str:
    figures = {"total": defence, "die": on_the_die(defence - bonus)}
    return _("Each full %(total)s (defence and cover) gives a Suppressed marker. For the first, %(die)s.") % figures


def rerolling(reroll: int) -> str:
    return _("If it fails, spend the marker and roll again.") if reroll else ""


def damaging(target: int) -> str:
    if CLASSES[target] == "heavy":
        return _(
            "On a hit, roll a D6: 1 one weapon a turn, 2 immobilised, 3–4 two Suppressed markers, "
            "5 main gun lost, 6 destroyed. The same damage twice destroys it."
        )
    if CLASSES[target] == "light":
        return _("A hit wrecks a light vehicle.")
    return _("A hit flips or removes infantry, as its counter shows.")


def fire_chance(bonus: int, defence: int, target: int, reroll: int) -> Verdict:
    odds = fire(bonus, defence, CLASSES[target], bool(reroll))
    if not odds.destroyed:
        return verdict(odds.hit, _("to hit"))
    return verdict(odds.hit, _("to hit"), _("Destroyed outright: %(chance)s") % {"chance": percent(odds.destroyed)})


def suppression_chance(bonus: int, defence: int, reroll: int) -> Verdict:
    spread = multiples(bonus, defence, bool(reroll))
    more = (
        _("%(count)s markers or more: %(chance)s") % {"count": count, "chance": percent(reaching(spread, count))}
        for count in sorted(spread)
        if count > 1
    )
    return verdict(reaching(spread, 1), _("to suppress"), *more)


def charging(value: int) -> str:
    return _("Roll 2D6, keep the better, and add the combat value, %(value)s.") % {"value": signed_bonus(value)}


def defending(opposed: int, braced: int) -> str:
    if braced:
        text = _("The defender rolls 2D6, keeps the better, and adds %(sum)s (combat value, cover and markers).")
    else:
        text = _("The defender rolls a D6 and adds %(sum)s (combat value, cover and markers).")
    return text % {"sum": signed_bonus(opposed)}


def rerolling_lower(reroll: int) -> str:
    return _("If you are not ahead, spend the marker and roll your lower die again.") if reroll else ""


def settling() -> str:
    return _("The lower total takes a hit, and beaten defending infantry falls back or dies. On a tie, step back.")


def assault_chance(edge: int, braced: int, reroll: int) -> Verdict:
    odds = assault(edge, 1 + braced, bool(reroll))
    others = _("Tie: %(tied)s · Defeat: %(lost)s") % {"tied": percent(odds.tied), "lost": percent(odds.lost)}
    return verdict(odds.won, _("to win the assault"), others)
