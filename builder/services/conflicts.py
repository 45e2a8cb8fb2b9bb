"""Whether an edit made on an old revision can still be applied: yes, if nobody else has changed what it changes.

A page goes on taking taps while earlier ones wait for the network. Such taps form a *run*: each was made with the
earlier ones in view, so they are never in conflict. Their keys are `<run>-<place>`, where the place only grows.
"""

import re
from itertools import groupby

from builder.models import Roster
from builder.reading import recently_read
from builder.services.belongings import SYNC
from rules.document import Document

RUN_KEY = re.compile(r"(?P<run>[0-9a-f]{32})-(?P<place>[0-9]{1,16})")

Parts = set[tuple[str, ...]]


def changed_parts(before: Document, after: Document) -> Parts:
    """Return which of the list's fields and entries differ, and whether their order does.

    Adding an entry changes none of these.
    """
    old, new = before.model_dump(), after.model_dump()
    old_entries = {entry["id"]: entry for entry in old.pop(before.ENTRIES)}
    new_entries = {entry["id"]: entry for entry in new.pop(after.ENTRIES)}
    changed: Parts = {("field", name) for name in old if old[name] != new.get(name)}
    changed |= {("entry", name) for name, entry in old_entries.items() if entry != new_entries.get(name)}
    if [name for name in old_entries if name in new_entries] != [name for name in new_entries if name in old_entries]:
        changed.add(("order",))
    return changed


class ChangesSince:
    """The revisions that came after `base`, told apart into those of the run that `key` is in, and the others."""

    def __init__(self, roster: Roster, base: int, key: str | None) -> None:
        self.roster, self.base = roster, base
        self.later: dict[int, str] = {}
        if base != roster.latest.number:
            rows = roster.revisions.filter(number__gt=base).order_by("number").values_list("number", "key")
            self.later = {number: stored or "" for number, stored in rows}
        # The place of each of the run's revisions, by its number.
        self.own: dict[int, int] = {}
        self.place = 0
        if mine := RUN_KEY.fullmatch(key or ""):
            self.place = int(mine["place"])
            for number, stored in self.later.items():
                if (theirs := RUN_KEY.fullmatch(stored)) and theirs["run"] == mine["run"]:
                    self.own[number] = int(theirs["place"])

    @property
    def is_overtaken(self) -> bool:
        """Whether a later tap of the run is stored. This one is then a stalled copy, which was answered long ago."""
        return any(place > self.place for place in self.own.values())

    @property
    def by_others(self) -> bool:
        """Whether a player has changed the list outside the run. Sync revisions do not count."""
        if self.base > self.roster.latest.number:
            return True
        return any(number not in self.own and not key.startswith(SYNC) for number, key in self.later.items())

    @property
    def last_seen(self) -> int:
        """The number of the revision that is nearest to what the player saw."""
        return max(self.own, default=self.base)

    def document_at(self, number: int) -> Document:
        return recently_read(self.roster.revisions.get(number=number).document)

    def parts_changed_by_others(self) -> Parts:
        changed: Parts = set()
        previous = self.base
        for is_own, numbers in groupby(self.later, lambda number: number in self.own):
            last = max(numbers)
            if not is_own:
                changed |= changed_parts(self.document_at(previous), self.document_at(last))
            previous = last
        return changed
