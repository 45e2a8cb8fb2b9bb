"""A list in an archive, with its history and its ledger."""

from collections.abc import Iterator
from typing import Annotated, Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import Field

from builder.archive.layout import Digest, Invalid, Language, Moment, Number, StoredText
from builder.models import Link, Owner, Roster
from builder.models.pack_sets import digest_of, join_packs, split_packs
from builder.reading import last_sound_revision
from builder.services import ledger
from builder.services.belongings import SYNC
from builder.services.filing import LONGEST_TAG, MOST_TAGS
from builder.web.rate_limits import row_bytes
from rules.document import MAX_BYTES, Document, Id, NotAList, Part, decode
from rules.games import GAMES, read_stored, unknown
from rules.play.campaigns import LogLine

# These are above what a ledger may grow to, since ledgers once had no limit.
MAX_LINES, MAX_LEDGER_BYTES = 20_000, 7 * 2**20
# A longer history is written as several segments, each of which fits in one part with its ledger.
SEGMENT_BYTES = 8 * 2**20
Tag = Annotated[str, Field(min_length=1, max_length=LONGEST_TAG, pattern=r"^[^,#\x00]+$")]


class ArchivedRevision(Part):
    created: Moment
    document: StoredText
    # The digest of the file in `packs/` that fills the document's empty `packs`.
    packs: Digest | None = None
    undo_to: Number | None = None
    redo_to: Number | None = None
    # It only brought in miniatures or boxes that were changed in another list.
    synced: bool = False


class ArchivedLine(LogLine):
    after: Number | None = None
    undone: bool = False
    created: Moment = Field(default_factory=timezone.now)


class HistorySegment(Part):
    """The place of some revisions in a longer history. `latest` is the digest of its very last document."""

    latest: Digest
    before: Number
    last: bool


class ArchivedFiling(Part):
    """How the archive's owner had filed a list."""

    pinned: bool = False
    put_away: bool = False
    tags: Annotated[tuple[Tag, ...], Field(max_length=MOST_TAGS)] = ()


class ArchivedList(Part):
    created: Moment
    deleted: bool = False
    game: Id = ""
    language: Language = ""
    filing: ArchivedFiling | None = None
    # The `created` of the list that it is a variant of.
    original: Moment | None = None
    variant_number: Number | None = None
    stretch: HistorySegment | None = None
    revisions: Annotated[tuple[ArchivedRevision, ...], Field(min_length=1)]
    campaign: Annotated[tuple[ArchivedLine, ...], Field(max_length=MAX_LINES)] = ()

    @property
    def first_number(self) -> int:
        return self.stretch.before + 1 if self.stretch else 1

    @property
    def last_number(self) -> int:
        return self.first_number + len(self.revisions) - 1

    @property
    def ends_here(self) -> bool:
        return self.stretch is None or self.stretch.last


def lists_of(owner: Owner) -> QuerySet[Roster]:
    """Return the lists that he may edit, in the bin or not, without those that are only partly loaded."""
    own = owner.rosters.filter(links__kind=Link.Kind.LIVE).values("pk")
    granted = owner.grants.filter(link__revoked=False).values("link__roster")
    return Roster.objects.filter(pk__in=own.union(granted)).order_by("pk")


def export_revisions(roster: Roster, packs: dict[str, str]) -> Iterator[ArchivedRevision]:
    """Yield the history up to the roster's head, and put the text of its packs in `packs`, by digest."""
    packs.update(roster.pack_sets.values_list("digest", "text"))
    rows = roster.revisions.filter(number__lte=roster.latest.number).order_by("number")
    for row in rows.values("created", "document", "packs", "undo_to", "redo_to", "key").iterator(100):
        fields: dict[str, Any] = dict(row)
        fields["synced"] = (fields.pop("key") or "").startswith(SYNC)
        yield with_packs_apart(ArchivedRevision.model_construct(**fields), packs)


def with_packs_apart(revision: ArchivedRevision, packs: dict[str, str]) -> ArchivedRevision:
    """Move the packs that an old revision holds in its own text to `packs`."""
    document, text = (revision.document, "") if revision.packs else split_packs(revision.document)
    if not text:
        return revision
    digest = digest_of(text)
    packs[digest] = text
    return revision.but(document=document, packs=digest)


def export_ledger(roster: Roster) -> tuple[ArchivedLine, ...]:
    # Lines that are written during the download belong to a later revision.
    rows = roster.lines.exclude(after__gte=roster.latest.number).order_by("pk")
    values = rows.values(*ArchivedLine.model_fields)
    lines = tuple(
        ArchivedLine.model_construct(**{name: value for name, value in row.items() if value}) for row in values
    )
    if len(lines) <= MAX_LINES and sum(len(line.as_text().encode()) for line in lines) <= MAX_LEDGER_BYTES:
        return lines
    notes = ledger.shorten_ledger(ledger.as_log_lines(rows), most=MAX_LINES, room=MAX_LEDGER_BYTES)
    return tuple(ArchivedLine.model_construct(**note.as_json()) for note in notes)


def with_filing_and_original(archived: ArchivedList, roster: Roster, owner: Owner) -> ArchivedList:
    """Add the owner's own filing of the list, and its original if that is one of his lists too."""
    if filing := owner.filings.filter(roster=roster).values(*ArchivedFiling.model_fields).first():
        archived = archived.but(filing=ArchivedFiling.model_validate(filing))
    if roster.variant_number:
        archived = archived.but(variant_number=roster.variant_number)
    if roster.original_id and (original := lists_of(owner).filter(links=roster.original_id).first()):
        archived = archived.but(original=original.created)
    return archived


def export_list(roster: Roster, owner: Owner, packs: dict[str, str]) -> Iterator[ArchivedList]:
    """Yield the list whole, or in several segments if its history is very large."""
    head = roster.latest
    good = last_sound_revision(roster)
    game = good[1].game if good else head.catalogue.game
    deleted = roster.deleted is not None
    archived = ArchivedList.model_construct(created=roster.created, deleted=deleted, game=game, revisions=())
    archived = with_filing_and_original(archived.but(language=roster.language), roster, owner)
    segment = HistorySegment(latest=digest_of(head.document), before=0, last=False)
    revisions, digests, size = list[ArchivedRevision](), set[str](), 0
    for revision in export_revisions(roster, packs):
        if size > SEGMENT_BYTES:
            yield archived.but(revisions=tuple(revisions), stretch=segment)
            segment = segment.but(before=segment.before + len(revisions))
            revisions, digests, size = [], set(), 0
        revisions.append(revision)
        size += row_bytes(revision.as_text())
        if revision.packs and revision.packs not in digests:
            digests.add(revision.packs)
            size += row_bytes(packs[revision.packs])
    stretch = segment.but(last=True) if segment.before else None
    yield archived.but(revisions=tuple(revisions), campaign=export_ledger(roster), stretch=stretch)


def last_readable(archived: ArchivedList, packs: dict[str, str]) -> Document | None:
    for revision in reversed(archived.revisions):
        try:
            return read_stored(join_packs(revision.document, packs.get(revision.packs or "", "")))
        except NotAList:
            # Damaged revisions come along, but something must tell the list's game.
            if not archived.game and revision is archived.revisions[0]:
                raise
    return None


def game_named(text: str) -> str:
    try:
        return str(decode(text).get("game"))
    except NotAList:
        return ""


def check_list(archived: ArchivedList, packs: dict[str, str]) -> ArchivedList:
    """Return the list as it will be stored, or raise `NotAList`. `packs` holds every file that it names."""
    revisions = []
    for number, revision in enumerate(archived.revisions, archived.first_number):
        revision = with_packs_apart(revision.but(document=revision.document.replace("\0", "\\u0000")), packs)
        if len(revision.document.encode()) + len(packs.get(revision.packs or "", "[]")) - len("[]") > MAX_BYTES:
            raise NotAList(_("The list is too large: the limit is 1 MB."))
        # Older formats do not say what undo brings back. In a campaign, undoing a step would charge for it.
        if "undo_to" not in revision.model_fields_set and archived.ends_here and not archived.campaign:
            revision = revision.but(undo_to=number - 1 or None)
        if any(target is not None and not 0 < target < number for target in (revision.undo_to, revision.redo_to)):
            raise Invalid("revisions")
        revisions.append(revision)
    if any((line.after or 0) >= archived.last_number for line in archived.campaign):
        raise Invalid("campaign")
    document = last_readable(archived, packs)
    game = archived.game or (document.game if document else "")
    if game not in GAMES:
        raise unknown("game", game, list(GAMES))
    if any(game_named(revision.document) in GAMES.keys() - {game} for revision in revisions):
        raise NotAList(_("game: a saved list cannot change its game."))
    return archived.but(game=game, revisions=tuple(revisions))


def digests_in(revisions: tuple[ArchivedRevision, ...]) -> set[str]:
    return {revision.packs for revision in revisions if revision.packs}
