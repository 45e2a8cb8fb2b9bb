"""The ways in which a man can attack, with his own figures, weapons and skills."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.warband import figures
from rules.warband.catalogue import Deed, DiceModifier, Item, MeleeClass, Profile, Rule
from rules.warband.faction_index import FactionIndex, matches
from rules.warband.force import Trooper
from rules.warband.odds.rolls import Attack, Change

CONE_INCHES = 8
TEMPLATES = ("cone", "small", "large")
# A pack may give any figure, and the work grows with its square.
MOST_DICE = 12
NO_ROLL_OF_HIS = ("blast", "reminder", "saves-on", "warning")


@dataclass(frozen=True)
class Arm:
    # None for his bare hands.
    item: Item | None
    attack: Attack
    # What applies only if the player says so, with the words that ask him.
    optional: tuple[tuple[str, Change], ...]
    reminders: tuple[Rule, ...]


def profile_of(man: Trooper) -> Profile:
    return figures.changed(man.kit.post.profile, man.member.record.changes.items())


def rules_of(man: Trooper) -> set[str | None]:
    return {*man.kit.rules, man.member.formation_skill} - {None}


def whole(figure: str) -> int | None:
    return int(figure) if figure.isdecimal() else None


def strengths(item: Item) -> list[int]:
    """Those that its profile gives: two for “3/5”, and none for a pack's words."""
    found = [whole(part.strip()) for part in item.strength.split("/")]
    return sorted(set(filter(None, found))) if all(found) else []


def inches(item: Item) -> int | None:
    return CONE_INCHES if item.shots == "cone" else whole(item.range)


def suits_weapon(row: DiceModifier, item: Item | None, melee: MeleeClass | None) -> bool:
    """Tell whether a dice modifier applies with this weapon and this class of melee weapon."""
    if row.weapons and not (item and matches(item.all_tags, row.weapons)):
        return False
    return not row.melee or (melee is not None and melee.id == row.melee)


def modifiers(
    man: Trooper, index: FactionIndex, deed: Deed, item: Item | None, melee: MeleeClass | None = None
) -> list[DiceModifier]:
    # None stands for the rows that need no rule.
    rules = rules_of(man) | {None, *(item.rules if item else ())}
    tags = man.kit.post.tags
    chosen = man.member.record.skill_weapon
    found = []
    for row in index.catalogue.dice_modifiers:
        if row.deed != deed or row.rule not in rules:
            continue
        if (row.who and not matches(tags, row.who)) or matches(tags, row.unless):
            continue
        if not suits_weapon(row, item, melee):
            continue
        if not (row.chosen_weapon and chosen):
            found.append(row)
        elif item and item.id == chosen:
            # His record names the weapon, so the player need not be asked.
            found.append(row.model_copy(update={"condition": None}))
    return found


def arm(item: Item | None, attack: Attack, rows: list[DiceModifier], index: FactionIndex) -> Arm:
    def change(row: DiceModifier) -> Change:
        return Change(row.effect, row.amount, str(index.rules[row.rule].name) if row.rule else "")

    own = [row for row in rows if row.effect not in NO_ROLL_OF_HIS]
    return Arm(
        item,
        attack.given(*(change(row) for row in own if not row.condition)),
        tuple((str(row.condition), change(row)) for row in own if row.condition),
        tuple(index.rules[row.rule] for row in rows if row.rule and row.effect == "reminder"),
    )


def ranged_arms(man: Trooper, index: FactionIndex) -> Iterator[Arm]:
    carried = [held.item for held in man.kit.gear]
    items = {one.id: one for item in carried for one in (index.items.get(item.fires_as), item) if one}
    for item in items.values():
        # A mine has a template, but is neither fired nor thrown.
        if not (item.range or item.shots == "cone" or whole(item.shots)):
            continue
        rows = modifiers(man, index, "throw", item)
        deed: Deed = "throw" if any(row.effect == "blast" for row in rows) else "shoot"
        strength = known[0] if len(known := strengths(item)) == 1 else None
        dice = min(whole(item.shots) or 1, MOST_DICE) if deed == "shoot" else 1
        attack = Attack(index.catalogue.wound_chart, deed, profile_of(man).shoot, strength, dice)
        yield arm(item, attack, rows if deed == "throw" else modifiers(man, index, deed, item), index)


def melee_arm(man: Trooper, index: FactionIndex, item: Item | None, melee: MeleeClass) -> Arm:
    rows = modifiers(man, index, "fight", item, melee)
    profile = profile_of(man)
    own = [Change("hit", melee.fight, str(melee.name)), Change("wound", melee.wound, str(melee.name))]
    if any(row.effect == "no-penalty" for row in rows):
        own = [change for change in own if change.amount > 0]
    changes = tuple(change for change in own if change.amount)
    dice = min(profile.attacks, MOST_DICE)
    attack = Attack(index.catalogue.wound_chart, "fight", profile.fight, profile.strength, dice, changes)
    return arm(item, attack, rows, index)


def melee_arms(man: Trooper, index: FactionIndex) -> list[Arm]:
    """The best first. Bare hands are offered only where they are as good as any weapon that he has."""
    classes = {row.id: row for row in index.catalogue.melee_classes}
    bare = min(classes.values(), key=lambda row: row.fight + row.wound)
    items = {held.item.id: held.item for held in man.kit.gear if held.item not in man.kit.unfitted}
    arms = [
        melee_arm(man, index, item, classes[item.melee])
        for item in items.values()
        if item.melee and item.melee != bare.id
    ]

    def worth(one: Arm) -> tuple[int, int]:
        return one.attack.total("hit"), one.attack.total("wound")

    hands = melee_arm(man, index, None, bare)
    if all(worth(hands) >= worth(one) for one in arms):
        arms.append(hands)
    return sorted(arms, key=worth, reverse=True)


def arms_of(man: Trooper, index: FactionIndex) -> list[Arm]:
    ranged = sorted(ranged_arms(man, index), key=lambda one: one.attack.deed == "throw")
    return ranged + melee_arms(man, index)


def skills_with(man: Trooper, index: FactionIndex, item: Item) -> list[Rule]:
    """Those of his own that change what he rolls with this weapon."""
    melee = next((row for row in index.catalogue.melee_classes if row.id == item.melee), None)
    deeds: list[Deed] = [one.attack.deed for one in ranged_arms(man, index) if one.item is item]
    rows = [row for deed in deeds for row in modifiers(man, index, deed, item)]
    rows += modifiers(man, index, "fight", item, melee) if melee else []
    names = dict.fromkeys(row.rule for row in rows if row.effect not in NO_ROLL_OF_HIS)
    return [index.rules[name] for name in names if name and name in rules_of(man)]
