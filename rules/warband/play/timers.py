"""What lasts for a while: smoke, a mass attack and a piper's playing.

Smoke and a mass attack each have a dial that holds the turn when it began, or 0.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from rules.edits import Refused
from rules.play.tracker import Counter, Dial, Move, Position, Tracker
from rules.warband.faction_index import FactionIndex
from rules.warband.play.fighters import TrackedFighter

# This leaves room for any game, and is not a rule.
LAST_TURN = 99
SMOKE, MASS_ATTACK = "smoke", "mass-attack"
# Each lasts so many turns, counting the one in which it begins.
TURNS = {SMOKE: 2, MASS_ATTACK: 3}


@dataclass(frozen=True, slots=True)
class Timer:
    dial: str
    rule: str
    name: str
    man: TrackedFighter

    def last_turn(self, now: Position) -> int:
        """Return the last turn in which the effect holds."""
        return now[self.dial] + TURNS[self.rule] - 1

    def is_running(self, now: Position) -> bool:
        """Tell whether the effect holds now. A mass attack ends if its leader falls."""
        led = self.rule != MASS_ATTACK or now[self.man.wounds] > 0
        return led and 0 < now[self.dial] <= now["turn"] <= self.last_turn(now)


@dataclass(frozen=True, slots=True)
class Pipes:
    """A piper plays from when he spends his call, until he falls or his dial is set to 0."""

    dial: str
    call: str
    name: str
    man: TrackedFighter

    def is_playing(self, now: Position) -> bool:
        """Tell whether he is playing now."""
        return not now[self.call] and now[self.dial] > 0 and now[self.man.wounds] > 0


@dataclass(frozen=True, slots=True)
class Running:
    counter: Counter
    picture: str
    until: str


class Timers:
    def __init__(self, tracker: Tracker, index: FactionIndex, fighters: Iterable[TrackedFighter]) -> None:
        """Add the turn's dial to the tracker, and a dial for each smoke cloud and mass attack."""
        # Maps the dial of a smoke supply to one timer for each use of it.
        self.clouds: dict[str, list[Timer]] = {}
        # Maps the dial that launches a mass attack, and then springs back, to its timer.
        self.attacks: dict[str, Timer] = {}
        self.pipes: list[Pipes] = []
        piping = [index.rules[row.rule] for row in index.catalogue.callings if row.role == "piper"]
        calls = {str(use.name): str(rule.name) for rule in piping for use in rule.uses}
        for man in fighters:
            for supply in man.supplies:
                if supply.name in calls:
                    self.pipes.append(Pipes(f"{supply.dial}.playing", supply.dial, calls[supply.name], man))
                if supply.item and SMOKE in supply.item.rules:
                    name = str(index.rules[SMOKE].name)
                    uses = range(tracker.dials[supply.dial].most)
                    self.clouds[supply.dial] = [Timer(f"{supply.dial}.since{use}", SMOKE, name, man) for use in uses]
            for rule in man.card.outfit.rules:
                if rule.id == MASS_ATTACK:
                    launch = f"m{man.card.number}.attack"
                    self.attacks[launch] = Timer(f"{launch}.since", MASS_ATTACK, rule.name, man)
        self.timers = [*self.attacks.values(), *(cloud for clouds in self.clouds.values() for cloud in clouds)]
        tracker.dials["turn"] = Dial(LAST_TURN, 1, 1)
        tracker.dials |= dict.fromkeys(self.attacks, Dial(1)) | {timer.dial: Dial(LAST_TURN) for timer in self.timers}
        tracker.dials |= {pipes.dial: Dial(1, 1) for pipes in self.pipes}

    def react_to_move(self, now: Position, move: Move, was: int) -> None:
        """Start or clear timers when smoke is used or given back, or when a mass attack is launched."""
        now.update({pipes.dial: 1 for pipes in self.pipes if pipes.call == move.dial})
        if clouds := self.clouds.get(move.dial):
            used = len(clouds) - now[move.dial]
            before = len(clouds) - was
            now.update({cloud.dial: now["turn"] for cloud in clouds[before:used]})
            now.update({cloud.dial: 0 for cloud in clouds[used:]})
        elif attack := self.attacks.get(move.dial):
            self.launch(now, attack)
            now[move.dial] = 0
        elif now[move.dial] and any(timer.dial == move.dial for timer in self.timers):
            raise Refused(_("This timer runs by itself. You can only end it."))

    def launch(self, now: Position, attack: Timer) -> None:
        """Start a mass attack, for 1 Fame of its leader's. Raises `Refused` if he cannot."""
        fame = next((supply.dial for supply in attack.man.supplies if supply.name == _("Fame")), None)
        if attack.is_running(now):
            raise Refused(_("This attack is already under way."))
        if not (fame and now[fame] and now[attack.man.wounds]):
            raise Refused(_("To launch it, he must be standing and have 1 Fame to spend."))
        now[fame] -= 1
        now[attack.dial] = now["turn"]

    def find_launcher(self, now: Position, man: TrackedFighter) -> Counter | None:
        """Return the button that launches this man's mass attack, or None if he cannot lead one."""
        return next((now.counter(dial, one.name) for dial, one in self.attacks.items() if one.man is man), None)

    def list_triggers(self, now: Position) -> list[str]:
        """List the dials whose next move could change what is running."""
        begun = [timer for timer in self.timers if now[timer.dial]]
        leaders = [timer.man.wounds for timer in begun if timer.rule == MASS_ATTACK]
        leaders += [pipes.man.wounds for pipes in self.pipes if not now[pipes.call]]
        calls = [pipes.call for pipes in self.pipes]
        return [*self.clouds, *self.attacks, *calls, *leaders, *(["turn"] if begun else [])]

    def find_attack(self, now: Position) -> Timer | None:
        """Return the mass attack that is under way, if any."""
        return next((attack for attack in self.attacks.values() if attack.is_running(now)), None)

    def is_piper_playing(self, now: Position) -> bool:
        """Tell whether a piper is playing now."""
        return any(pipes.is_playing(now) for pipes in self.pipes)

    def list_running(self, now: Position) -> Iterator[Running]:
        """List the effects that hold now, each with when it ends."""
        for timer in self.timers:
            if timer.is_running(now):
                last = timer.last_turn(now)
                until = _("ends with this turn") if last == now["turn"] else _("to the end of turn %(turn)s")
                picture = "smoke-bomb" if timer.rule == SMOKE else "sprint"
                yield Running(
                    now.counter(timer.dial, f"{timer.name} ({timer.man.name})"), picture, until % {"turn": last}
                )
        for pipes in self.pipes:
            if pipes.is_playing(now):
                counter = now.counter(pipes.dial, f"{pipes.name} ({pipes.man.name})")
                yield Running(counter, "bagpipes", _("+1 Pluck while he plays"))
