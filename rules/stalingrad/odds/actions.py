"""What each counter of an army can roll for, and what must be asked first."""

from collections.abc import Callable, Iterator
from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from rules.common.text import signed
from rules.odds.questions import Action, Actor, Cast, Line, Option, Question, Target, option, switch
from rules.stalingrad.catalogue import ArmyCatalogue, Attack, MarkerGift, MarkerUse
from rules.stalingrad.counters import CERTAINTIES, WEAPONS, CounterFace, bonus, figure, squares
from rules.stalingrad.document import Army
from rules.stalingrad.force import Force
from rules.stalingrad.odds import steps
from rules.stalingrad.odds.rolls import CLASSES, LONG_RANGE_PENALTY, SHORT_RANGE, SUPPRESSED_PENALTY
from rules.stalingrad.odds.units import Unit, class_of, units_of
from rules.stalingrad.stock import Stock

# What the buttons offer.
DEFENCES, VALUES, COVERS, MARKERS, OTHERS = range(3, 11), range(7), range(4), range(3), range(-3, 4)
USUAL_DEFENCE, USUAL_VALUE = "4", "2"
Adds = Callable[[int], dict[str, int]]


def shot_modifier(amount: int) -> dict[str, int]:
    return {"bonus": amount, "modifiers": amount}


def assault_modifier(amount: int) -> dict[str, int]:
    return {"edge": amount, "modifiers": amount}


def defender_modifier(amount: int) -> dict[str, int]:
    return {"edge": -amount, "opposed": amount}


def adding(value: object, label: object, adds: dict[str, int]) -> Option:
    return option(value, label, bars="", **adds)


def class_names() -> tuple[str, str, str]:
    return _("Infantry"), _("Light vehicle"), _("Heavy vehicle")


def value_questions(key: str, attack: Attack, adds: Adds, label: str) -> Iterator[Question]:
    """The target's class picks a combat value. An unknown one is asked for, under a name made from `key`."""
    cannot, options = _("It cannot attack this class of target."), []
    for place, (name, value) in enumerate(zip(class_names(), attack.values, strict=True)):
        totals = {"target": place} | (adds(value) if isinstance(value, int) else {})
        options.append(option(CLASSES[place], f"{name} {bonus(value)}", bars=cannot if value == "X" else "", **totals))
    yield Question("class", _("Target"), tuple(options), CLASSES[0])
    figures = (*(adding(n, bonus(n), adds(n)) for n in VALUES), option("X", bars=cannot))
    for target, value in zip(CLASSES, attack.values, strict=True):
        if value is None:
            yield Question(f"value-{key}-{target}", label, figures, when=("class", (target,)))


def printed_value(unit: Unit, attack: Attack, adds: Adds) -> Iterator[Question]:
    label = _("Combat value, from its active side") if is_packed(unit.face) else _("Combat value, from its counter")
    return value_questions(f"{unit.face.row.id}-{attack.weapon}", attack, adds, label)


def is_packed(face: CounterFace) -> bool:
    return any(attack.weapon == "packed" for attack in face.row.attacks)


def markers_question(name: str, label: str, adds: Adds) -> Question:
    return Question(name, label, tuple(adding(n, n, adds(n * SUPPRESSED_PENALTY)) for n in MARKERS), "0")


def own_questions(unit: Unit, gift: MarkerGift | None, adds: Adds) -> Iterator[Question]:
    yield markers_question("suppressed", _("Your Suppressed markers"), adds)
    for use in unit.markers:
        if use.gives == gift:
            yield switch(f"spend-{use.id}", f"{use.name} {signed(use.amount)}", **adds(use.amount))
    if reroll := next((use for use in unit.markers if use.gives == "reroll"), None):
        yield switch("reroll", str(reroll.name), reroll=1)


def other_question(adds: Adds) -> Question:
    options = tuple(adding(n, signed(n), adds(n)) for n in OTHERS)
    return Question("other", _("Other modifiers: on the move, cards…"), options, "0")


def defence_questions(defences: list[int]) -> Iterator[Question]:
    yield Question("defence", _("Its defence"), tuple(option(n, defence=n) for n in defences), USUAL_DEFENCE)
    yield Question("cover", _("Its cover"), tuple(option(n, signed(n), defence=n) for n in COVERS), "0")


def shot_questions(unit: Unit, defences: list[int]) -> Iterator[Question]:
    yield from defence_questions(defences)
    options = tuple(adding(n, signed(-n), shot_modifier(-n)) for n in COVERS)
    yield Question("obscured", _("Obscuring squares"), options, "0")
    reach = unit.face.row.range
    if not isinstance(reach, int) or reach > SHORT_RANGE:
        label = _("Over %(count)s squares") % {"count": SHORT_RANGE}
        yield switch("far", f"{label} {signed(LONG_RANGE_PENALTY)}", **shot_modifier(LONG_RANGE_PENALTY))
    yield from own_questions(unit, "shot", shot_modifier)
    yield other_question(shot_modifier)


def assault_questions(unit: Unit) -> Iterator[Question]:
    values = tuple(adding(n, bonus(n), defender_modifier(n)) for n in VALUES)
    yield Question(f"against-{class_of(unit.face) or 'other'}", _("Its combat value against you"), values, USUAL_VALUE)
    yield Question("cover", _("Its cover"), tuple(adding(n, signed(n), defender_modifier(n)) for n in COVERS), "0")
    yield markers_question("shaken", _("Its Suppressed markers"), defender_modifier)
    yield switch("braced", _("It rolls two dice"), braced=1)
    yield from own_questions(unit, "assault", assault_modifier)
    yield other_question(assault_modifier)


def caveat(face: CounterFace, attack: Attack) -> str:
    if all(value is None for value in attack.values):
        return _("We do not know its combat values: the odds rest on what you enter.")
    return str(CERTAINTIES["inferred"]) if attack.inferred else face.certainty


def marker_notes(unit: Unit, stock: Stock, *gifts: MarkerGift) -> Iterator[str]:
    doubts = {"one": _("one source"), "inferred": _("inferred")}
    for name in dict.fromkeys(use.effect for use in unit.markers if use.gives in gifts):
        effect = stock.effects[name]
        text = _("%(name)s: %(text)s") % {"name": effect.name, "text": effect.text}
        yield f"{text} ({doubts[effect.sure]})" if effect.sure in doubts else text


def shot_notes(unit: Unit, stock: Stock) -> Iterator[str]:
    if is_packed(unit.face):
        yield _("It fires only from its active side, never while it is packed.")
    yield _("Markers are declared before the roll. Count a vehicle’s Additional Shielding as 1 more cover.")
    yield _("We do not know the penalty for firing on the move: enter it under the other modifiers.")
    yield from marker_notes(unit, stock, "shot", "reroll")


FIRE_CHANCE = Line(steps.fire_chance, ("bonus", "defence", "target", "reroll"))
MODIFYING, REROLLING = Line(steps.modifying, ("modifiers",)), Line(steps.rerolling, ("reroll",))
FIRE_STEPS = (
    Line(steps.rolling, ("value",)),
    MODIFYING,
    Line(steps.hitting, ("bonus", "defence")),
    REROLLING,
    Line(steps.damaging, ("target",)),
)
SUPPRESSION_STEPS = (
    Line(steps.rolling_doubled, ("value",)),
    MODIFYING,
    Line(steps.suppressing, ("bonus", "defence")),
    REROLLING,
)
ASSAULT_STEPS = (
    Line(steps.charging, ("value",)),
    MODIFYING,
    Line(steps.defending, ("opposed", "braced")),
    Line(steps.rerolling_lower, ("reroll",)),
    Line(steps.settling),
)


def weapon_name(unit: Unit, attack: Attack) -> str:
    reach = unit.face.row.range
    return str(WEAPONS[attack.weapon]) or (squares(reach) if isinstance(reach, int) else "")


def firing(unit: Unit, attack: Attack, stock: Stock, defences: list[int]) -> Action:
    values = printed_value(unit, attack, lambda value: {"value": value, "bonus": value})
    return Action(
        key=f"fire-{attack.weapon}",
        verb=pgettext("verb", "Fire"),
        name=weapon_name(unit, attack),
        picture="crosshair",
        questions=(*values, *shot_questions(unit, defences)),
        verdict=FIRE_CHANCE,
        steps=FIRE_STEPS,
        caveat=caveat(unit.face, attack),
        notes=tuple(shot_notes(unit, stock)),
        see=("fire",),
    )


def suppressing(unit: Unit, attack: Attack, stock: Stock, defences: list[int]) -> Action:
    values = printed_value(unit, attack, lambda value: {"value": value, "bonus": 2 * value})
    own = (
        _("Check on its counter that it can do this: we do not know each unit’s abilities."),
        _("A machine gunner may split his doubled value among targets within 2 squares of each other."),
    )
    return Action(
        key=f"suppress-{attack.weapon}",
        verb=pgettext("verb", "Suppress"),
        name=weapon_name(unit, attack),
        picture="machine-gun",
        questions=(*values, *shot_questions(unit, defences)),
        verdict=Line(steps.suppression_chance, ("bonus", "defence", "reroll")),
        steps=SUPPRESSION_STEPS,
        caveat=caveat(unit.face, attack),
        notes=(*own, *shot_notes(unit, stock)),
        see=("suppression",),
    )


def assaulting(unit: Unit, attack: Attack, stock: Stock) -> Action:
    values = printed_value(unit, attack, lambda value: {"value": value, "edge": value})
    able = _("Check on its counter that it can do this: we do not know each unit’s abilities.")
    return Action(
        key=f"assault-{attack.weapon}",
        verb=pgettext("verb", "Assault"),
        name=str(WEAPONS[attack.weapon]),
        picture="bayonet",
        questions=(*values, *assault_questions(unit)),
        verdict=Line(steps.assault_chance, ("edge", "braced", "reroll")),
        steps=ASSAULT_STEPS,
        caveat=caveat(unit.face, attack),
        notes=(able, *marker_notes(unit, stock, "assault", "reroll")),
        see=("assault",),
    )


def throwing(unit: Unit, use: MarkerUse, stock: Stock, defences: list[int]) -> Action:
    label = _("Combat value, from the marker")
    values = value_questions(use.id, Attack(), lambda value: {"value": value, "bonus": value}, label)
    modifiers = (*own_questions(unit, None, shot_modifier), other_question(shot_modifier))
    return Action(
        key=f"throw-{use.id}",
        verb=str(use.name),
        name=squares(use.amount) if use.amount else "",
        picture="stick-grenade",
        questions=(*values, *defence_questions(defences), *modifiers),
        verdict=FIRE_CHANCE,
        steps=FIRE_STEPS,
        caveat=caveat(unit.face, Attack()),
        notes=tuple(marker_notes(unit, stock, "throw", "reroll")),
        see=("fire",),
    )


def actions_of(unit: Unit, stock: Stock, defences: list[int]) -> list[Action]:
    row = unit.face.row
    attacks = [row.firing, *(attack for attack in row.attacks if attack.weapon in ("machine-gun", "reduced"))]
    actions = []
    for attack in attacks:
        actions += [firing(unit, attack, stock, defences), suppressing(unit, attack, stock, defences)]
        if row.kind != "aircraft" and attack.weapon != "machine-gun":
            actions.append(assaulting(unit, attack, stock))
    return actions + [throwing(unit, use, stock, defences) for use in unit.markers if use.gives == "throw"]


def targets(face: CounterFace) -> Iterator[Target]:
    """One for each side of a tank."""
    row, sides = face.row, {"": face.row.defence}
    if row.side_defence is not None or row.rear_defence is not None:
        sides = {_("front"): row.defence, _("side"): row.side_defence, _("rear"): row.rear_defence}
    values = zip((*CLASSES, "other"), (*row.firing.values, None), strict=True)
    answers = {f"against-{name}": str(value) if isinstance(value, int) else "" for name, value in values}
    answers["class"] = class_of(face) or ""
    for side, defence in sides.items():
        figures = f"{_('Defence')} {figure(defence)} {side}".strip()
        if defence is not None and row.sure == "inferred":
            figures = f"{figures} ({_('inferred')})"
        yield Target(face.name, figures, (*answers.items(), ("defence", str(defence or ""))))


def cast(document: Army, catalogue: ArmyCatalogue, opposing: tuple[Army, ArmyCatalogue] | None) -> Cast:
    force = Force(document, catalogue)
    enemies = dict.fromkeys(unit.face for unit in units_of(Force(*opposing))) if opposing else {}
    theirs = (one for face in enemies for one in (face.row.defence, face.row.side_defence, face.row.rear_defence))
    defences = sorted({*DEFENCES, *filter(None, theirs)})
    actors = [
        Actor(
            unit.entry,
            (unit.face.full_name, unit.face.name),
            unit.face.name,
            unit.tile,
            partial(actions_of, unit, force.stock, defences),
        )
        for unit in units_of(force)
    ]
    return Cast(actors, list(dict.fromkeys(target for face in enemies for target in targets(face))))
