"""Stats and weapon profiles as they are printed."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import lru_cache

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from rules.common.text import signed
from rules.warband.catalogue import Item, MeleeClass, Profile, WarbandCatalogue
from rules.warband.faction_index import FactionIndex

NOTHING = "–"


@dataclass(frozen=True, slots=True)
class Stat:
    short: str
    name: str
    value: str = ""
    changed: bool = False


def stat_names() -> list[tuple[str, str]]:
    """List each stat's short and full name, in the order of a profile."""
    return [
        (pgettext("short for Move", "M"), _("Move")),
        (pgettext("short for Shoot", "Sh"), _("Shoot")),
        (pgettext("short for Fight", "Fi"), _("Fight")),
        (pgettext("short for Strength", "S"), _("Strength")),
        (pgettext("short for Grit", "G"), _("Grit")),
        (pgettext("short for Attacks", "A"), _("Attacks")),
        (pgettext("short for Wounds", "W"), _("Wounds")),
        (pgettext("short for Pluck", "P"), _("Pluck")),
        (pgettext("short for Fame", "Fa"), _("Fame")),
        (pgettext("short for Fortune", "Fo"), _("Fortune")),
    ]


def apply_stat_changes(profile: Profile, changes: Iterable[tuple[str, int]]) -> Profile:
    """Return the profile with these changes added to its stats. No stat goes below 0."""
    figures = {stat: max((getattr(profile, stat) or 0) + by, 0) for stat, by in changes}
    return profile.model_copy(update=figures) if figures else profile


def format_stats(base: Profile, gear: Iterable[Item] = (), changes: Iterable[tuple[str, int]] = ()) -> tuple[Stat, ...]:
    """Write a profile's stats as they are printed, marking those that gear or a campaign has changed."""
    profile = apply_stat_changes(base, changes)
    worn = {item.id: item for item in gear}.values()
    move = sum(item.move_change for item in worn)
    grit = sum(item.grit_change for item in worn)
    values: list[tuple[object, int]] = [
        (f"{profile.move + move}”", move or profile.move != base.move),
        (f"{profile.shoot}+", profile.shoot != base.shoot),
        (f"{profile.fight}+", profile.fight != base.fight),
        (profile.strength, profile.strength != base.strength),
        (profile.grit + grit, grit or profile.grit != base.grit),
        *(
            (getattr(profile, stat), getattr(profile, stat) != getattr(base, stat))
            for stat in ("attacks", "wounds", "pluck", "fame", "fortune")
        ),
    ]
    return tuple(
        Stat(short, name, NOTHING if value is None else str(value), bool(change))
        for (short, name), (value, change) in zip(stat_names(), values, strict=True)
    )


@lru_cache(256)
def format_key_stats(profile: Profile, language: str) -> str:
    """Write a profile's stats from Shoot to Pluck on one line. `language` only keys the cache."""
    return " ".join(f"{stat.short}{stat.value}" for stat in format_stats(profile)[1:-2])


@dataclass(frozen=True, slots=True)
class Weapon:
    name: str
    move: str
    range: str
    strength: str
    shots: str
    melee: str
    rules: str

    @property
    def line(self) -> str:
        """Its figures in columns, for the fixed-width font of a print."""
        return f"{self.range:<15}{self.strength:<7}{self.shots:<16}{self.move:<8}{self.melee}"


def in_inches(distance: str) -> str:
    """Add the inch mark to a distance, unless it ends in a word or another unit, as a pack's may."""
    return f"{distance}”" if distance[-1:].isnumeric() else distance


def format_range(item: Item, thrower_strength: int | None = None) -> str:
    """Write a weapon's range. That of a thrown weapon is twice the thrower's Strength."""
    if item.range == "thrown":
        return _("Strength × 2") if thrower_strength is None else f"{thrower_strength * 2}”"
    return in_inches(item.range)


def format_shots(item: Item) -> str:
    """Write a weapon's number of shots, or the name of its template."""
    templates = {"cone": _("8” cone"), "small": _("small template"), "large": _("large template")}
    return templates.get(item.shots, item.shots)


def format_melee_modifiers(melee: MeleeClass, catalogue: WarbandCatalogue, skills: Collection[str] = ()) -> str:
    """Write the modifiers to win a fight and to wound, for a man who has these skills."""
    spared = any(row.melee == melee.id for row in catalogue.modifiers_of(skills, "fight", "no-penalty"))
    return " / ".join(signed(max(change, 0) if spared else change) for change in (melee.fight, melee.wound))


def describe_weapon(item: Item, index: FactionIndex, skills: Collection[str] = ()) -> Weapon:
    """Write out all of a weapon's figures, for a man who has these skills."""
    melee = next((row for row in index.catalogue.melee_classes if row.id == item.melee), None)
    moves = {"none": pgettext("movement lost", "none"), "half": "½", "all": pgettext("movement lost", "all")}
    return Weapon(
        name=str(item.name),
        move=moves.get(item.move, NOTHING),
        range=format_range(item) or NOTHING,
        strength=item.strength or NOTHING,
        shots=format_shots(item) or NOTHING,
        melee=format_melee_modifiers(melee, index.catalogue, skills) if melee else NOTHING,
        rules=", ".join(str(index.rules[rule].name) for rule in item.rules),
    )


def abbreviate_weapon(item: Item, thrower_strength: int | None) -> str:
    """Write a weapon's range and Strength in a few characters, as in 30” S4."""
    strength = pgettext("short for Strength", "S") + item.strength if item.strength else ""
    return " ".join(filter(None, (format_range(item, thrower_strength), strength)))


def summarise_item(item: Item, thrower_strength: int | None, index: FactionIndex) -> str:
    """Sum up an item for a player who is choosing: its figures, when it can fire and what else it does."""
    if not (item.shots or item.melee):
        return str(item.note or "")
    facts = [abbreviate_weapon(item, thrower_strength)]
    if not item.shots.isdecimal():
        facts.append(format_shots(item))
    elif item.shots != "1":
        facts.append(_("%(count)s shots") % {"count": item.shots})
    moves = {"none": _("fires on the move"), "half": _("fires after half a move"), "all": _("must stand still to fire")}
    words = [moves[item.move]] if item.move and item.range != "thrown" else []
    words += [str(brief) for rule in item.rules if (brief := index.rules[rule].brief)]
    if not item.shots:
        melee = next(row for row in index.catalogue.melee_classes if row.id == item.melee)
        words.append(
            _("%(change)s to wound in a fight") % {"change": signed(melee.wound)}
            if melee.wound
            else _("no penalty in a fight")
        )
    if item.kind == "single-use" and item.uses:
        words.append(ngettext("serves once", "serves %(count)s times", item.uses) % {"count": item.uses})
    if item.upkeep:
        words.append(_("upkeep %(points)s") % {"points": item.upkeep})
    return " · ".join(filter(None, [*facts, *words]))


def losses_to_flee(size: int) -> int:
    """Return the losses at which a band of this size must test to flee: half, rounded up."""
    return (size + 1) // 2
