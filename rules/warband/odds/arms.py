"""The ways in which a man can attack, with his own figures, weapons and skills."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.warband import figures
from rules.warband.catalogue import Deed, DiceModifier, Item, MeleeClass, Profile, Rule
from rules.warband.faction_index import FactionIndex, has_any_tag
from rules.warband.force import Fighter
from rules.warband.odds.rolls import Attack, Change

CONE_INCHES = 8
TEMPLATES = ("cone", "small", "large")
# A pack may give any figure, and the work grows with its square.
MOST_DICE = 12
NO_ROLL_OF_HIS = ("blast", "reminder", "saves-on", "warning")


@dataclass(frozen=True)
class AttackOption:
    """One way for a man to attack: a weapon or his bare hands, with the modifiers that apply."""

    # The item is None for his bare hands.
    item: Item | None
    attack: Attack
    # What applies only if the player says so, with the words that ask him.
    optional: tuple[tuple[str, Change], ...]
    reminders: tuple[Rule, ...]


def current_profile(man: Fighter) -> Profile:
    """Return a man's profile, with the stat changes of his campaign."""
    return figures.apply_stat_changes(man.kit.faction_profile.profile, man.member.record.changes.items())


def list_rule_ids(man: Fighter) -> set[str | None]:
    """Return the ids of all of a man's rules and skills, with his formation skill."""
    return {*man.kit.rules, man.member.formation_skill} - {None}


def parse_number(figure: str) -> int | None:
    """Read a figure as a whole number, or return None if it is anything else."""
    return int(figure) if figure.isdecimal() else None


def list_strengths(item: Item) -> list[int]:
    """List a weapon's Strengths: two for “3/5”, and none if a pack gives words."""
    found = [parse_number(part.strip()) for part in item.strength.split("/")]
    return sorted(set(filter(None, found))) if all(found) else []


def range_in_inches(item: Item) -> int | None:
    """Return a weapon's range as a number of inches, or None if it has no fixed one."""
    return CONE_INCHES if item.shots == "cone" else parse_number(item.range)


def suits_weapon(row: DiceModifier, item: Item | None, melee: MeleeClass | None) -> bool:
    """Tell whether a dice modifier applies with this weapon and this class of melee weapon."""
    if row.weapons and not (item and has_any_tag(item.all_tags, row.weapons)):
        return False
    return not row.melee or (melee is not None and melee.id == row.melee)


def list_modifiers(
    man: Fighter, index: FactionIndex, deed: Deed, item: Item | None, melee: MeleeClass | None = None
) -> list[DiceModifier]:
    """List the dice modifiers that apply when this man shoots, fights or throws with this weapon."""
    # None stands for the rows that need no rule.
    rules = list_rule_ids(man) | {None, *(item.rules if item else ())}
    tags = man.kit.faction_profile.tags
    chosen = man.member.record.skill_weapon
    found = []
    for row in index.catalogue.dice_modifiers:
        if row.deed != deed or row.rule not in rules:
            continue
        if (row.who and not has_any_tag(tags, row.who)) or has_any_tag(tags, row.unless):
            continue
        if not suits_weapon(row, item, melee):
            continue
        if not (row.chosen_weapon and chosen):
            found.append(row)
        elif item and item.id == chosen:
            # His record names the weapon, so the player need not be asked.
            found.append(row.model_copy(update={"condition": None}))
    return found


def build_option(item: Item | None, attack: Attack, rows: list[DiceModifier], index: FactionIndex) -> AttackOption:
    """Apply modifiers to an attack, keeping apart those that the player must tick and those that only remind."""

    def change(row: DiceModifier) -> Change:
        """Turn a modifier's row into a change to the roll, named after its rule."""
        return Change(row.effect, row.amount, str(index.rules[row.rule].name) if row.rule else "")

    own = [row for row in rows if row.effect not in NO_ROLL_OF_HIS]
    return AttackOption(
        item,
        attack.with_changes(*(change(row) for row in own if not row.condition)),
        tuple((str(row.condition), change(row)) for row in own if row.condition),
        tuple(index.rules[row.rule] for row in rows if row.rule and row.effect == "reminder"),
    )


def list_ranged_options(man: Fighter, index: FactionIndex) -> Iterator[AttackOption]:
    """List a man's attacks with the weapons that he can fire or throw."""
    carried = [held.item for held in man.kit.gear]
    items = {one.id: one for item in carried for one in (index.items.get(item.fires_as), item) if one}
    for item in items.values():
        # A mine has a template, but is neither fired nor thrown.
        if not (item.range or item.shots == "cone" or parse_number(item.shots)):
            continue
        rows = list_modifiers(man, index, "throw", item)
        deed: Deed = "throw" if any(row.effect == "blast" for row in rows) else "shoot"
        strength = known[0] if len(known := list_strengths(item)) == 1 else None
        dice = min(parse_number(item.shots) or 1, MOST_DICE) if deed == "shoot" else 1
        attack = Attack(index.catalogue.wound_chart, deed, current_profile(man).shoot, strength, dice)
        yield build_option(item, attack, rows if deed == "throw" else list_modifiers(man, index, deed, item), index)


def build_melee_option(man: Fighter, index: FactionIndex, item: Item | None, melee: MeleeClass) -> AttackOption:
    """Build a man's attack in a fight, with one weapon or with his bare hands."""
    rows = list_modifiers(man, index, "fight", item, melee)
    profile = current_profile(man)
    own = [Change("hit", melee.fight, str(melee.name)), Change("wound", melee.wound, str(melee.name))]
    if any(row.effect == "no-penalty" for row in rows):
        own = [change for change in own if change.amount > 0]
    changes = tuple(change for change in own if change.amount)
    dice = min(profile.attacks, MOST_DICE)
    attack = Attack(index.catalogue.wound_chart, "fight", profile.fight, profile.strength, dice, changes)
    return build_option(item, attack, rows, index)


def list_melee_options(man: Fighter, index: FactionIndex) -> list[AttackOption]:
    """List a man's attacks in a fight, the best first. Bare hands are there only if no weapon is better."""
    classes = {row.id: row for row in index.catalogue.melee_classes}
    bare = min(classes.values(), key=lambda row: row.fight + row.wound)
    items = {held.item.id: held.item for held in man.kit.gear if held.item not in man.kit.unfitted}
    arms = [
        build_melee_option(man, index, item, classes[item.melee])
        for item in items.values()
        if item.melee and item.melee != bare.id
    ]

    def worth(one: AttackOption) -> tuple[int, int]:
        """Score an attack by its modifier to hit, then to wound."""
        return one.attack.total("hit"), one.attack.total("wound")

    hands = build_melee_option(man, index, None, bare)
    if all(worth(hands) >= worth(one) for one in arms):
        arms.append(hands)
    return sorted(arms, key=worth, reverse=True)


def list_attack_options(man: Fighter, index: FactionIndex) -> list[AttackOption]:
    """List every way in which a man can attack: shots, then throws, then fights."""
    ranged = sorted(list_ranged_options(man, index), key=lambda one: one.attack.deed == "throw")
    return ranged + list_melee_options(man, index)


def list_skills_for_weapon(man: Fighter, index: FactionIndex, item: Item) -> list[Rule]:
    """List a man's own skills that change what he rolls with this weapon."""
    melee = next((row for row in index.catalogue.melee_classes if row.id == item.melee), None)
    deeds: list[Deed] = [one.attack.deed for one in list_ranged_options(man, index) if one.item is item]
    rows = [row for deed in deeds for row in list_modifiers(man, index, deed, item)]
    rows += list_modifiers(man, index, "fight", item, melee) if melee else []
    names = dict.fromkeys(row.rule for row in rows if row.effect not in NO_ROLL_OF_HIS)
    return [index.rules[name] for name in names if name and name in list_rule_ids(man)]
