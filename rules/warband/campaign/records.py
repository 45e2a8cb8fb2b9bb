"""A member's record, in words."""

from collections import Counter
from typing import get_args

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.common.text import signed, unnamed
from rules.warband import figures
from rules.warband.campaign.edits import RecordPart
from rules.warband.catalogue import Profile, WarbandCatalogue
from rules.warband.document import Member, Record, Stat
from rules.warband.kit import Kit

# The stats that are a roll to reach, and so get better as they get lower.
ROLLS: tuple[Stat, ...] = ("shoot", "fight")
MOST_CHANGE = 9


def stat_labels() -> dict[Stat, str]:
    """Map each stat to its name in the active language."""
    return {stat: name for stat, (_short, name) in zip(get_args(Stat), figures.stat_names(), strict=True)}


def improvement_step(stat: Stat) -> int:
    """Return what improving a stat adds to its figure: −1 for a roll to reach, and 1 for the others."""
    return -1 if stat in ROLLS else 1


def stat_after_change(profile: Profile, stat: Stat, change: int) -> int:
    """Return a profile's stat with a change added, and never less than 0."""
    return max((getattr(profile, stat) or 0) + change, 0)


def may_change(record: Record, profile: Profile, stat: Stat, by: int) -> bool:
    """Tell whether a stat can change by this much more and stay within its bounds."""
    change = record.changes.get(stat, 0) + by
    figure = (getattr(profile, stat) or 0) + change
    lowest = 1 if stat in (*ROLLS, "wounds") else 0
    return abs(change) <= MOST_CHANGE and figure >= lowest


def add_stat_change(record: Record, stat: Stat, by: int) -> dict[Stat, int]:
    """Return a record's stat changes with one more added."""
    changes = record.changes | {stat: record.changes.get(stat, 0) + by}
    return {name: change for name, change in changes.items() if change}


def describe_stat_change(profile: Profile | None, stat: Stat, was: int, now: int) -> str:
    """Describe a stat's going from one change to another, as in "Shoot 5+ → 4+"."""
    if profile is None:
        return f"{stat_labels()[stat]} {signed(now - was)}"
    unit = "+" if stat in ROLLS else "”" if stat == "move" else ""
    old = stat_after_change(profile, stat, was)
    new = stat_after_change(profile, stat, now)
    return f"{stat_labels()[stat]} {old}{unit} → {new}{unit}"


def injury_name(roll: int, catalogue: WarbandCatalogue) -> str:
    """Name the injury that a D66 roll gives a hero."""
    rows = (row for row in catalogue.roll_results if row.table == "hero" and row.least <= roll <= row.most)
    return next((str(row.name) for row in rows), str(roll))


def skill_name(skill: str, record: Record, catalogue: WarbandCatalogue) -> str:
    """Name a skill, with the weapon that the record has chosen for it, if any."""
    name = str(next((rule.name for rule in catalogue.rules if rule.id == skill), None) or unnamed(skill))
    weapon = next((item for item in catalogue.items if item.id == record.skill_weapon), None)
    return f"{name} ({weapon.name})" if weapon and catalogue.takes_a_weapon(skill) else name


def describe_skill(skill: str, record: Record, kit: Kit, catalogue: WarbandCatalogue) -> str:
    """Name a skill, with the member's figure that it changes, if any."""
    name = skill_name(skill, record, catalogue)
    for more in catalogue.modifiers_of([skill], "fight", "dice"):
        attacks = (
            stat_after_change(kit.faction_profile.profile, "attacks", record.changes.get("attacks", 0)) + more.amount
        )
        when = str(more.condition or "").lower()
        return (_("%(skill)s: Attacks %(count)s %(when)s") % {"skill": name, "count": attacks, "when": when}).strip()
    spared = {row.melee for row in catalogue.modifiers_of([skill], "fight", "no-penalty")}
    for melee in (row for row in catalogue.melee_classes if row.id in spared):
        values = {
            "skill": name,
            "weapon": str(melee.name).lower(),
            "was": figures.format_melee_modifiers(melee, catalogue),
        }
        return _("%(skill)s: melee %(was)s → %(now)s (%(weapon)s)") % (
            values | {"now": figures.format_melee_modifiers(melee, catalogue, [skill])}
        )
    return name


def list_removable_lines(
    record: Record, kit: Kit | None, catalogue: WarbandCatalogue
) -> list[tuple[RecordPart, str, str]]:
    """List the lines that can be taken off a record, each as its part, its key and its words."""
    profile = kit.faction_profile.profile if kit else None
    return [
        *(("injuries", str(roll), injury_name(roll, catalogue)) for roll in record.injuries),
        *(("changes", stat, describe_stat_change(profile, stat, 0, by)) for stat, by in record.changes.items() if by),
        *(
            (
                "skills",
                skill,
                describe_skill(skill, record, kit, catalogue) if kit else skill_name(skill, record, catalogue),
            )
            for skill in record.skills
        ),
        *(("learned", text, text) for text in record.learned),
    ]


def describe_record(record: Record, kit: Kit | None, catalogue: WarbandCatalogue) -> tuple[str, ...]:
    """Describe a member's record for his card, one fact a line."""
    if not record.model_fields_set:
        return ()
    statuses = {"no-radio": _("No working radio"), "awaiting-transfer": _("Awaiting a transfer")}
    misses = ngettext("Misses %(count)s game", "Misses %(count)s games", record.misses)
    lines = (
        record.experience and _("Experience %(points)s") % {"points": record.experience},
        record.promoted and _("Promoted to hero"),
        *(text for _part, _key, text in list_removable_lines(record, kit, catalogue)),
        statuses.get(record.status),
        record.misses and misses % {"count": record.misses},
    )
    return tuple(line for line in lines if isinstance(line, str))


def describe_record_changes(before: Member, after: Member, profile: Profile, catalogue: WarbandCatalogue) -> list[str]:
    """Describe what has changed in a member's record, for the diary."""

    def named(record: Record) -> Counter[str]:
        """Count a record's injuries, skills, notes and promotion, by their words."""
        injuries = (injury_name(roll, catalogue) for roll in record.injuries)
        skills = (skill_name(skill, record, catalogue) for skill in record.skills)
        return Counter([*injuries, *skills, *record.learned, *[_("Promoted to hero")] * record.promoted])

    old, new = before.record, after.record
    stats = ((stat, old.changes.get(stat, 0), new.changes.get(stat, 0)) for stat in get_args(Stat))
    counts = ((_("Experience"), old.experience, new.experience), (_("Games to miss"), old.misses, new.misses))
    return [
        *(_("“%(line)s” struck off") % {"line": line} for line in (named(old) - named(new)).elements()),
        *(named(new) - named(old)).elements(),
        *(describe_stat_change(profile, stat, was, now) for stat, was, now in stats if was != now),
        *(f"{label} {was} → {now}" for label, was, now in counts if was != now),
    ]
