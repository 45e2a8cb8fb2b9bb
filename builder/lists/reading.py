"""A stored revision, read against today's catalogue."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from django.utils.functional import cached_property
from django.utils.translation import get_language

from builder.lists.records import verdict_in
from builder.models import Link, Revision
from builder.pdf.printing import Printable, roster
from rules import store
from rules.caches import sized_cache
from rules.catalogue import Catalogue
from rules.changes import drift
from rules.document import MAX_BYTES, Document
from rules.game import AnyGame
from rules.games import game_of, read_stored
from rules.sheet import Sheet


@dataclass(frozen=True)
class Reading:
    document: Document
    # The catalogue to read it against, if not today's.
    base: Catalogue | None = None
    # A frozen link's record, by language. Its verdict stands, whatever today's validators would say.
    record: Mapping[str, Any] | None = None

    @property
    def game(self) -> AnyGame:
        return game_of(self.document)

    @cached_property
    def catalogue(self) -> Catalogue:
        catalogue: Catalogue = self.game.catalogue_for(self.document, self.base or store.current(self.game))
        return catalogue

    @cached_property
    def sheet(self) -> Sheet:
        if self.record is None:
            return self.game.sheet(self.document, self.catalogue)
        verdict = self.game.check(self.document, self.catalogue).as_recorded(verdict_in(self.record[get_language()]))
        return self.game.sheet(self.document, self.catalogue, verdict)

    @property
    def printable(self) -> Printable:
        return roster(self.game, self.sheet)


# One request reads the same text several times, and the next edit reads it again.
recently_read = sized_cache(MAX_BYTES, lambda _document, text: len(text))(read_stored)


def read(revision: Revision) -> Reading:
    """The revision under today's catalogue. Raises NotAList if it is damaged."""
    now = Reading(recently_read(revision.document))
    campaigning = now.game.campaigning
    if campaigning and campaigning.battles(now.document) is not None:
        # New prices change what a band is worth, but not the cash that it has.
        then = read_as_of(revision, revision.catalogue_id)
        if then.catalogue != now.catalogue:
            return Reading(
                campaigning.funded(now.document, now.catalogue, campaigning.treasury(then.document, then.catalogue))
            )
    return now


def shown(link: Link) -> Reading:
    """What a read-only link shows."""
    if link.catalogue_id is None:
        return read(link.shows)
    return replace(read_as_of(link.shows, link.catalogue_id), record=link.record)


def read_as_of(revision: Revision, digest: str) -> Reading:
    document = recently_read(revision.document)
    return Reading(document, store.at_version(game_of(document), digest))


def drift_between(then: Reading, now: Reading) -> list[str]:
    return drift(then.sheet, now.sheet, then.game.figures(then.sheet), now.game.figures(now.sheet))


def drift_since(revision: Revision, now: Reading) -> list[str]:
    """What catalogue updates have done to a list since it was last changed."""
    if revision.catalogue_id == store.current(now.game).digest:
        return []
    return drift_between(read_as_of(revision, revision.catalogue_id), now)
