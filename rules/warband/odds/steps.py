"""A man's roll in words: its steps and its chance. Each function takes the totals of his action's questions."""

from functools import lru_cache

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.common.text import signed
from rules.odds.dice import at_least, hundredths, mean, percent, reaching
from rules.odds.questions import Verdict, verdict
from rules.warband.catalogue import DiceEffect
from rules.warband.odds.rolls import GRENADE_BACKFIRES, GRENADE_WORKS, STOPS, Attack, Change, Victim, wounds

Optional = tuple[Change, ...]


@lru_cache(64)
def settled(attack: Attack, optional: Optional, ticked: int, strength: int = 0) -> Attack:
    """`ticked` has a bit for each optional change."""
    return attack.given(*(change for bit, change in enumerate(optional) if ticked >> bit & 1), strength=strength)


def needed(score: int) -> str:
    if score > 6:
        return _("%(score)s, which no die shows") % {"score": score}
    return "6" if score == 6 else f"{max(score, 1)}+"


def in_turn(scores: tuple[int, ...]) -> str:
    return _(", then ").join(map(needed, scores))


def sources(attack: Attack, *effects: DiceEffect) -> list[str]:
    return [change.source for effect in effects for change in attack.having(effect)]


def amounts(attack: Attack, effect: DiceEffect) -> list[str]:
    return [f"{change.source} {signed(change.amount)}" for change in attack.having(effect)]


def because(sentence: str, reasons: list[str]) -> str:
    return f"{sentence} ({', '.join(reasons)})." if reasons else f"{sentence}."


def hitting(plain: Attack, optional: Optional, ticked: int) -> str:
    attack = settled(plain, optional, ticked)
    stat = _("Shoot") if attack.deed == "shoot" else _("Fight")
    text = because(
        ngettext(
            "To hit, roll %(dice)s die: %(score)s", "To hit, roll %(dice)s dice, each for %(score)s", attack.rolled
        )
        % {"dice": attack.rolled, "score": needed(attack.to_hit)},
        [f"{stat} {attack.score}+", *amounts(attack, "hit"), *sources(attack, "no-penalty", "dice")],
    )
    if rerolls := sources(attack, "reroll-misses"):
        return text + " " + because(_("Roll each miss again"), rerolls)
    return text


def throwing() -> str:
    return _("Roll a D6: it works on 2+. On a 1, roll again: on 1–2 it goes off on him, on 3–6 it is a dud.")


def passing(plain: Attack, optional: Optional, ticked: int, *values: int) -> str:
    attack = settled(plain, optional, ticked)
    obstacles = tuple(filter(None, values))
    if not obstacles:
        return ""
    if ignored := sources(attack, "no-obstacles"):
        return because(_("Make no roll for obstacles"), ignored)
    text = _("To pass the cover, roll a D6 for each hit: %(score)s") % {"score": in_turn(attack.to_pass(obstacles))}
    return because(text, sources(attack, "obstacles"))


def wounding(plain: Attack, optional: Optional, ticked: int, strength: int, grit: int, shelter: int) -> str:
    attack = settled(plain, optional, ticked, strength)
    if shelter >= STOPS:
        return _("The obstacle between the blast and him stops it.")
    pair = _("Strength %(strength)s against Grit %(grit)s") % {"strength": attack.strength_past(shelter), "grit": grit}
    if (scores := attack.to_wound(grit, shelter)) is None:
        return because(_("To wound, see your rulebook’s chart"), [pair])
    text = because(
        _("To wound, roll a D6 for each hit: %(score)s") % {"score": in_turn(scores)},
        [pair, *amounts(attack, "wound"), *sources(attack, "wounds-on")],
    )
    if again := sources(attack, "strikes-again"):
        return text + " " + because(_("On a 6, he strikes once more"), again)
    return text


def saving(save: int) -> str:
    return (
        _("The target rolls a D6 for each wound, and ignores it on %(score)s.") % {"score": needed(save)}
        if save
        else ""
    )


def chance(
    plain: Attack,
    optional: Optional,
    template: bool,
    ticked: int,
    strength: int,
    grit: int,
    cover: int,
    second: int,
    shelter: int,
    save: int,
) -> Verdict:
    attack = settled(plain, optional, ticked, strength)
    obstacles = tuple(filter(None, (cover, second)))
    spread = wounds(attack, Victim(grit, obstacles, shelter, save))
    if spread is None:
        return Verdict("?", _("This Strength is off the wound chart that we have."))
    details = []
    if shelter < STOPS and max(attack.to_hit, *attack.to_pass(obstacles), *attack.to_wound(grit, shelter) or ()) > 6:
        details.append(_("Our ruling: a roll that needs 7 fails, as no source says that a 6 always succeeds."))
    if several := reaching(spread, 2):
        details.append(_("Two wounds or more: %(chance)s") % {"chance": percent(several)})
        details.append(_("Average: %(count)s") % {"count": hundredths(mean(spread))})
    if attack.deed == "throw":
        details.append(backfiring())
    caption = _("to wound each man under the template") if template else _("to wound")
    return verdict(reaching(spread, 1), caption, *details)


def backfiring() -> str:
    return _("Goes off on him: %(chance)s") % {"chance": percent(GRENADE_BACKFIRES)}


def landing() -> Verdict:
    return verdict(at_least(GRENADE_WORKS), _("to land where he aims"), backfiring())
