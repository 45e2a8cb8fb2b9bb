"""What is asked before a counter rolls, and what each answer adds to the totals."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from rules.common.text import signed
from rules.odds.questions import (
    Option,
    Question,
    make_option,
    make_switch,
)
from rules.stalingrad.catalogue import Attack, MarkerGift, MarkerUse, RollChange
from rules.stalingrad.counters import (
    CounterView,
    format_bonus,
)
from rules.stalingrad.odds.rolls import (
    CLASSES,
    LONG_RANGE_PENALTY,
    SHORT_RANGE,
    SUPPRESSED_PENALTY,
)
from rules.stalingrad.odds.units import Unit, find_target_class
from rules.stalingrad.piece_index import PieceIndex

# The buttons offer these values.
DEFENCES, VALUES, COVERS, MARKERS, OTHERS = range(3, 11), range(7), range(4), range(3), range(-3, 4)
USUAL_DEFENCE, USUAL_VALUE = "4", "2"
Adds = Callable[[int], dict[str, int]]


def shot_modifier(amount: int) -> dict[str, int]:
    """Return what a modifier to a shot adds to each total."""
    return {"bonus": amount, "modifiers": amount}


def doubled_modifier(amount: int) -> dict[str, int]:
    """Return what a bonus to suppressive fire adds to each total."""
    return shot_modifier(2 * amount)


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
    if attack.weapon == "flame":
        label = _("Combat value, from the flame template")
    return ask_target_class(f"{unit.counter.row.id}-{attack.weapon}", attack, adds, label)


def is_packed(counter: CounterView) -> bool:
    """Tell whether a counter has a packed side, from which it cannot fire."""
    return any(attack.weapon == "packed" for attack in counter.row.attacks)


def ask_suppressed_markers(name: str, label: str, adds: Adds) -> Question:
    """Build a question that asks how many Suppressed markers a unit has."""
    return Question(name, label, tuple(make_adding_option(n, n, adds(n * SUPPRESSED_PENALTY)) for n in MARKERS), "0")


def ask_markers_spent(use: MarkerUse, adds: Adds) -> Question:
    """Build the question that asks how many of one kind of marker are spent."""
    options = tuple(make_adding_option(n, n, adds(n * use.amount)) for n in range(use.most + 1))
    label = _("Markers spent: %(name)s, %(amount)s each") % {"name": use.name, "amount": signed(use.amount)}
    return Question(f"spend-{use.id}", label, options, "0")


def ask_own_markers(unit: Unit, gift: MarkerGift | None, adds: Adds, boost: Adds | None = None) -> Iterator[Question]:
    """Ask for the unit's Suppressed markers, and for those that it spends on this kind of roll.

    `boost` says what a spent marker adds, where that differs from any other modifier.
    """
    yield ask_suppressed_markers("suppressed", _("Your Suppressed markers"), adds)
    yield from (ask_markers_spent(use, boost or adds) for use in unit.markers if use.gives == gift)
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


def ask_shields(piece_index: PieceIndex) -> Iterator[Question]:
    """Ask for the markers that the target spends on its defence, if it is a heavy vehicle."""
    for use in piece_index.catalogue.marker_uses:
        if use.gives == "shield":
            yield replace(ask_markers_spent(use, lambda amount: {"defence": amount}), when=("class", ("heavy",)))


def ask_obscuring_squares() -> Question:
    """Build the question that asks what the squares in the way take off a shot."""
    options = tuple(make_adding_option(n, signed(-n), shot_modifier(-n)) for n in COVERS)
    return Question("obscured", _("Obscuring squares"), options, "0")


def ask_long_range(counter: CounterView) -> Iterator[Question]:
    """Ask if the shot is at long range, unless the counter cannot reach that far or has no penalty for it."""
    reach = counter.row.range
    if not counter.find_ability("any-range") and (not isinstance(reach, int) or reach > SHORT_RANGE):
        label = _("Over %(count)s squares") % {"count": SHORT_RANGE}
        yield make_switch("far", f"{label} {signed(LONG_RANGE_PENALTY)}", **shot_modifier(LONG_RANGE_PENALTY))


def ask_if_moving(penalty: int, adds: Adds) -> Question:
    """Build the question that asks if the unit fires on the move, at this penalty."""
    return make_switch("moving", f"{_('On the move')} {signed(penalty)}", **adds(penalty))


def find_value(counter: CounterView, change: RollChange) -> int | None:
    """Return the number on a counter's ability, or None if it lacks the ability or the number."""
    ability = counter.find_ability(change)
    return ability.value if ability else None


def ask_shot_conditions(unit: Unit, piece_index: PieceIndex, defences: list[int], boost: Adds) -> Iterator[Question]:
    """Ask for all that changes a shot. `boost` says what a change to the combat value adds."""
    yield from ask_defence(defences)
    yield from ask_shields(piece_index)
    yield ask_obscuring_squares()
    yield from ask_long_range(unit.counter)
    if penalty := find_value(unit.counter, "moving"):
        yield ask_if_moving(-penalty, boost)
    yield from ask_own_markers(unit, "shot", shot_modifier, boost)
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
