"""All that a player has, as a ZIP file that another Muster can load. See docs/list-format.md."""

import io
import time
import zipfile
import zlib
from collections import Counter, deque
from collections.abc import Iterable

import ijson
from django.db import transaction
from django.utils.translation import gettext as _

from builder.accounts.services import merge_belongings
from builder.archive import layout
from builder.archive.battles import plan_battles
from builder.archive.event_loader import plan_event
from builder.archive.games import plan_games
from builder.archive.layout import LOADED, ChangedMeanwhile, Outcome, Plan, TooMuch
from builder.archive.list_loader import ListLoader
from builder.archive.photos import plan_photos
from builder.archive.reading import Archive
from builder.archive.writing import write_archive
from builder.models import Owner, Revision, Roster
from builder.packs import services as pack_services
from builder.services.belongings import within_limits
from builder.services.locks import TURN, let_others_write, lock_owner
from builder.web import rate_limits
from rules.document import NotAList, Pack
from rules.game import AnyGame

# How many things of each kind met each outcome, such as `report["events", Outcome.UPDATED]`.
Report = Counter[tuple[str, Outcome]]
# What starts each entry of a ZIP file's directory.
FILE_MARK = b"PK\x01\x02"


def pack_up(owner: Owner, rosters: Iterable[Roster]) -> bytes:
    """Return an archive of these lists with their games, and of all else that the owner has."""
    content = io.BytesIO()
    write_archive(content, owner, rosters)
    return content.getvalue()


def unpack(raw: bytes) -> Archive:
    """Read and check a whole archive. Raise `NotAList`, with the cause, if it cannot be loaded."""
    if len(raw) > layout.MAX_ARCHIVE_BYTES:
        raise NotAList(
            _("This archive is too large: the limit is 20 MB. If it holds other ZIP files, load those, in order.")
        )
    if raw.count(FILE_MARK) > layout.MAX_FILES:
        raise TooMuch
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as file:
            return Archive(file)
    except (zipfile.BadZipFile, zlib.error, ijson.JSONError, ValueError, KeyError, RuntimeError, EOFError) as error:
        raise NotAList(
            _("This is not a Muster archive, or it is damaged. It should be a ZIP file with muster.json.")
        ) from error


def load(*, archive: Archive, owner: Owner) -> int:
    """Give the owner what he lacks of an archive, and return how many lists are new to him."""
    report = load_and_report(archive=archive, owner=owner)
    return report["lists", Outcome.ADDED] + report["lists", Outcome.COPIED]


def load_and_report(*, archive: Archive, owner: Owner) -> Report:
    """Plan and charge the whole load first, so that a refusal stores nothing. Not for use inside a transaction."""
    loaded_rows = count_loaded_rows(owner)
    list_loader = ListLoader(owner, archive.lists, archive.pack_sets)
    report = Report()
    events = {(event.game, event.created, event.source): event for event in archive.events}
    # In this order, a league finds its band, and a game finds its list or its table.
    plans = {
        "belongings": plan_belongings(archive, owner),
        "packs": [plan_pack(game, pack, owner, report) for game, pack in archive.packs],
        "battles": list(plan_battles(archive.battles, owner)),
        "lists": [list_loader.plan(archived) for archived in archive.lists],
        "photos": list(plan_photos(archive.albums, archive.photos, owner)),
        "events": [plan_event(event, owner) for event in events.values()],
        "games": list(plan_games(archive.games, owner, {one.created for one in archive.lists if one.ends_here})),
    }
    report.update((kind, plan.outcome) for kind in plans for plan in plans[kind] if plan.outcome)
    every_plan = [plan for kind in plans for plan in plans[kind]]
    with rate_limits.paid_in_advance(sum(plan.size for plan in every_plan)):
        write_in_turns(every_plan, owner, loaded_rows)
    return report


def plan_belongings(archive: Archive, owner: Owner) -> list[Plan]:
    """Add the miniatures and boxes that he has not counted here. Where both have a figure, his own stays."""

    def store() -> None:
        fresh = lock_owner(owner)
        fresh.belongings = within_limits(merge_belongings(fresh.belongings, archive.belongings))
        fresh.save(update_fields=["belongings"])

    his, plans = Owner.objects.get(pk=owner.pk).belongings, []
    if within_limits(merge_belongings(his, archive.belongings)) != his:
        plans.append(
            Plan(Outcome.UPDATED if his else Outcome.ADDED, rate_limits.row_bytes(archive.belongings), [store])
        )
    if merge_belongings(his, archive.belongings) != merge_belongings(archive.belongings, his):
        plans.append(Plan(Outcome.DIFFERENT))
    return plans


def plan_pack(game: AnyGame, pack: Pack, owner: Owner, report: Report) -> Plan:
    same_id = owner.packs.filter(pack_id=pack.id)
    if same_id.filter(content=pack.as_text()).exists():
        return Plan(Outcome.HELD)

    def take_in() -> None:
        before, count = same_id.first(), owner.packs.count()
        after = pack_services.take_in(owner=owner, game=game, pack=pack)
        if owner.packs.count() > count:
            report["packs", Outcome.COPIED if before else Outcome.ADDED] += 1
        else:
            changed = before == after and before is not None and before.content != after.content
            report["packs", Outcome.UPDATED if changed else Outcome.HELD] += 1

    return Plan(None, rate_limits.row_bytes(pack.as_text()), [take_in])


def count_loaded_rows(owner: Owner) -> list[int]:
    """Count what archives have given the owner, which tells whether another process is loading one."""
    tables = (Revision.objects.filter(roster__owner=owner, number=1), owner.battles, owner.plays)
    events = owner.organising.filter(event__key__startswith=LOADED)
    return [events.count(), *(rows.filter(key__startswith=LOADED).count() for rows in tables)]


def write_in_turns(plans: list[Plan], owner: Owner, loaded_rows: list[int]) -> None:
    """Do the plans' writes in short transactions, so that nobody waits long for the database."""
    writes = deque(write for plan in plans for write in plan.writes)
    while writes:
        with transaction.atomic():
            lock_owner(owner)
            if count_loaded_rows(owner) != loaded_rows:
                raise ChangedMeanwhile
            end = time.monotonic() + TURN
            writes.popleft()()
            while writes and time.monotonic() < end:
                writes.popleft()()
            loaded_rows = count_loaded_rows(owner)
        if writes:
            let_others_write()
