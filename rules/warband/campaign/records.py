"""A member's record, in words."""

from typing import get_args

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.text import signed
from rules.warband.campaign.edits import RecordPart
from rules.warband.catalogue import WarbandCatalogue
from rules.warband.document import Record, Stat
from rules.warband.figures import stat_names


def stat_labels() -> dict[str, str]:
    return {stat: name for stat, (_short, name) in zip(get_args(Stat), stat_names(), strict=True)}


def injury_name(roll: int, catalogue: WarbandCatalogue) -> str:
    rows = (row for row in catalogue.roll_results if row.table == "hero" and row.least <= roll <= row.most)
    return next((str(row.name) for row in rows), str(roll))


def marks(record: Record, catalogue: WarbandCatalogue) -> list[tuple[RecordPart, str, str]]:
    """The lines that can be taken off a record: the part that each is in, its key, and its words."""
    return [
        *(("injuries", str(roll), injury_name(roll, catalogue)) for roll in record.injuries),
        *(("changes", stat, f"{stat_labels()[stat]} {signed(by)}") for stat, by in record.changes.items() if by),
        *(("learned", text, text) for text in record.learned),
    ]


def record_lines(record: Record, catalogue: WarbandCatalogue) -> tuple[str, ...]:
    if not record.model_fields_set:
        return ()
    statuses = {"no-radio": _("No working radio"), "awaiting-transfer": _("Awaiting his transfer")}
    misses = ngettext("Misses %(count)s game", "Misses %(count)s games", record.misses)
    lines = (
        record.experience and _("Experience %(points)s") % {"points": record.experience},
        record.promoted and _("Promoted to hero"),
        *(text for _part, _key, text in marks(record, catalogue)),
        statuses.get(record.status),
        record.misses and misses % {"count": record.misses},
    )
    return tuple(line for line in lines if isinstance(line, str))
