"""The members of a warband as they go into a game: what each can lose or spend, and what he can look up."""

import re
from dataclasses import dataclass

from django.utils.translation import gettext as _

from rules.play.tracker import Dial, Reminder, Tracker
from rules.warband import figures
from rules.warband.catalogue import Item
from rules.warband.faction_index import FactionIndex
from rules.warband.force import Fighter, Force
from rules.warband.member_cards import Card, PricedItem
from rules.warband.odds.arms import list_attack_options, list_skills_for_weapon

MOST_KILLS = 99
# What a man's `treated` dial reads besides 0: treated where he lies, or treated and on his feet since.
TENDED, SAVED = 1, 2


@dataclass(frozen=True, slots=True)
class Supply:
    """Something that a man can spend in a game, such as Fame or a grenade."""

    dial: str
    name: str
    item: Item | None
    # A rule with several supplies, such as traps and decoys, hides from the enemy which one was used.
    shown_as: str


@dataclass(frozen=True, slots=True)
class ShownWeapon:
    """A weapon on a man's row of the board."""

    line: PricedItem
    # The key of its action on the odds page, if it has one.
    action: str
    note: Reminder


@dataclass(frozen=True)
class TrackedFighter:
    """A member in a game, with the names of his dials."""

    card: Card
    name: str
    wounds: str
    # This dial is set when he gets back up, since his wounds no longer show that he fell.
    revived: str
    kills: str
    treated: str
    # For a medic, this is the dial of the supply that holds his treatments.
    treatments: str | None
    supplies: tuple[Supply, ...]
    items: tuple[Item, ...]
    arms: tuple[ShownWeapon, ...]
    notes: tuple[Reminder, ...]
    pluck: int
    rallies: bool
    may_load: bool


def add_item_note(tracker: Tracker, item: Item, man: Fighter, index: FactionIndex) -> Reminder:
    """Add an item's figures and rules to the tracker's notes. Men share one, unless their skills change the weapon."""
    skills = list_skills_for_weapon(man, index, item)
    weapon = figures.describe_weapon(item, index, [skill.id for skill in skills])
    profile = (
        (_("Range"), weapon.range),
        (_("Strength"), weapon.strength),
        (_("Shots"), weapon.shots),
        (_("Move lost"), weapon.move),
        (_("Melee: hit / wound"), weapon.melee),
    )
    applying = (*(index.rules[rule] for rule in item.rules), *skills)
    rules = (_("%(who)s: %(gear)s") % {"who": rule.name, "gear": rule.text} for rule in applying)
    shown = tuple(pair for pair in profile if pair[1] != figures.NOTHING)
    return tracker.add_note(
        f"{item.name} ({', '.join(str(skill.name) for skill in skills)})" if skills else str(item.name),
        *([str(item.note)] if item.note else []),
        *rules,
        figures=shown,
        page=("warband", "weapons", item.id),
    )


def read_range(arm: ShownWeapon) -> int:
    """Read a weapon's longest range in inches from its printed profile, or 0 if it has none."""
    distance, mark, _strength = arm.line.profile.partition("”")
    return max(map(int, re.findall(r"[0-9]+", distance)), default=0) if mark else 0


def list_weapons(
    force: Force, card: Card, items: dict[str, Item], notes: dict[str, Reminder]
) -> tuple[ShownWeapon, ...]:
    """List a man's weapons, the longest range first, since a narrow row cuts off the last."""
    fighter = force.find_fighter(card.id)
    rolled = reversed(list_attack_options(fighter, force.index) if fighter else [])
    actions = {one.item.id: f"{one.attack.deed}-{one.item.id}" for one in rolled if one.item}
    found = (
        ShownWeapon(line, actions.get(item.id, ""), notes[line.name])
        for line in card.outfit.gear
        if (item := items.get(line.name)) and (item.shots or item.melee)
    )
    return tuple(sorted(found, key=read_range, reverse=True))


def add_fighter(tracker: Tracker, force: Force, card: Card) -> TrackedFighter:
    """Add a member's dials and notes to the tracker, and return him ready to be tracked."""
    index, outfit, prefix = force.index, card.outfit, f"m{card.number}"
    fighter = force.find_fighter(card.id)
    items = {str(held.item.name): held.item for held in fighter.kit.gear} if fighter else {}
    rules = [index.rules[summary.id] for summary in outfit.rules if summary.id in index.rules]
    merged = {str(use.name): " / ".join(str(other.name) for other in rule.uses) for rule in rules for use in rule.uses}

    wounds = next((track.count for track in outfit.tracks if track.name == _("Wounds")), 1)
    tracker.dials |= {f"{prefix}.wounds": Dial(wounds, wounds), f"{prefix}.revived": Dial(1)}
    tracker.dials |= {f"{prefix}.kills": Dial(MOST_KILLS), f"{prefix}.treated": Dial(SAVED)}
    supplies = []
    for position, track in enumerate(track for track in outfit.tracks if track.name != _("Wounds")):
        tracker.dials[dial := f"{prefix}.s{position}"] = Dial(track.count, track.count)
        supplies.append(Supply(dial, track.name, items.get(track.name), merged.get(track.name, track.name)))

    gear_notes = {name: add_item_note(tracker, item, fighter, index) for name, item in items.items() if fighter}
    notes = list(gear_notes.values())
    for summary in outfit.rules:
        place = (index.faction.id, "") if summary.id == index.faction.leader_rule else ("skills", summary.id)
        notes.append(tracker.add_note(summary.name, summary.text, page=("warband", *place)))
    pluck = next((stat.value for stat in outfit.stats if stat.name == _("Pluck")), "")
    ranks = (rank for rank in index.catalogue.ranks if fighter and rank.id == fighter.kit.faction_profile.profile.rank)
    first_aid = {row.rule for row in index.catalogue.callings if row.role == "medic"}
    cures = {str(use.name) for rule in rules if rule.id in first_aid for use in rule.uses}
    return TrackedFighter(
        card=card,
        name=card.name or _("%(profile)s #%(number)s") % {"profile": outfit.profile, "number": card.number},
        wounds=f"{prefix}.wounds",
        revived=f"{prefix}.revived",
        kills=f"{prefix}.kills",
        treated=f"{prefix}.treated",
        treatments=next((supply.dial for supply in supplies if supply.name in cures), None),
        supplies=tuple(supplies),
        items=tuple(items.values()),
        arms=list_weapons(force, card, items, gear_notes),
        notes=tuple(dict.fromkeys(notes)),
        pluck=int(pluck) if pluck.isdecimal() else 0,
        rallies=any(rule.rallies for rule in rules),
        may_load=any(rank.may_load for rank in ranks) and not any("burden" in i.all_tags for i in items.values()),
    )
