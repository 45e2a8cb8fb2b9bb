"""Every write to a game."""

import json
import re

from django.db import transaction
from django.utils.translation import gettext as _

from builder.models import Owner, Roster
from builder.play.models import Play, Tap
from builder.play.tables import table_of
from builder.reading import read
from rules import store
from rules.edits import Refused
from rules.play import Move, State, Terms

MAX_TAPS = 5000
MAX_DIALS = 2000
MAX_SETUP = 200_000
# For each list, and for each owner's games that have no list.
KEPT_GAMES = 30
KEY = re.compile(r"[\w-]{1,64}", re.ASCII)


@transaction.atomic
def start(*, kind: str, terms: Terms, owner: Owner, roster: Roster | None = None, key: str | None = None) -> Play:
    """An owner who repeats a key gets the game that it started the first time."""
    Owner.objects.select_for_update(no_key=True).get(pk=owner.pk)
    siblings = roster.plays.all() if roster else owner.plays.filter(roster=None)
    if key and (started := siblings.filter(owner=owner, key=key).first()):
        return started
    play, setup = Play(kind=kind, owner=owner, roster=roster, key=key or ""), dict[str, object](terms=terms)
    if roster:
        reading = read(roster.latest)
        setup["list"], play.catalogue_id = reading.document.as_json(), store.current(reading.game).digest
    play.setup = json.dumps(setup)
    if len(play.setup) > MAX_SETUP or len(table_of(play).dials) > MAX_DIALS:
        raise Refused(_("This is too large for play mode. Print it instead."))
    play.save()
    Play.objects.filter(pk__in=list(siblings.order_by("-pk").values_list("pk", flat=True)[KEPT_GAMES:])).delete()
    return play


def taken_back(play: Play, key: str) -> tuple[State, int | None]:
    """An undo that names a tap's key takes back no other, should that tap have been refused or overtaken."""
    last = Tap.objects.filter(play=play.pk, number=play.undoable).first() if play.undoable else None
    if last is None or key not in ("", last.key):
        raise Refused(_("There is nothing to undo."))
    return {dial: value for dial, value in (play.state | last.before).items() if value is not None}, last.previous


@transaction.atomic
def tap(*, play: Play, move: str, key: str) -> Play:
    """`move` is a move, `undo`, or `undo:<key>`. Returns the game as it then stands."""
    if not KEY.fullmatch(key):
        raise Refused(_("A tap needs a key of 1 to 64 letters or digits."))
    play = Play.objects.select_for_update(no_key=True).get(pk=play.pk)
    if Tap.objects.filter(play=play.pk, key=key).exists():
        return play
    if play.version >= MAX_TAPS:
        raise Refused(_("This game holds all the taps that it can. Start a new one."))
    number, (verb, _colon, target) = play.version + 1, move.partition(":")
    if verb == "undo":
        state, undoable = taken_back(play, target)
    else:
        state = table_of(play).after(play.state, Move.parse(move))
        # A tap that changes nothing is kept for its key alone.
        undoable = number if state != play.state else play.undoable
    before = {dial: play.state.get(dial) for dial in {*state, *play.state} if state.get(dial) != play.state.get(dial)}
    Tap.objects.create(play=play, number=number, key=key, move=move, before=before, previous=play.undoable)
    play.state, play.version, play.undoable = state, number, undoable
    play.save(update_fields=["state", "version", "undoable"])
    return play
