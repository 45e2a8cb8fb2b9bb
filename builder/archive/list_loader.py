"""Loads the lists of an archive."""

from collections import defaultdict
from datetime import datetime
from functools import partial

from django.utils import timezone

from builder import services as list_services
from builder.archive.layout import (
    LOADED,
    ChangedMeanwhile,
    Outcome,
    OutOfOrder,
    Plan,
)
from builder.archive.lists import ArchivedList, ArchivedRevision, digests_in, export_revisions, last_readable, lists_of
from builder.models import Filing, Line, Link, Owner, PackSet, Revision, Roster
from builder.models.pack_sets import digest_of
from builder.services import ledger
from builder.services.belongings import SYNC
from builder.web.rate_limits import row_bytes
from rules import store
from rules.games import GAMES

# A list in use is updated in one transaction, so a larger update is stored as a copy.
MAX_UPDATE_BYTES = 4 * 2**20
REVISIONS_PER_WRITE, LINES_PER_WRITE = 50, 1000


def fingerprint(created: datetime, number: int, revision: ArchivedRevision) -> str:
    """Return what identifies a revision of the list that was `created` then, on any Muster."""
    return digest_of(
        f"{created.timestamp()} {number} {revision.created.timestamp()} {revision.packs} {revision.document}"
    )


class ListLoader:
    """Compares an archive's lists with the owner's, and stores what he lacks.

    A new list gets its links last. Until then it is on no page, and is marked as deleted so that it expires. Loading
    the archive again, or its next part, takes it up where it stopped.
    """

    def __init__(self, owner: Owner, lists: list[ArchivedList], packs: dict[str, str]) -> None:
        self.owner, self.packs = owner, packs
        firsts = Revision.objects.filter(roster__owner=owner, roster__links=None, number=1).select_related("roster")
        self.unfinished = {first.key: first.roster for first in firsts}
        self.planned_up_to = {key: roster.latest.number for key, roster in self.unfinished.items()}
        # His lists that no archived list has been matched with yet. Identical twins are matched one for one.
        self.unmatched: dict[datetime, set[Roster]] = defaultdict(set)
        self.by_revision: dict[str, list[Roster]] = defaultdict(list)
        self.by_head: dict[str, list[Roster]] = defaultdict(list)
        self.finished_keys: set[str | None] = set()
        self.twins: dict[str, int] = defaultdict(int)
        dates = {archived.created for archived in lists}
        for roster in lists_of(owner):
            if roster.created in dates:
                self.index(roster)

    def index(self, roster: Roster) -> None:
        self.unmatched[roster.created].add(roster)
        for number, revision in enumerate(export_revisions(roster, {}), 1):
            mark = fingerprint(roster.created, number, revision)
            self.by_revision[mark].append(roster)
        self.by_head[mark].append(roster)
        self.finished_keys.add(segments_key(roster.created, digest_of(roster.latest.document)))
        self.finished_keys.update(roster.revisions.filter(number=1).values_list("key", flat=True))

    def plan(self, archived: ArchivedList) -> Plan:
        if archived.stretch:
            key = segments_key(archived.created, archived.stretch.latest)
            return Plan(Outcome.HELD) if key in self.finished_keys else self.plan_new(archived, key)
        marks = [fingerprint(archived.created, number, one) for number, one in enumerate(archived.revisions, 1)]
        unmatched = self.unmatched[archived.created]
        for roster in self.by_head[marks[-1]] + self.by_revision[marks[-1]]:
            if roster in unmatched:
                unmatched.remove(roster)
                if archived.filing and not self.owner.filings.filter(roster=roster).exists():
                    return Plan(Outcome.UPDATED, row_bytes(), [partial(self.store_filing, archived, roster)])
                return Plan(Outcome.HELD)
        for roster in (roster for mark in reversed(marks) for roster in self.by_head.get(mark, ())):
            if roster in unmatched and roster.owner_id in (None, self.owner.pk):
                size = self.size(archived, skipped=roster.latest.number)
                if size <= MAX_UPDATE_BYTES:
                    unmatched.remove(roster)
                    return Plan(Outcome.UPDATED, size, [partial(self.update, archived, roster)])
                break
        self.twins[marks[-1]] += 1
        return self.plan_new(archived, f"{LOADED}{marks[-1][:48]}{self.twins[marks[-1]]}")

    def plan_new(self, archived: ArchivedList, key: str) -> Plan:
        stored = self.planned_up_to.get(key, 0)
        if archived.first_number > stored + 1:
            raise OutOfOrder
        self.planned_up_to[key] = max(stored, archived.last_number)
        starts = range(0, len(archived.revisions), REVISIONS_PER_WRITE)
        writes = [partial(self.store_revisions, archived, key, start) for start in starts]
        writes += [
            partial(self.store_lines, archived, key, start)
            for start in range(0, len(archived.campaign), LINES_PER_WRITE)
        ]
        if not archived.ends_here:
            return Plan(Outcome.UNFINISHED, self.size(archived), writes)
        outcome = Outcome.COPIED if self.unmatched[archived.created] else Outcome.ADDED
        return Plan(outcome, self.size(archived), [*writes, partial(self.finish, archived, key)])

    def size(self, archived: ArchivedList, skipped: int = 0) -> int:
        revisions = archived.revisions[skipped:]
        texts = [one.document for one in revisions] + [self.packs[one] for one in digests_in(revisions)]
        # The last three rows are the list's own and its two links.
        return (
            sum(map(row_bytes, texts))
            + sum(row_bytes(line.en, line.fr) for line in archived.campaign)
            + 3 * row_bytes()
        )

    def append(self, archived: ArchivedList, roster: Roster, key: str | None, up_to: int) -> None:
        """Store the revisions after the roster's head, up to that number."""
        first = roster.latest.number + 1 if roster.head_id else 1
        revisions = archived.revisions[first - archived.first_number : up_to + 1 - archived.first_number]
        digests = digests_in(revisions)
        digests -= set(roster.pack_sets.filter(digest__in=digests).values_list("digest", flat=True))
        PackSet.objects.bulk_create(PackSet(roster=roster, digest=one, text=self.packs[one]) for one in digests)
        catalogue, rows = store.current(GAMES[archived.game]).digest, []
        for number, revision in enumerate(revisions, first):
            row = Revision(
                roster=roster, number=number, catalogue_id=catalogue, **revision.model_dump(exclude={"synced"})
            )
            row.key = key if number == 1 else f"{SYNC}{number}" if revision.synced else None
            rows.append(row)
        if rows:
            roster.head = Revision.objects.bulk_create(rows)[-1]
            roster.save(update_fields=["head"])

    def store_revisions(self, archived: ArchivedList, key: str, start: int) -> None:
        if key not in self.unfinished:
            self.unfinished[key] = Roster.objects.create(
                owner=self.owner, created=archived.created, deleted=timezone.now(), language=archived.language
            )
        self.append(archived, self.unfinished[key], key, archived.first_number + start + REVISIONS_PER_WRITE - 1)

    def store_lines(self, archived: ArchivedList, key: str, start: int) -> None:
        roster = self.unfinished[key]
        lines = archived.campaign[roster.lines.count() : start + LINES_PER_WRITE]
        Line.objects.bulk_create(Line(roster=roster, **line.model_dump()) for line in lines)

    def finish(self, archived: ArchivedList, key: str) -> None:
        roster = self.unfinished.pop(key)
        self.describe(archived, roster, deleted=timezone.now() if archived.deleted else None)
        if not roster.links.exists():
            original = self.find_original(archived)
            Roster.objects.filter(pk=roster.pk).update(original=original, variant_number=archived.variant_number)
            Link.objects.bulk_create(Link(roster=roster, kind=kind) for kind in (Link.Kind.EDIT, Link.Kind.LIVE))

    def find_original(self, archived: ArchivedList) -> Link | None:
        """Return the live link of the list that this one is a variant of. An archive holds it before its variants."""
        if archived.original is None:
            return None
        originals = lists_of(self.owner).filter(created=archived.original)
        return Link.objects.filter(roster__in=originals, kind=Link.Kind.LIVE, revoked=False).order_by("pk").last()

    def store_filing(self, archived: ArchivedList, roster: Roster) -> None:
        """File the list as the archive does, unless the owner has filed it here already."""
        if archived.filing:
            Filing.objects.get_or_create(owner=self.owner, roster=roster, defaults=archived.filing.model_dump())

    def update(self, archived: ArchivedList, roster: Roster) -> None:
        if list_services.lock_roster(roster).head_id != roster.head_id:
            raise ChangedMeanwhile
        self.append(archived, roster, None, archived.last_number)
        # The whole ledger is replaced, since lines that he has may have been undone since.
        roster.lines.all().delete()
        Line.objects.bulk_create(Line(roster=roster, **line.model_dump()) for line in archived.campaign)
        self.describe(archived, roster, deleted=roster.deleted if archived.deleted else None)

    def describe(self, archived: ArchivedList, roster: Roster, deleted: datetime | None) -> None:
        """Store what the home page finds the list by, and whether it is in the bin."""
        document = last_readable(archived, self.packs)
        words = list_services.search_words(document) if document else ""
        in_campaign = document is not None and ledger.in_campaign(document)
        Roster.objects.filter(pk=roster.pk).update(words=words, in_campaign=in_campaign, deleted=deleted)
        self.store_filing(archived, roster)


def segments_key(created: datetime, latest: str) -> str:
    return LOADED + digest_of(f"{created.timestamp()} {latest}")[:48]
