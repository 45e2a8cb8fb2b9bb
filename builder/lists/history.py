"""A list's revisions, in plain words."""

from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _

from builder.lists.belongings import made_here
from builder.lists.reading import drift_between, read_as_of
from builder.models import Revision, Roster
from rules.changes import changes
from rules.document import NotAList

PAGE = 20


@dataclass(frozen=True)
class Moment:
    number: int
    when: datetime
    lines: list[str]
    # Empty if the revision is damaged.
    points: str = ""
    verdict: str = ""


def moment(revision: Revision, previous: Revision | None) -> Moment:
    try:
        now = read_as_of(revision, revision.catalogue_id)
    except NotAList:
        return Moment(revision.number, revision.created, [_("This revision cannot be read.")])
    try:
        if previous is None:
            lines = [_("Created")]
        else:
            before = read_as_of(previous, revision.catalogue_id)
            lines = changes(before.sheet, now.sheet) or [_("Details changed")]
            if previous.catalogue_id != revision.catalogue_id:
                update = drift_between(read_as_of(previous, previous.catalogue_id), before)
                lines = [_("Catalogue update: %(change)s") % {"change": line} for line in update] + lines
    except NotAList:
        lines = [_("Repaired")]
    return Moment(revision.number, revision.created, lines, now.sheet.heading.points, now.sheet.heading.verdict)


def timeline(roster: Roster, newest: int) -> list[Moment]:
    """One page, back from a revision's number."""
    revisions = list(made_here(roster).filter(number__lte=newest)[: PAGE + 1])
    return [
        moment(revision, previous) for revision, previous in zip(revisions[:PAGE], [*revisions[1:], None], strict=False)
    ]
