"""A game in an archive, with its taps: a list's game, a score sheet, or the owner's side of a shared game."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from functools import partial
from typing import Annotated, Literal

from django.db.models import Q
from pydantic import AfterValidator, Field, StrictInt

from builder.archive.layout import LOADED, ChangedMeanwhile, Digest, Invalid, Moment, Number, Outcome, OutOfOrder, Plan
from builder.archive.lists import lists_of
from builder.models import Match, Owner, Play, Tap, new_token
from builder.play import services as play_services
from builder.web.rate_limits import row_bytes
from rules import store
from rules.document import MAX_BYTES, Id, Part, without_nul
from rules.edits import Refused
from rules.games import GAMES
from rules.models import Snapshot
from rules.play.tracker import Dial

PROGRESS = {"state", "version", "undoable"}


class ArchivedTap(Part):
    number: Number
    key: Id
    move: Annotated[str, Field(max_length=80), AfterValidator(without_nul)]
    before: dict[Id, StrictInt | None]
    previous: Number | None
    turn: Annotated[StrictInt, Field(ge=1, le=999)] | None = None
    refusal: Annotated[str, Field(max_length=500), AfterValidator(without_nul)] = ""


class ArchivedGame(Part):
    kind: Id
    created: Moment
    setup: Annotated[str, Field(max_length=4 * MAX_BYTES)]
    catalogue: Digest | None = None
    # His side, if it is a shared game.
    side: Literal[0, 1] | None = None
    # When the list, the battle or the match that it belongs to was created, which is how that is found.
    list: Moment | None = None
    battle: Moment | None = None
    match: Moment | None = None
    state: dict[Id, StrictInt]
    version: Number
    undoable: Number | None
    taps: tuple[ArchivedTap, ...]


def export_game(play: Play) -> ArchivedGame:
    content = {name: getattr(play, name) for name in ("kind", "created", "setup", *PROGRESS)}
    content |= {"catalogue": play.catalogue_id, "side": play.side if play.meeting else None}
    for name, row in (("list", play.roster), ("battle", play.battle), ("match", play.match)):
        content[name] = row.created if row else None
    taps = play.taps.filter(number__lte=play.version).order_by("number")
    return ArchivedGame.read(content | {"taps": list(taps.values(*ArchivedTap.model_fields))})


def clamp_to_dials(values: Mapping[str, int | None], dials: Mapping[str, Dial]) -> dict[str, int | None]:
    """Keep the values within the game's dials, which differ if this Muster lacks the catalogue that it began with."""
    known = ((name, value, dials[name]) for name, value in values.items() if name in dials)
    return {name: None if value is None else min(max(value, dial.least), dial.most) for name, value, dial in known}


def check_game(content: object) -> ArchivedGame:
    archived = ArchivedGame.read(content)
    numbers, keys = {tap.number for tap in archived.taps}, {tap.key for tap in archived.taps}
    if (
        not len(numbers) == len(keys) == len(archived.taps) <= 2 * play_services.MAX_TAPS
        or max(numbers, default=0) > archived.version
    ):
        raise Invalid("taps")
    game, catalogue = GAMES.get(archived.kind), None
    # A score sheet has neither a list nor a side. Any other game has one of the two.
    if [archived.list, archived.side].count(None) != (1 if game else 2):
        raise Invalid("kind")
    if game:
        known = Snapshot.objects.filter(game=game.id, digest=archived.catalogue or "").exists()
        catalogue = archived.catalogue if known else store.current(game).digest
    play = Play(kind=archived.kind, setup=archived.setup, catalogue_id=catalogue)
    try:
        dials = play_services.tracker_of(play).dials
        play.state = clamp_to_dials(archived.state, dials)
        play_services.view_of(play, follower=False)
    except (Refused, LookupError, TypeError, ValueError, AttributeError) as error:
        # Trackers trust their set-up, so the only check is to lay the game out.
        raise Invalid("setup") from error
    taps = tuple(tap.but(before=clamp_to_dials(tap.before, dials)) for tap in archived.taps)
    if any(tap.turn and not ("turn" in dials and tap.turn <= dials["turn"].most) for tap in taps):
        raise Invalid("taps")
    return archived.but(catalogue=catalogue, state=play.state, taps=taps)


def plan_games(games: list[ArchivedGame], owner: Owner, arriving_lists: set[datetime]) -> Iterator[Plan]:
    known_lists = {None, *arriving_lists, *lists_of(owner).values_list("created", flat=True)}
    his: dict[object, list[Play]] = {}
    for play in Play.objects.filter(Q(owner=owner, roster=None) | Q(roster__in=lists_of(owner))).defer("setup"):
        his.setdefault((play.kind, play.created, play.side), []).append(play)
    for archived in games:
        if archived.list not in known_lists:
            raise OutOfOrder
        yield plan_game(archived, owner, his.get((archived.kind, archived.created, archived.side or 0), []))


def plan_game(archived: ArchivedGame, owner: Owner, versions: list[Play]) -> Plan:
    """Compare a game with the versions of it that the owner has. One is newer if it has the other's taps, and more."""
    keys = {tap.key for tap in archived.taps}
    tapped = {play: set(play.taps.values_list("key", flat=True)) for play in versions}
    for play in versions:
        if tapped[play] >= keys and play.version >= archived.version:
            return Plan(Outcome.HELD, 0, [partial(tie_to_table, archived, play)] if play.owner_id == owner.pk else [])
    size = row_bytes(archived.setup, archived.state) + sum(row_bytes(tap.before, tap.refusal) for tap in archived.taps)
    for play in versions:
        # A game that an opponent is playing changes only by their taps.
        if (
            tapped[play] <= keys
            and play.version < archived.version
            and play.owner_id == owner.pk
            and not play_services.opposing_side(play)
        ):
            return Plan(Outcome.UPDATED, size, [partial(store_taps, archived, play)])
    return Plan(Outcome.COPIED if versions else Outcome.ADDED, size, [partial(store_game, archived, owner)])


def store_game(archived: ArchivedGame, owner: Owner) -> None:
    play = Play(owner=owner, kind=archived.kind, created=archived.created, setup=archived.setup, key=LOADED)
    play.catalogue_id = archived.catalogue
    if archived.list:
        play.roster = lists_of(owner).filter(created=archived.list).last()
    if archived.side is not None:
        play.meeting, play.side = new_token(), archived.side
    play.save()
    store_taps(archived, play)


def store_taps(archived: ArchivedGame, play: Play) -> None:
    if not Play.objects.filter(pk=play.pk, version=play.version).update(**archived.model_dump(include=PROGRESS)):
        raise ChangedMeanwhile
    play.taps.all().delete()
    Tap.objects.bulk_create(Tap(play=play, **tap.model_dump()) for tap in archived.taps)
    tie_to_table(archived, play)


def tie_to_table(archived: ArchivedGame, play: Play) -> None:
    """Let a loaded shared game be opened from the owner's copy of its battle or match, and never from the original."""
    if archived.side is None or play.key != LOADED:
        return
    untied = Play.objects.filter(pk=play.pk, battle=None, match=None)
    if archived.battle:
        battles = play.owner.battles.filter(key=LOADED, created=archived.battle)
        battle = battles.exclude(plays__side=play.side).last()
        # Both sides of a game on one phone are his, and meet again.
        other = battle.plays.filter(owner=play.owner).first() if battle else None
        untied.update(battle=battle, meeting=other.meeting if other else play.meeting)
    elif archived.match:
        matches = Match.objects.filter(
            event__organisers__owner=play.owner, event__key__startswith=LOADED, created=archived.match
        )
        untied.update(match=matches.exclude(plays__side=play.side).last())
        matches.filter(plays=play, state=Match.State.READY).update(state=Match.State.PLAYING, fought=play.created)
