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
    return {stat: name for stat, (_short, name) in zip(get_args(Stat), figures.stat_names(), strict=True)}


def better(stat: Stat) -> int:
    """What one step for the better adds to the figure."""
    return -1 if stat in ROLLS else 1


def figure_of(profile: Profile, stat: Stat, change: int) -> int:
    return max((getattr(profile, stat) or 0) + change, 0)


def may_change(record: Record, profile: Profile, stat: Stat, by: int) -> bool:
    change = record.changes.get(stat, 0) + by
    figure = (getattr(profile, stat) or 0) + change
    lowest = 1 if stat in (*ROLLS, "wounds") else 0
    return abs(change) <= MOST_CHANGE and figure >= lowest


def changed(record: Record, stat: Stat, by: int) -> dict[Stat, int]:
    changes = record.changes | {stat: record.changes.get(stat, 0) + by}
    return {name: change for name, change in changes.items() if change}


def shift(profile: Profile | None, stat: Stat, was: int, now: int) -> str:
    """As in "Shoot 5+ → 4+", from two changes to his profile."""
    if profile is None:
        return f"{stat_labels()[stat]} {signed(now - was)}"
    unit = "+" if stat in ROLLS else "”" if stat == "move" else ""
    return f"{stat_labels()[stat]} {figure_of(profile, stat, was)}{unit} → {figure_of(profile, stat, now)}{unit}"


def injury_name(roll: int, catalogue: WarbandCatalogue) -> str:
    rows = (row for row in catalogue.roll_results if row.table == "hero" and row.least <= roll <= row.most)
    return next((str(row.name) for row in rows), str(roll))


def skill_name(skill: str, record: Record, catalogue: WarbandCatalogue) -> str:
    name = str(next((rule.name for rule in catalogue.rules if rule.id == skill), None) or unnamed(skill))
    weapon = next((item for item in catalogue.items if item.id == record.skill_weapon), None)
    return f"{name} ({weapon.name})" if weapon and catalogue.takes_a_weapon(skill) else name


def applied(skill: str, record: Record, kit: Kit, catalogue: WarbandCatalogue) -> str:
    """A skill's name, with the figure of his that it changes."""
    name = skill_name(skill, record, catalogue)
    for more in catalogue.modifiers_of([skill], "fight", "dice"):
        attacks = figure_of(kit.post.profile, "attacks", record.changes.get("attacks", 0)) + more.amount
        when = str(more.condition or "").lower()
        return (_("%(skill)s: Attacks %(count)s %(when)s") % {"skill": name, "count": attacks, "when": when}).strip()
    spared = {row.melee for row in catalogue.modifiers_of([skill], "fight", "no-penalty")}
    for melee in (row for row in catalogue.melee_classes if row.id in spared):
        values = {"skill": name, "weapon": str(melee.name).lower(), "was": figures.melee_figures(melee, catalogue)}
        return _("%(skill)s: melee %(was)s → %(now)s (%(weapon)s)") % (
            values | {"now": figures.melee_figures(melee, catalogue, [skill])}
        )
    return name


def marks(record: Record, kit: Kit | None, catalogue: WarbandCatalogue) -> list[tuple[RecordPart, str, str]]:
    """The lines that can be taken off a record: the part that each is in, its key, and its words."""
    profile = kit.post.profile if kit else None
    return [
        *(("injuries", str(roll), injury_name(roll, catalogue)) for roll in record.injuries),
        *(("changes", stat, shift(profile, stat, 0, by)) for stat, by in record.changes.items() if by),
        *(
            ("skills", skill, applied(skill, record, kit, catalogue) if kit else skill_name(skill, record, catalogue))
            for skill in record.skills
        ),
        *(("learned", text, text) for text in record.learned),
    ]


def record_lines(record: Record, kit: Kit | None, catalogue: WarbandCatalogue) -> tuple[str, ...]:
    if not record.model_fields_set:
        return ()
    statuses = {"no-radio": _("No working radio"), "awaiting-transfer": _("Awaiting a transfer")}
    misses = ngettext("Misses %(count)s game", "Misses %(count)s games", record.misses)
    lines = (
        record.experience and _("Experience %(points)s") % {"points": record.experience},
        record.promoted and _("Promoted to hero"),
        *(text for _part, _key, text in marks(record, kit, catalogue)),
        statuses.get(record.status),
        record.misses and misses % {"count": record.misses},
    )
    return tuple(line for line in lines if isinstance(line, str))


def differences(before: Member, after: Member, profile: Profile, catalogue: WarbandCatalogue) -> list[str]:
    """What has changed in his record, for the diary."""

    def named(record: Record) -> Counter[str]:
        injuries = (injury_name(roll, catalogue) for roll in record.injuries)
        skills = (skill_name(skill, record, catalogue) for skill in record.skills)
        return Counter([*injuries, *skills, *record.learned, *[_("Promoted to hero")] * record.promoted])

    old, new = before.record, after.record
    stats = ((stat, old.changes.get(stat, 0), new.changes.get(stat, 0)) for stat in get_args(Stat))
    counts = ((_("Experience"), old.experience, new.experience), (_("Games to miss"), old.misses, new.misses))
    return [
        *(_("“%(line)s” struck off") % {"line": line} for line in (named(old) - named(new)).elements()),
        *(named(new) - named(old)).elements(),
        *(shift(profile, stat, was, now) for stat, was, now in stats if was != now),
        *(f"{label} {was} → {now}" for label, was, now in counts if was != now),
    ]
