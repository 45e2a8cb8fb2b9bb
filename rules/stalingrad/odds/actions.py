"""What each counter of an army can roll for, and what must be asked first."""

from collections.abc import Callable, Iterator
from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from rules.common.text import signed
from rules.odds.questions import (
    Action,
    Actor,
    AnswerLine,
    OddsParticipants,
    Option,
    Question,
    Target,
    make_option,
    make_switch,
)
from rules.stalingrad.catalogue import ArmyCatalogue, Attack, MarkerGift, MarkerUse
from rules.stalingrad.counters import CERTAINTIES, WEAPONS, CounterView, format_bonus, format_figure, format_squares
from rules.stalingrad.document import Army
from rules.stalingrad.force import Force
from rules.stalingrad.odds import steps
from rules.stalingrad.odds.rolls import CLASSES, LONG_RANGE_PENALTY, SHORT_RANGE, SUPPRESSED_PENALTY
from rules.stalingrad.odds.units import Unit, find_target_class, list_units
from rules.stalingrad.piece_index import PieceIndex

# The buttons offer these values.
DEFENCES, VALUES, COVERS, MARKERS, OTHERS = range(3, 11), range(7), range(4), range(3), range(-3, 4)
USUAL_DEFENCE, USUAL_VALUE = "4", "2"
Adds = Callable[[int], dict[str, int]]


def shot_modifier(amount: int) -> dict[str, int]:
    """Return what a modifier to a shot adds to each total."""
    return {"bonus": amount, "modifiers": amount}


def assault_modifier(amount: int) -> dict[str, int]:
    """Return what a modifier to the attacker in an assault adds to each total."""
    return {"edge": amount, "modifiers": amount}


def defender_modifier(amount: int) -> dict[str, int]:
    """Return what a modifier to the defender in an assault adds to each total."""
    return {"edge": -amount, "opposed": amount}


def make_adding_option(value: object, label: object, adds: dict[str, int]) -> Option:
    """Build an answer that adds these amounts to the totals."""
    return make_option(value, label, bars="", **adds)


def class_names() -> tuple[str, str, str]:
    """Name the three classes of target."""
    return _("Infantry"), _("Light vehicle"), _("Heavy vehicle")


def ask_target_class(key: str, attack: Attack, adds: Adds, label: str) -> Iterator[Question]:
    """Ask for the target's class, which picks a combat value, and for that value if it is unknown."""
    cannot, options = _("It cannot attack this class of target."), []
    for place, (name, value) in enumerate(zip(class_names(), attack.values, strict=True)):
        totals = {"target": place} | (adds(value) if isinstance(value, int) else {})
        options.append(
            make_option(CLASSES[place], f"{name} {format_bonus(value)}", bars=cannot if value == "X" else "", **totals)
        )
    yield Question("class", _("Target"), tuple(options), CLASSES[0])
    figures = (*(make_adding_option(n, format_bonus(n), adds(n)) for n in VALUES), make_option("X", bars=cannot))
    for target, value in zip(CLASSES, attack.values, strict=True):
        if value is None:
            yield Question(f"value-{key}-{target}", label, figures, when=("class", (target,)))


def ask_combat_value(unit: Unit, attack: Attack, adds: Adds) -> Iterator[Question]:
    """Ask for the target's class, and for any of this attack's values that we do not know."""
    label = _("Combat value, from its active side") if is_packed(unit.counter) else _("Combat value, from its counter")
    return ask_target_class(f"{unit.counter.row.id}-{attack.weapon}", attack, adds, label)


def is_packed(counter: CounterView) -> bool:
    """Tell whether a counter has a packed side, from which it cannot fire."""
    return any(attack.weapon == "packed" for attack in counter.row.attacks)


def ask_suppressed_markers(name: str, label: str, adds: Adds) -> Question:
    """Build a question that asks how many Suppressed markers a unit has."""
    return Question(name, label, tuple(make_adding_option(n, n, adds(n * SUPPRESSED_PENALTY)) for n in MARKERS), "0")


def ask_own_markers(unit: Unit, gift: MarkerGift | None, adds: Adds) -> Iterator[Question]:
    """Ask for the unit's Suppressed markers, and whether it spends each marker that helps this kind of roll."""
    yield ask_suppressed_markers("suppressed", _("Your Suppressed markers"), adds)
    for use in unit.markers:
        if use.gives == gift:
            yield make_switch(f"spend-{use.id}", f"{use.name} {signed(use.amount)}", **adds(use.amount))
    if reroll := next((use for use in unit.markers if use.gives == "reroll"), None):
        yield make_switch("reroll", str(reroll.name), reroll=1)


def ask_other_modifiers(adds: Adds) -> Question:
    """Build the question that takes any modifier that the others do not cover."""
    options = tuple(make_adding_option(n, signed(n), adds(n)) for n in OTHERS)
    return Question("other", _("Other modifiers: on the move, cards…"), options, "0")


def ask_defence(defences: list[int]) -> Iterator[Question]:
    """Ask for the target's defence and its cover."""
    yield Question("defence", _("Its defence"), tuple(make_option(n, defence=n) for n in defences), USUAL_DEFENCE)
    yield Question("cover", _("Its cover"), tuple(make_option(n, signed(n), defence=n) for n in COVERS), "0")


def ask_shot_conditions(unit: Unit, defences: list[int]) -> Iterator[Question]:
    """Ask for all that changes a shot: defence, cover, obscuring squares, range and markers."""
    yield from ask_defence(defences)
    options = tuple(make_adding_option(n, signed(-n), shot_modifier(-n)) for n in COVERS)
    yield Question("obscured", _("Obscuring squares"), options, "0")
    reach = unit.counter.row.range
    if not isinstance(reach, int) or reach > SHORT_RANGE:
        label = _("Over %(count)s squares") % {"count": SHORT_RANGE}
        yield make_switch("far", f"{label} {signed(LONG_RANGE_PENALTY)}", **shot_modifier(LONG_RANGE_PENALTY))
    yield from ask_own_markers(unit, "shot", shot_modifier)
    yield ask_other_modifiers(shot_modifier)


def ask_assault_conditions(unit: Unit) -> Iterator[Question]:
    """Ask for all that changes an assault: the defender's value, cover and dice, and both sides' markers."""
    values = tuple(make_adding_option(n, format_bonus(n), defender_modifier(n)) for n in VALUES)
    yield Question(
        f"against-{find_target_class(unit.counter) or 'other'}", _("Its combat value against you"), values, USUAL_VALUE
    )
    yield Question(
        "cover", _("Its cover"), tuple(make_adding_option(n, signed(n), defender_modifier(n)) for n in COVERS), "0"
    )
    yield ask_suppressed_markers("shaken", _("Its Suppressed markers"), defender_modifier)
    yield make_switch("braced", _("It rolls two dice"), braced=1)
    yield from ask_own_markers(unit, "assault", assault_modifier)
    yield ask_other_modifiers(assault_modifier)


def describe_certainty(counter: CounterView, attack: Attack) -> str:
    """Warn of combat values that are unknown, inferred or a player's own."""
    if all(value is None for value in attack.values):
        return _("Combat values unknown: enter those on its counter.")
    if attack.inferred:
        return str(CERTAINTIES["inferred"])
    return "" if counter.is_sourced else counter.certainty


def describe_source(counter: CounterView, attack: Attack) -> str:
    """Say how many sources give the combat values of this attack. It is empty if none does."""
    is_known = any(value is not None for value in attack.values)
    return counter.certainty if counter.is_sourced and is_known and not attack.inferred else ""


def list_marker_notes(unit: Unit, piece_index: PieceIndex, *gifts: MarkerGift) -> Iterator[str]:
    """Describe each of the unit's markers that gives one of these benefits."""
    for name in dict.fromkeys(use.effect for use in unit.markers if use.gives in gifts):
        effect = piece_index.effects[name]
        text = _("%(name)s: %(text)s") % {"name": effect.name, "text": effect.text}
        yield f"{text} ({_('inferred')})" if effect.sure == "inferred" else text


def list_shot_notes(unit: Unit, piece_index: PieceIndex) -> Iterator[str]:
    """List the reminders shown under a shot's odds."""
    if is_packed(unit.counter):
        yield _("It fires only from its active side, never while it is packed.")
    yield _("Markers are declared before the roll. Count a vehicle’s Additional Shielding as 1 more cover.")
    yield _("The penalty for firing on the move is unknown: enter it under the other modifiers.")
    yield from list_marker_notes(unit, piece_index, "shot", "reroll")


FIRE_CHANCE = AnswerLine(steps.summarise_fire_chance, ("bonus", "defence", "target", "reroll"))
MODIFYING, REROLLING = (
    AnswerLine(steps.describe_modifiers, ("modifiers",)),
    AnswerLine(steps.describe_reroll, ("reroll",)),
)
FIRE_STEPS = (
    AnswerLine(steps.describe_fire_roll, ("value",)),
    MODIFYING,
    AnswerLine(steps.describe_hit, ("bonus", "defence")),
    REROLLING,
    AnswerLine(steps.describe_damage, ("target",)),
)
SUPPRESSION_STEPS = (
    AnswerLine(steps.describe_suppression_roll, ("value",)),
    MODIFYING,
    AnswerLine(steps.describe_suppression, ("bonus", "defence")),
    REROLLING,
)
ASSAULT_STEPS = (
    AnswerLine(steps.describe_attacker_roll, ("value",)),
    MODIFYING,
    AnswerLine(steps.describe_defender_roll, ("opposed", "braced")),
    AnswerLine(steps.describe_assault_reroll, ("reroll",)),
    AnswerLine(steps.describe_assault_outcome),
)


def weapon_name(unit: Unit, attack: Attack) -> str:
    """Name an attack by its weapon, or else by the unit's range."""
    reach = unit.counter.row.range
    return str(WEAPONS[attack.weapon]) or (format_squares(reach) if isinstance(reach, int) else "")


def build_fire_action(unit: Unit, attack: Attack, piece_index: PieceIndex, defences: list[int]) -> Action:
    """Build the action of firing with one of a unit's attacks."""
    values = ask_combat_value(unit, attack, lambda value: {"value": value, "bonus": value})
    return Action(
        key=f"fire-{attack.weapon}",
        verb=pgettext("verb", "Fire"),
        name=weapon_name(unit, attack),
        picture="crosshair",
        questions=(*values, *ask_shot_conditions(unit, defences)),
        verdict=FIRE_CHANCE,
        steps=FIRE_STEPS,
        caveat=describe_certainty(unit.counter, attack),
        source=describe_source(unit.counter, attack),
        notes=tuple(list_shot_notes(unit, piece_index)),
        see=("fire",),
    )


def build_suppress_action(unit: Unit, attack: Attack, piece_index: PieceIndex, defences: list[int]) -> Action:
    """Build the action of suppressive fire with one of a unit's attacks."""
    values = ask_combat_value(unit, attack, lambda value: {"value": value, "bonus": 2 * value})
    own = (
        _("Check on its counter that it can do this."),
        _("A machine gunner may split his doubled value among targets within 2 squares of each other."),
    )
    return Action(
        key=f"suppress-{attack.weapon}",
        verb=pgettext("verb", "Suppress"),
        name=weapon_name(unit, attack),
        picture="machine-gun",
        questions=(*values, *ask_shot_conditions(unit, defences)),
        verdict=AnswerLine(steps.summarise_suppression_chance, ("bonus", "defence", "reroll")),
        steps=SUPPRESSION_STEPS,
        caveat=describe_certainty(unit.counter, attack),
        source=describe_source(unit.counter, attack),
        notes=(*own, *list_shot_notes(unit, piece_index)),
        see=("suppression",),
    )


def build_assault_action(unit: Unit, attack: Attack, piece_index: PieceIndex) -> Action:
    """Build the action of assaulting with one of a unit's attacks."""
    values = ask_combat_value(unit, attack, lambda value: {"value": value, "edge": value})
    able = _("Check on its counter that it can do this.")
    return Action(
        key=f"assault-{attack.weapon}",
        verb=pgettext("verb", "Assault"),
        name=str(WEAPONS[attack.weapon]),
        picture="bayonet",
        questions=(*values, *ask_assault_conditions(unit)),
        verdict=AnswerLine(steps.summarise_assault_chance, ("edge", "braced", "reroll")),
        steps=ASSAULT_STEPS,
        caveat=describe_certainty(unit.counter, attack),
        source=describe_source(unit.counter, attack),
        notes=(able, *list_marker_notes(unit, piece_index, "assault", "reroll")),
        see=("assault",),
    )


def build_throw_action(unit: Unit, use: MarkerUse, piece_index: PieceIndex, defences: list[int]) -> Action:
    """Build the action of spending a marker that is thrown, such as a grenade."""
    label = _("Combat value, from the marker")
    values = ask_target_class(use.id, Attack(), lambda value: {"value": value, "bonus": value}, label)
    modifiers = (*ask_own_markers(unit, None, shot_modifier), ask_other_modifiers(shot_modifier))
    return Action(
        key=f"throw-{use.id}",
        verb=str(use.name),
        name=format_squares(use.amount) if use.amount else "",
        picture="stick-grenade",
        questions=(*values, *ask_defence(defences), *modifiers),
        verdict=FIRE_CHANCE,
        steps=FIRE_STEPS,
        caveat=describe_certainty(unit.counter, Attack()),
        source=describe_source(unit.counter, Attack()),
        notes=tuple(list_marker_notes(unit, piece_index, "throw", "reroll")),
        see=("fire",),
    )


def list_actions(unit: Unit, piece_index: PieceIndex, defences: list[int]) -> list[Action]:
    """List all that a unit can roll for: fire, suppression, assault and throws."""
    row = unit.counter.row
    attacks = [row.firing, *(attack for attack in row.attacks if attack.weapon in ("machine-gun", "reduced"))]
    actions = []
    for attack in attacks:
        actions += [
            build_fire_action(unit, attack, piece_index, defences),
            build_suppress_action(unit, attack, piece_index, defences),
        ]
        if row.kind != "aircraft" and attack.weapon != "machine-gun":
            actions.append(build_assault_action(unit, attack, piece_index))
    return actions + [
        build_throw_action(unit, use, piece_index, defences) for use in unit.markers if use.gives == "throw"
    ]


def list_targets(counter: CounterView) -> Iterator[Target]:
    """Describe an enemy counter as a target. A tank gives one target for each of its sides."""
    row, sides = counter.row, {"": counter.row.defence}
    if row.side_defence is not None or row.rear_defence is not None:
        sides = {_("front"): row.defence, _("side"): row.side_defence, _("rear"): row.rear_defence}
    values = zip((*CLASSES, "other"), (*row.firing.values, None), strict=True)
    answers = {f"against-{name}": str(value) if isinstance(value, int) else "" for name, value in values}
    answers["class"] = find_target_class(counter) or ""
    for side, defence in sides.items():
        figures = f"{_('Defence')} {format_figure(defence)} {side}".strip()
        if defence is not None and row.sure == "inferred":
            figures = f"{figures} ({_('inferred')})"
        yield Target(counter.name, figures, (*answers.items(), ("defence", str(defence or ""))))


def list_participants(
    document: Army, catalogue: ArmyCatalogue, opposing: tuple[Army, ArmyCatalogue] | None
) -> OddsParticipants:
    """List the army's units that can roll and, given an opposing army, their targets."""
    force = Force(document, catalogue)
    enemies = dict.fromkeys(unit.counter for unit in list_units(Force(*opposing))) if opposing else {}
    theirs = (
        one for counter in enemies for one in (counter.row.defence, counter.row.side_defence, counter.row.rear_defence)
    )
    defences = sorted({*DEFENCES, *filter(None, theirs)})
    actors = [
        Actor(
            unit.entry,
            (unit.counter.full_name, unit.counter.name),
            unit.counter.name,
            unit.tile,
            partial(list_actions, unit, force.piece_index, defences),
        )
        for unit in list_units(force)
    ]
    return OddsParticipants(
        actors, list(dict.fromkeys(target for counter in enemies for target in list_targets(counter)))
    )
