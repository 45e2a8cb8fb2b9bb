"""The members of a warband as they go into a game: what each can lose or spend, and what he can look up."""

import re
from dataclasses import dataclass

from django.utils.translation import gettext as _

from rules.play.tracker import Dial, Reminder, Tracker
from rules.warband import figures
from rules.warband.catalogue import Item
from rules.warband.faction_index import FactionIndex
from rules.warband.force import Force, Trooper
from rules.warband.member_cards import Card, Line
from rules.warband.odds.arms import arms_of, skills_with

MOST_KILLS = 99
# What a man's `treated` dial reads besides 0: treated where he lies, or treated and on his feet since.
TENDED, SAVED = 1, 2


@dataclass(frozen=True, slots=True)
class Supply:
    dial: str
    name: str
    item: Item | None
    # A rule with several supplies, such as traps and decoys, hides from the enemy which one was used.
    shown_as: str


@dataclass(frozen=True, slots=True)
class Arm:
    line: Line
    # The key of its action on the odds page, if it has one.
    action: str
    note: Reminder


@dataclass(frozen=True)
class Fighter:
    card: Card
    name: str
    wounds: str
    # Set when he gets back up, since his wounds no longer show that he fell.
    revived: str
    kills: str
    treated: str
    # A medic's: the supply that holds his treatments.
    treatments: str | None
    supplies: tuple[Supply, ...]
    items: tuple[Item, ...]
    arms: tuple[Arm, ...]
    notes: tuple[Reminder, ...]
    pluck: int
    rallies: bool
    may_load: bool


def item_note(tracker: Tracker, item: Item, man: Trooper, index: FactionIndex) -> Reminder:
    """Men share a note, unless their skills make the weapon differ."""
    skills = skills_with(man, index, item)
    weapon = figures.weapon(item, index, [skill.id for skill in skills])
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
    return tracker.note(
        f"{item.name} ({', '.join(str(skill.name) for skill in skills)})" if skills else str(item.name),
        *([str(item.note)] if item.note else []),
        *rules,
        figures=shown,
        page=("warband", "weapons", item.id),
    )


def inches(arm: Arm) -> int:
    distance, mark, _strength = arm.line.profile.partition("”")
    return max(map(int, re.findall(r"[0-9]+", distance)), default=0) if mark else 0


def arms(force: Force, card: Card, items: dict[str, Item], notes: dict[str, Reminder]) -> tuple[Arm, ...]:
    """His weapons, the longest range first, since a narrow row cuts off the last."""
    trooper = force.trooper(card.id)
    rolled = reversed(arms_of(trooper, force.index) if trooper else [])
    actions = {one.item.id: f"{one.attack.deed}-{one.item.id}" for one in rolled if one.item}
    found = (
        Arm(line, actions.get(item.id, ""), notes[line.name])
        for line in card.outfit.gear
        if (item := items.get(line.name)) and (item.shots or item.melee)
    )
    return tuple(sorted(found, key=inches, reverse=True))


def enlist(tracker: Tracker, force: Force, card: Card) -> Fighter:
    """Adds his dials and his notes to the tracker."""
    index, outfit, prefix = force.index, card.outfit, f"m{card.number}"
    trooper = force.trooper(card.id)
    items = {str(held.item.name): held.item for held in trooper.kit.gear} if trooper else {}
    rules = [index.rules[summary.id] for summary in outfit.rules if summary.id in index.rules]
    merged = {str(use.name): " / ".join(str(other.name) for other in rule.uses) for rule in rules for use in rule.uses}

    wounds = next((track.count for track in outfit.tracks if track.name == _("Wounds")), 1)
    tracker.dials |= {f"{prefix}.wounds": Dial(wounds, wounds), f"{prefix}.revived": Dial(1)}
    tracker.dials |= {f"{prefix}.kills": Dial(MOST_KILLS), f"{prefix}.treated": Dial(SAVED)}
    supplies = []
    for position, track in enumerate(track for track in outfit.tracks if track.name != _("Wounds")):
        tracker.dials[dial := f"{prefix}.s{position}"] = Dial(track.count, track.count)
        supplies.append(Supply(dial, track.name, items.get(track.name), merged.get(track.name, track.name)))

    gear_notes = {name: item_note(tracker, item, trooper, index) for name, item in items.items() if trooper}
    notes = list(gear_notes.values())
    for summary in outfit.rules:
        place = (index.faction.id, "") if summary.id == index.faction.leader_rule else ("skills", summary.id)
        notes.append(tracker.note(summary.name, summary.text, page=("warband", *place)))
    pluck = next((stat.value for stat in outfit.stats if stat.name == _("Pluck")), "")
    ranks = (rank for rank in index.catalogue.ranks if trooper and rank.id == trooper.kit.post.profile.rank)
    first_aid = {row.rule for row in index.catalogue.callings if row.role == "medic"}
    cures = {str(use.name) for rule in rules if rule.id in first_aid for use in rule.uses}
    return Fighter(
        card=card,
        name=card.name or _("%(profile)s #%(number)s") % {"profile": outfit.profile, "number": card.number},
        wounds=f"{prefix}.wounds",
        revived=f"{prefix}.revived",
        kills=f"{prefix}.kills",
        treated=f"{prefix}.treated",
        treatments=next((supply.dial for supply in supplies if supply.name in cures), None),
        supplies=tuple(supplies),
        items=tuple(items.values()),
        arms=arms(force, card, items, gear_notes),
        notes=tuple(dict.fromkeys(notes)),
        pluck=int(pluck) if pluck.isdecimal() else 0,
        rallies=any(rule.rallies for rule in rules),
        may_load=any(rank.may_load for rank in ranks) and not any("burden" in i.all_tags for i in items.values()),
    )
