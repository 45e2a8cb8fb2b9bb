"""A league's results, as they wait for a band's own player to take them into his campaign.

A league never writes to a band. A match records which battle of each campaign it became, and waits until then.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from builder.events import services as event_services
from builder.models import Entry, Event, Line, Match, Play, Roster
from builder.play.services import scores_at, side_at
from builder.services.locks import lock_rows
from rules.document import Document
from rules.events.results import DRAW, FIRST, MatchResult
from rules.games import game_of
from rules.play.campaigns import LogLine

SIDES = ("first", "second")


@dataclass(frozen=True)
class LeagueResult:
    """The result of a league's match, as one band sees it."""

    match: Match
    entry: Entry
    enemy: Entry
    result: MatchResult
    # The number that the campaign gave this battle. None until it is taken, and 0 if it was set aside.
    taken: int | None

    @property
    def outcome(self) -> str:
        if self.result.winner == DRAW:
            return "drawn"
        return "won" if (self.result.winner == FIRST) == (self.entry.pk == self.match.first_id) else "lost"

    @property
    def summary(self) -> str:
        """The result in words, with the band's own score first."""
        if scores := self.result.scores:
            own, other = scores if self.entry.pk == self.match.first_id else scores[::-1]
            return _("%(own)s–%(other)s against %(name)s") % {"own": own, "other": other, "name": self.enemy.name}
        words = {
            "won": _("Win against %(name)s"),
            "drawn": _("Draw against %(name)s"),
            "lost": _("Loss against %(name)s"),
        }
        return words[self.outcome] % {"name": self.enemy.name}

    @property
    def opponent(self) -> str:
        """The band's name, never its player's: a diary keeps this after he has left."""
        terms = event_services.Format(self.entry.event)
        return terms.reading_of(self.enemy).document.name.strip() if self.enemy.has_list else ""

    @property
    def play(self) -> Play | None:
        """The band's side of the game, if it was played on two phones."""
        play = side_at(self.match, int(self.entry.pk != self.match.first_id))
        return play if play and play.version else None


def known_result(match: Match, entry: Entry) -> MatchResult | None:
    """Return the result that a player's campaign may go by: the final one, his own report, or his finished game's.

    His opponent's word alone is none of these.
    """
    if match.confirmed or match.reporter_id == entry.pk:
        return match.result
    if match.disputed_result:
        return match.disputed_result
    scores = scores_at(match)
    return MatchResult.from_scores(*scores) if scores else None


def results_of(roster: Roster) -> list[LeagueResult]:
    """Return a band's results in all its leagues, in the order that they were fought."""
    found = []
    for entry in roster.entries.filter(event__deleted=None).select_related("event"):
        for match in event_services.matches_of(entry).select_related("first", "second") if entry.band else ():
            first = match.first_id == entry.pk
            taken, enemy = (match.first_battle, match.second) if first else (match.second_battle, match.first)
            if enemy and (result := known_result(match, entry)):
                found.append(LeagueResult(match, entry, enemy, result, taken))
    return sorted(found, key=lambda one: one.match.fought_order)


def waiting_for(roster: Roster, document: Document) -> list[LeagueResult]:
    """Return the results that the band's campaign has not taken yet. One whose sequence was undone waits again."""
    campaigning = game_of(document).campaigning
    battles = (campaigning.battles(document) if campaigning else None) or 0
    return [one for one in results_of(roster) if one.taken is None or one.taken > battles]


def choose_result(waiting: list[LeagueResult], game_token: str | None) -> LeagueResult | None:
    """Return the result of the game that the player comes from, or else the first that waits."""
    of_game = (one for one in waiting if game_token and (play := one.play) and play.token == game_token)
    return next(of_game, waiting[0] if waiting else None)


def must_get_ready(entry: Entry) -> bool:
    """Tell whether an entry's band has yet to enter an earlier battle, or to pay the upkeep of the next."""
    if not (entry.band and entry.followed):
        return False
    document = event_services.Format(entry.event).reading_of(entry).document
    game = game_of(document)
    assert game.campaigning
    has_paid = game.step_forms[game.campaigning.steps(document)[0]].reads_play
    return not has_paid or bool(waiting_for(entry.band, document))


def tell_opponents(roster: Roster) -> None:
    """Redraw the leagues in which a band has agreed a battle, since its opponent waits for it to be ready."""
    agreed = Match.objects.filter(Q(first__roster=roster) | Q(second__roster=roster), state=Match.State.READY)
    for event in Event.objects.filter(pk__in=agreed.values("event")):
        event_services.mark_changed(event)


def find_corrected_result(roster: Roster, document: Document, battle: Line) -> LeagueResult | None:
    """Return the league's result of a battle in the diary, if it is final and the diary says otherwise."""
    campaigning = game_of(document).campaigning
    assert campaigning
    told = campaigning.outcome(LogLine(kind="battle", en=battle.en))
    results = (one for one in results_of(roster) if one.taken == battle.battle and one.match.confirmed)
    return next((one for one in results if one.outcome != told), None)


def set_battle_number(roster: Roster, match: int, battle: int | None) -> None:
    """Record which battle of the band's campaign a match became."""
    for side in SIDES:
        Match.objects.filter(pk=match, **{f"{side}__roster": roster}).update(**{f"{side}_battle": battle})


@contextmanager
def lock_leagues(roster: Roster) -> Iterator[None]:
    with transaction.atomic():
        lock_rows(Event.objects.filter(pk__in=roster.entries.values("event")))
        yield


def results_aside(roster: Roster) -> list[LeagueResult]:
    return [one for one in results_of(roster) if one.taken == 0]


def set_aside(*, roster: Roster, document: Document, match: int) -> None:
    """Stop a result from waiting, since its player has entered that battle by hand."""
    with lock_leagues(roster):
        if any(one.match.pk == match for one in waiting_for(roster, document)):
            set_battle_number(roster, match, 0)


def make_wait(*, roster: Roster, match: int) -> None:
    """Undo `set_aside`."""
    with lock_leagues(roster):
        if any(one.match.pk == match for one in results_aside(roster)):
            set_battle_number(roster, match, None)


@contextmanager
def recording_battle(roster: Roster, battle: int, match: int) -> Iterator[None]:
    """Wrap the step that enters a campaign's battle, and tie that battle to a league's match, or to none if `match` is
    0.
    """
    if not roster.entries.exists():
        yield
        return
    with lock_leagues(roster):
        yield
        for side in SIDES:
            undone = Match.objects.filter(**{f"{side}__roster": roster, f"{side}_battle__gte": battle})
            undone.update(**{f"{side}_battle": None})
        set_battle_number(roster, match, battle)
