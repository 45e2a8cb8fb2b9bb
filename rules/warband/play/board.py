"""What a warband's board shows during a game: its men, its crews, its alerts and how the game ended."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from rules.play.missions.tracker import Panel
from rules.play.tracker import Counter, Position, Reminder, View
from rules.warband.campaign.battle import OUTCOMES
from rules.warband.figures import Stat, losses_to_flee
from rules.warband.play.fighters import TENDED, ShownWeapon, TrackedFighter
from rules.warband.play.morale import describe_flee_test
from rules.warband.play.timers import Running
from rules.warband.play.tracker import ENDINGS, Gun, WarbandTracker


@dataclass(frozen=True, slots=True)
class CrewPlace:
    """A place in a gun's crew, and who could take it."""

    counter: Counter
    holder: str
    candidates: tuple[tuple[int, str], ...]


@dataclass(frozen=True, slots=True)
class Crew:
    gun: str
    places: tuple[CrewPlace, ...]
    trouble: str


@dataclass(frozen=True, slots=True)
class Man:
    id: str
    number: int
    picture: str
    photo: str
    section: str
    arms: tuple[ShownWeapon, ...]
    # It launches his mass attack, if he can lead one.
    attack: Counter | None
    # The other dials that spend his supplies.
    spent_by: str
    title: str
    profile: str
    leader: bool
    stats: tuple[Stat, ...]
    # These are Shoot, Fight and Grit, for his row.
    key_stats: tuple[Stat, ...]
    guns_to_take: tuple[tuple[str, str], ...]
    wounds: Counter
    supplies: tuple[Counter, ...]
    notes: tuple[Reminder, ...]
    kills: Counter
    # This is a switch. It is None for a medic, and in a band that has none.
    treated: Counter | None


@dataclass(frozen=True, slots=True)
class Ending:
    """How a game has ended."""

    outcome: str
    verdict: str
    picture: str
    reason: str
    facts: tuple[str, ...]


@dataclass(frozen=True)
class WarbandView(View):
    turn: Counter
    timers: tuple[Running, ...]
    # The dials that may start or end one.
    timed_by: str
    # The tally, with `#` for the number of men whose wounds are at nought.
    tally_pattern: str
    men: tuple[Man, ...]
    crews: tuple[Crew, ...]
    flee: str
    flee_from: int | None
    endings: tuple[Counter, ...]
    ending: Ending | None
    mission: Panel | None


class WarbandBoard(WarbandTracker):
    """A tracker that can show itself. The moves are its parent's."""

    def build_crew(self, now: Position, gun: Gun) -> Crew:
        """Build what the board shows of a gun's crew, with a warning if it lacks a gunner or a loader."""
        standing, trouble = self.find_standing(now), ""
        if now[gun.gunner] not in standing:
            trouble = _("%(gun)s: no gunner. A friend within 3” may take it up.") % {"gun": gun.item.name}
        elif gun.loader and now[gun.loader] not in standing:
            trouble = _("%(gun)s: no loader. It cannot fire until another takes his place.") % {"gun": gun.item.name}
        places = (
            CrewPlace(
                now.counter(place, label),
                standing[now[place]].name if now[place] in standing else "",
                tuple((number, man.name) for number, man in self.find_candidates(now, place).items()),
            )
            for place, label in ((gun.gunner, _("Gunner")), (gun.loader, _("Loader")))
            if place
        )
        return Crew(str(gun.item.name), tuple(places), trouble)

    def describe_end(self, now: Position) -> str:
        """Say what has ended the game, or return "" while it goes on."""
        reasons = (
            (now["fled"], _("The band has fled.")),
            (not self.find_standing(now), _("The whole band is out of action.")),
            (now["routed"], _("The enemy has fled.")),
            (now["enemy.beaten"], _("The enemy has nobody left.")),
        )
        if said := [reason for holds, reason in reasons if holds]:
            return " ".join(said)
        if not now.get("over"):
            return ""
        return mission.tally if (mission := self.view_mission(now)) else _("Neither band is beaten.")

    def list_morale_alerts(self, now: Position, threshold: int) -> list[str]:
        """List the alerts about fleeing: the game has ended, or the band must test, or is spared the test."""
        if self.is_over(now):
            return [self.describe_end(now)]
        if self.flee_test == "never" or self.count_losses(now) < threshold:
            return []
        if attack := self.timers.find_attack(now):
            spared = _("No test to flee during the mass attack, to the end of turn %(turn)s.")
            return [spared % {"turn": attack.last_turn(now)}]
        standing = list(self.find_standing(now).values())
        return [describe_flee_test(self.flee_test, standing, piped=self.timers.is_piper_playing(now))]

    def build_mission_panel(self, now: Position, *, follower: bool) -> Panel | None:
        """Build the mission's part of the board. On two phones, the opponent's secrets stay his until the end."""
        mission, public = self.view_mission(now, follower=follower), self.view_mission(now, follower=True)
        if mission is None or public is None:
            return None
        panel = mission.panels[0]
        if not self.side:
            return panel
        scores = list(panel.scores)
        scores[self.enemy_seat - 1] = public.panels[0].scores[self.enemy_seat - 1]
        return replace(panel, scores=scores)

    def build_ending(self, now: Position, tally: str) -> Ending | None:
        """Build the verdict and the figures of a game that is over."""
        if not self.is_over(now):
            return None
        outcome = self.find_outcome(now)
        kills = sum(now[man.kills] for man in self.fighters.values())
        facts = (_("Turn %(turn)s") % {"turn": now["turn"]}, tally, f"{_('Kills')} {kills}")
        verdict = str(OUTCOMES.get(outcome, _("The game is over")))
        picture = "star-medal" if outcome == "won" else "medical-pack" if outcome == "lost" else "knapsack"
        return Ending(outcome, verdict, picture, self.describe_end(now), facts)

    def list_arms(self, now: Position, fighter: TrackedFighter) -> tuple[ShownWeapon, ...]:
        """List the weapons that a man holds now: any that he has taken up, then those of his own that he still has."""
        number, moved = fighter.card.number, self.list_taken_up(now)
        taken = [gun.shown for gun in moved if gun.shown and now[gun.gunner] == number]
        given_up = [gun.shown for gun in moved if gun.owner == number]
        return (*taken, *(arm for arm in fighter.arms if arm not in given_up))

    def list_guns_to_take(self, now: Position, fighter: TrackedFighter) -> tuple[tuple[str, str], ...]:
        """List the guns with no gunner that a man could take up, each as its dial and the words for its button."""
        standing = self.find_standing(now)
        return tuple(
            (gun.gunner, _("Take up the %(item)s") % {"item": gun.item.in_text})
            for gun in self.guns
            if now[gun.gunner] not in standing and fighter.card.number in self.find_candidates(now, gun.gunner)
        )

    def build_man(self, now: Position, fighter: TrackedFighter, follower: bool) -> Man:
        """Build what the board shows of one man. A follower sees only the totals of supplies that are secret."""
        card = fighter.card
        supplies = [now.counter(supply.dial, supply.name) for supply in fighter.supplies]
        if follower:
            groups: dict[str, list[Counter]] = {}
            for supply, counter in zip(fighter.supplies, supplies, strict=True):
                groups.setdefault(supply.shown_as, []).append(counter)
            supplies = [
                Counter("", name, sum(one.value for one in group), sum(one.most for one in group))
                for name, group in groups.items()
            ]
        wounds = now.counter(fighter.wounds, _("Wounds"))
        profile = card.outfit.profile if card.name else ""
        treated = Counter(fighter.treated, _("Treated by the medic"), int(now[fighter.treated] == TENDED), TENDED)
        attack = self.timers.find_launcher(now, fighter)
        patients = [other.treated for other in self.fighters.values()] if fighter.treatments else []
        return Man(
            id=card.id,
            number=card.number,
            picture=card.outfit.picture,
            photo=card.photo,
            section=card.outfit.section,
            arms=self.list_arms(now, fighter),
            attack=attack,
            spent_by=" ".join([*([attack.id] if attack else []), *patients]),
            title=card.title,
            profile=profile,
            leader=card.leader,
            stats=card.outfit.stats,
            key_stats=tuple(stat for stat in card.outfit.stats if stat.name in (_("Shoot"), _("Fight"), _("Grit"))),
            guns_to_take=self.list_guns_to_take(now, fighter),
            wounds=wounds,
            supplies=tuple(supplies),
            notes=tuple(note for note in fighter.notes if all(arm.note != note for arm in fighter.arms)),
            kills=now.counter(fighter.kills, _("Kills")),
            treated=treated if self.medics and not fighter.treatments else None,
        )

    def view(self, now: Position, *, follower: bool) -> WarbandView:
        """Build what the band's board shows: the turn, each man, the crews and the alerts."""
        size = len(self.fighters)
        threshold = losses_to_flee(size)
        crews = tuple(self.build_crew(now, gun) for gun in self.guns)
        flee = _("Test to flee once losses reach %(losses)s of %(size)s.") % {"losses": threshold, "size": size}
        # A gun that nobody could take up stays on its card alone.
        silenced = [crew.trouble for crew in crews if crew.trouble and crew.places[0].candidates]
        labels = (_("The band fled"), _("The enemy fled"), _("The enemy is wiped out"), _("End the game"))
        ours = self.dials.keys() - self.opponent_dials
        endings = (now.counter(dial, label) for dial, label in zip(ENDINGS, labels, strict=True) if dial in ours)
        tally = _("Losses %(losses)s/%(size)s") % {"losses": self.count_losses(now), "size": size}
        return WarbandView(
            tally=tally,
            alerts=(*self.list_morale_alerts(now, threshold), *([] if self.is_over(now) else silenced)),
            turn=now.counter("turn", _("Turn")),
            timers=tuple(self.timers.list_running(now)),
            timed_by=" ".join(self.timers.list_triggers(now)),
            tally_pattern=_("Losses %(losses)s/%(size)s") % {"losses": "#", "size": size},
            men=tuple(self.build_man(now, fighter, follower) for fighter in self.fighters.values()),
            crews=crews,
            flee=_("This band never tests to flee.") if self.flee_test == "never" else flee,
            flee_from=None if self.flee_test == "never" or self.timers.find_attack(now) else threshold,
            endings=tuple(endings),
            ending=self.build_ending(now, tally),
            mission=self.build_mission_panel(now, follower=follower),
        )
