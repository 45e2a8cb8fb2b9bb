"""From a document's text to a revision's row."""

from typing import Any

from builder.models import PackSet, Revision, Roster
from builder.models.pack_sets import digest_of, split_packs
from builder.web import rate_limits


def add_revision(roster: Roster, text: str, **fields: Any) -> Revision:
    """Makes the next revision of a locked roster. Packs that the list has held before are not stored again."""
    rest, packs = split_packs(text)
    digest, head = digest_of(packs) if packs else None, roster.head
    if digest and not roster.pack_sets.filter(digest=digest).exists():
        rate_limits.create_counted(PackSet(roster=roster, digest=digest, text=packs))
    revision = rate_limits.create_counted(
        Revision(roster=roster, number=head.number + 1 if head else 1, document=rest, packs=digest, **fields)
    )
    rate_limits.EDITS.spend()
    return revision
