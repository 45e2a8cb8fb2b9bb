"""A stored revision, read against today's catalogue."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from django.conf import settings
from django.utils.functional import cached_property
from django.utils.translation import get_language

from builder.models import Link, Revision, Roster
from builder.pdf.printing import Printable, roster
from rules import store
from rules.catalogue import Catalogue
from rules.common.caches import sized_cache
from rules.differences.changes import drift
from rules.document import MAX_BYTES, Document, NotAList
from rules.findings import Result
from rules.game import AnyGame
from rules.games import game_of, read_stored
from rules.sheet import Sheet


@dataclass(frozen=True)
class Reading:
    """A document with the catalogue that it is read against. It gives the verdict and the sheet."""

    document: Document
    # The catalogue to read it against, if not today's.
    base: Catalogue | None = None
    # A frozen link's record, by language. Its verdict stands, whatever today's validators would say.
    record: Mapping[str, Any] | None = None
    # Set by `public`.
    hides_shortages: bool = False

    @property
    def public(self) -> "Reading":
        """The list as anyone but its editors may see it: with no miniatures or boxes, and no word of a shortage.

        A shortage is only ever a warning, so the list is as legal as it is for its editors.
        """
        return replace(self, document=self.document.without_belongings(), hides_shortages=True)

    @property
    def game(self) -> AnyGame:
        return game_of(self.document)

    @cached_property
    def catalogue(self) -> Catalogue:
        catalogue: Catalogue = self.game.catalogue_for(self.document, self.base or store.current(self.game))
        return catalogue

    @cached_property
    def result(self) -> Result:
        result = self.game.check(self.document, self.catalogue)
        if self.record is not None:
            result = result.as_recorded(self.record[get_language()]["result"])
        return result.without(self.game.shortages) if self.hides_shortages else result

    @cached_property
    def sheet(self) -> Sheet:
        document = self.document if settings.PHOTOS else self.document.keeping_photos(())
        if self.record is None and not self.hides_shortages:
            return self.game.sheet(document, self.catalogue)
        return self.game.sheet(document, self.catalogue, self.result)

    @property
    def printable(self) -> Printable:
        return roster(self.game, self.sheet)


# One request reads the same text several times, and the next edit reads it again.
recently_read = sized_cache(MAX_BYTES, lambda _document, text: len(text))(read_stored)


def read_if_sound(revision: Revision) -> Document | None:
    """The revision's document, or None if it is damaged."""
    try:
        return recently_read(revision.document)
    except NotAList:
        return None


def last_sound_revision(roster: Roster) -> tuple[Revision, Document] | None:
    """The list's latest revision that is not damaged, with its document."""
    for revision in roster.revisions.order_by("-number").iterator(chunk_size=20):
        if document := read_if_sound(revision):
            return revision, document
    return None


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


def shown(link: Link, *, to_editor: bool = False) -> Reading:
    """Return what a link shows. Only the list's editors get its miniatures or boxes, and their shortages."""
    if link.catalogue_id is None:
        reading = read(link.shows)
    else:
        reading = replace(read_as_of(link.shows, link.catalogue_id), record=link.record)
    return reading if to_editor else reading.public


def read_as_of(revision: Revision, digest: str) -> Reading:
    """Read a revision under the catalogue that has this digest."""
    document = recently_read(revision.document)
    return Reading(document, store.at_version(game_of(document), digest))


def catalogue_changes_between(then: Reading, now: Reading) -> list[str]:
    """Word the differences between one list under two catalogues."""
    return drift(then.sheet, now.sheet, then.game.figures(then.sheet), now.game.figures(now.sheet))


def catalogue_changes_since(revision: Revision, now: Reading) -> list[str]:
    """Word what catalogue updates have done to a list since it was last changed."""
    if revision.catalogue_id == store.current(now.game).digest:
        return []
    return catalogue_changes_between(read_as_of(revision, revision.catalogue_id), now)
