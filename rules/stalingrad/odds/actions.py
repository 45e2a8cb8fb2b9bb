"""What each counter of an army can roll for."""

from collections.abc import Iterator
from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from rules.odds.questions import (
    ON,
    Action,
    Actor,
    AnswerLine,
    OddsParticipants,
    RollSummary,
    Target,
)
from rules.stalingrad.catalogue import ArmyCatalogue, Attack, MarkerGift, MarkerUse, RollChange
from rules.stalingrad.counters import CERTAINTIES, WEAPONS, AbilityView, CounterView, format_figure, format_squares
from rules.stalingrad.document import Army
from rules.stalingrad.force import Force
from rules.stalingrad.odds import steps
from rules.stalingrad.odds.questions import (
    DEFENCES,
    ask_assault_conditions,
    ask_combat_value,
    ask_defence,
    ask_if_moving,
    ask_long_range,
    ask_obscuring_squares,
    ask_other_modifiers,
    ask_own_markers,
    ask_shields,
    ask_shot_conditions,
    ask_target_class,
    doubled_modifier,
    find_value,
    is_packed,
    shot_modifier,
)
from rules.stalingrad.odds.rolls import CLASSES, FLAME_MOVING_PENALTY, USUAL_SNIPER_TABLE
from rules.stalingrad.odds.units import Unit, find_target_class, list_units
from rules.stalingrad.piece_index import PieceIndex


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


def list_ability_notes(counter: CounterView, *changes: RollChange) -> Iterator[str]:
    """Describe each of a counter's abilities that changes the odds in one of these ways."""
    for ability in filter(None, map(counter.find_ability, changes)):
        text = _("%(name)s: %(text)s") % {"name": ability.name, "text": ability.row.text}
        yield f"{text} ({ability.doubt})" if ability.sure == "inferred" else text


def list_needed_ability(counter: CounterView, change: RollChange) -> list[str]:
    """Describe the ability that an action needs, or tell the player to look for it on his counter."""
    return list(list_ability_notes(counter, change)) or [_("Check on its counter that it can do this.")]


def list_shot_notes(unit: Unit, piece_index: PieceIndex) -> Iterator[str]:
    """List the reminders shown under a shot's odds."""
    if is_packed(unit.counter):
        yield _("It fires only from its active side, never while it is packed.")
    yield _("Markers are declared before the roll.")
    if find_value(unit.counter, "moving") is None:
        yield _("The penalty for firing on the move is unknown: enter it under the other modifiers.")
    yield from list_ability_notes(unit.counter, "two-dice", "pierce", "any-range", "moving")
    yield from list_marker_notes(unit, piece_index, "shot", "reroll")


def count_dice(counter: CounterView) -> int:
    """Count the dice that a counter fires with, of which it keeps the best."""
    return 2 if counter.find_ability("two-dice") else 1


def build_fire_chance(dice: int = 1, pierce: int = 0) -> AnswerLine[RollSummary]:
    """Build the headline of a shot with this many dice, and this bonus to the damage roll."""
    return AnswerLine(steps.summarise_fire_chance, ("bonus", "defence", "target", "reroll"), (dice, pierce))


MODIFYING, REROLLING = (
    AnswerLine(steps.describe_modifiers, ("modifiers",)),
    AnswerLine(steps.describe_reroll, ("reroll",)),
)
ROLLING = AnswerLine(steps.describe_fire_roll, ("value",), (1,))
HIT_STEPS = (
    MODIFYING,
    AnswerLine(steps.describe_hit, ("bonus", "defence")),
    REROLLING,
    AnswerLine(steps.describe_damage, ("target",)),
)
SUPPRESSION_STEPS = (MODIFYING, AnswerLine(steps.describe_suppression, ("bonus", "defence")), REROLLING)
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
    dice = count_dice(unit.counter)
    return Action(
        key=f"fire-{attack.weapon}",
        verb=pgettext("verb", "Fire"),
        name=weapon_name(unit, attack),
        picture="crosshair",
        questions=(*values, *ask_shot_conditions(unit, piece_index, defences, shot_modifier)),
        verdict=build_fire_chance(dice, pierce=int(bool(unit.counter.find_ability("pierce")))),
        steps=(AnswerLine(steps.describe_fire_roll, ("value",), (dice,)), *HIT_STEPS),
        caveat=describe_certainty(unit.counter, attack),
        source=describe_source(unit.counter, attack),
        notes=tuple(list_shot_notes(unit, piece_index)),
        see=("fire",),
    )


def build_suppress_action(unit: Unit, attack: Attack, piece_index: PieceIndex, defences: list[int]) -> Action:
    """Build the action of suppressive fire with one of a unit's attacks."""
    values = ask_combat_value(unit, attack, lambda value: {"value": value, "bonus": 2 * value})
    dice = count_dice(unit.counter)
    own = (
        *list_needed_ability(unit.counter, "suppress"),
        _("A machine gunner may split his doubled value among targets within 2 squares of each other."),
    )
    return Action(
        key=f"suppress-{attack.weapon}",
        verb=pgettext("verb", "Suppress"),
        name=weapon_name(unit, attack),
        picture="machine-gun",
        questions=(*values, *ask_shot_conditions(unit, piece_index, defences, doubled_modifier)),
        verdict=AnswerLine(steps.summarise_suppression_chance, ("bonus", "defence", "reroll"), (dice,)),
        steps=(AnswerLine(steps.describe_suppression_roll, ("value",), (dice,)), *SUPPRESSION_STEPS),
        caveat=describe_certainty(unit.counter, attack),
        source=describe_source(unit.counter, attack),
        notes=(*own, *list_shot_notes(unit, piece_index)),
        see=("suppression",),
    )


def build_assault_action(unit: Unit, attack: Attack, piece_index: PieceIndex) -> Action:
    """Build the action of assaulting with one of a unit's attacks."""
    bonus = find_value(unit.counter, "assault") or 0
    values = ask_combat_value(unit, attack, lambda value: {"value": value + bonus, "edge": value + bonus})
    able = list_needed_ability(unit.counter, "assault")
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
        notes=(*able, *list_marker_notes(unit, piece_index, "assault", "reroll")),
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
        questions=(*values, *ask_defence(defences), *ask_shields(piece_index), *modifiers),
        verdict=build_fire_chance(),
        steps=(ROLLING, *HIT_STEPS),
        caveat=describe_certainty(unit.counter, Attack()),
        source=describe_source(unit.counter, Attack()),
        notes=tuple(list_marker_notes(unit, piece_index, "throw", "reroll")),
        see=("fire",),
    )


def build_flame_action(unit: Unit, piece_index: PieceIndex, defences: list[int]) -> Action:
    """Build the action of a flamer's attack, which has the values of its template."""
    attack = unit.counter.main_attack
    questions = (
        *ask_combat_value(unit, attack, lambda value: {"value": value, "bonus": value}),
        *ask_defence(defences),
        *ask_shields(piece_index),
        ask_if_moving(FLAME_MOVING_PENALTY, shot_modifier),
        *ask_own_markers(unit, None, shot_modifier),
        ask_other_modifiers(shot_modifier),
    )
    is_unknown = all(value is None for value in attack.values)
    return Action(
        key="flame",
        verb=pgettext("verb", "Fire"),
        name=weapon_name(unit, attack),
        picture="flamethrower",
        questions=questions,
        verdict=build_fire_chance(),
        steps=(ROLLING, *HIT_STEPS),
        caveat=_("Combat values unknown: enter those on the flame template.") if is_unknown else unit.counter.certainty,
        notes=(*list_ability_notes(unit.counter, "flame"), *list_marker_notes(unit, piece_index, "reroll")),
        see=("flamers", "fire"),
    )


def build_snipe_action(unit: Unit, ability: AbilityView) -> Action:
    """Build the action of a sniper's shot, on his tile's table or else on the usual one."""
    own = unit.counter.row.sniper_table
    table = own or USUAL_SNIPER_TABLE
    is_known = None not in table
    return Action(
        key="snipe",
        verb=pgettext("verb", "Fire"),
        name=ability.name,
        picture="crosshair",
        questions=(ask_obscuring_squares(), *ask_own_markers(unit, None, shot_modifier)) if is_known else (),
        verdict=AnswerLine(steps.summarise_sniper_chance, ("bonus", "reroll"), (table,)),
        steps=(AnswerLine(steps.describe_sniper_roll, (), (table,)), MODIFYING, REROLLING) if is_known else (),
        caveat=unit.counter.certainty if own and is_known else "",
        notes=() if own else tuple(list_ability_notes(unit.counter, "snipe")),
        see=("snipers",),
    )


def build_distract_action(unit: Unit, ability: AbilityView, score: int) -> Action:
    """Build the action of distracting fire, which suppresses on this score."""
    return Action(
        key="distract",
        verb=pgettext("verb", "Suppress"),
        name=ability.name,
        picture="machine-gun",
        questions=(ask_obscuring_squares(), *ask_long_range(unit.counter), *ask_own_markers(unit, None, shot_modifier)),
        verdict=AnswerLine(steps.summarise_distraction_chance, ("bonus", "reroll"), (score,)),
        steps=(MODIFYING, AnswerLine(steps.describe_distraction, ("bonus",), (score,)), REROLLING),
        caveat="",
        notes=tuple(list_ability_notes(unit.counter, "distract")),
        see=("suppressed",),
    )


def list_ability_actions(unit: Unit, piece_index: PieceIndex, defences: list[int]) -> Iterator[Action]:
    """List the rolls that a unit's abilities give it in place of a shot."""
    if unit.counter.find_ability("flame"):
        yield build_flame_action(unit, piece_index, defences)
    if sniper := unit.counter.find_ability("snipe"):
        yield build_snipe_action(unit, sniper)
    if (distraction := unit.counter.find_ability("distract")) and distraction.value:
        yield build_distract_action(unit, distraction, distraction.value)


def shoots_with_own_values(counter: CounterView) -> bool:
    """Tell whether a counter's own values give its odds.

    A flamer's never do. Nor do a sniper's while his table is unknown, since they would be taken for it.
    """
    is_table_unknown = counter.find_ability("snipe") and None in counter.row.sniper_table
    return not counter.find_ability("flame") and not is_table_unknown


def list_actions(unit: Unit, piece_index: PieceIndex, defences: list[int]) -> list[Action]:
    """List all that a unit can roll for: its abilities, fire, suppression, assault and throws."""
    row = unit.counter.row
    attacks = [row.firing, *(attack for attack in row.attacks if attack.weapon in ("machine-gun", "reduced"))]
    actions = list(list_ability_actions(unit, piece_index, defences))
    for attack in attacks:
        if attack.weapon == "machine-gun" or shoots_with_own_values(unit.counter):
            actions.append(build_fire_action(unit, attack, piece_index, defences))
            actions.append(build_suppress_action(unit, attack, piece_index, defences))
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
    bonus = find_value(counter, "assault") or 0
    answers = {f"against-{name}": str(value + bonus) if isinstance(value, int) else "" for name, value in values}
    answers["braced"] = ON if counter.find_ability("assault") else ""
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
