"""A warband at the table: its losses, its guns' crews and its test to flee."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from django.utils.translation import gettext as _

from rules.document import Document
from rules.edits import Refused
from rules.play.campaigns import Played
from rules.play.missions.tracker import MissionView, Panel
from rules.play.shared import SharedTracker
from rules.play.tracker import Counter, Dial, FinalScore, Move, Position, Reminder, State, View
from rules.warband.campaign.battle import OUTCOMES
from rules.warband.campaign.guns import hand_over
from rules.warband.catalogue import Item
from rules.warband.document import Warband
from rules.warband.figures import Stat, losses_to_flee
from rules.warband.force import Force
from rules.warband.play.fighters import SAVED, TENDED, ShownWeapon, TrackedFighter, add_fighter
from rules.warband.play.mission import build_score_sheet, find_seats
from rules.warband.play.morale import describe_flee_test
from rules.warband.play.timers import LAST_TURN, Running, Timers
from rules.warband.sheet import WarbandSheet, without_unavailable_gear

# This leaves room for any band, and is not a rule.
MOST_LOSSES, MOST_COST = 999, 999_999
# On two phones with a mission, this dial holds the cost of the enemies who are out of action.
ENEMY_COST = "enemy.cost"
# On two phones, this dial holds the turn in which a band fled.
FLIGHT_TURN = "fled.turn"
# These switches each end the game. On two phones, a player has only the first, and the last with a mission.
ENDINGS = ("fled", "routed", "enemy.beaten", "over")


@dataclass(frozen=True, slots=True)
class Gun:
    """A heavy weapon. Its dials hold the numbers of the men who serve it, or 0."""

    item: Item
    shown: ShownWeapon | None
    # The number of the man who brought it.
    owner: int
    gunner: str
    loader: str | None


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


class WarbandTracker(SharedTracker):
    def __init__(self, sheet: WarbandSheet, side: str = "", mission: str = "") -> None:
        super().__init__(sheet.heading.title, sheet.heading.faction, side)
        sheet = without_unavailable_gear(sheet)
        present = [card for card in sheet.cards if not card.absent]
        if not present:
            raise Refused(_("This band has nobody to field. Recruit a member first."))
        self.left_out = tuple(member.id for member in sheet.force.document.members if member.record.misses)
        self.flee_test = sheet.force.index.faction.flee_test
        self.fighters = {card.number: add_fighter(self, sheet.force, card) for card in present}
        self.medics = {man.treatments: man for man in self.fighters.values() if man.treatments}
        self.dials |= {"fled": Dial(1), "routed": Dial(1), "enemy.beaten": Dial(1)}
        self.catalogue = sheet.force.catalogue
        self.score_sheet = build_score_sheet(mission, self.title, side) if mission else None
        self.seat, self.enemy_seat = find_seats(side)
        if self.score_sheet:
            self.dials |= self.score_sheet.dials
        self.colour = sheet.heading.colour
        self.in_campaign = sheet.force.document.standing is not None
        self.timers = Timers(self, sheet.force.index, self.fighters.values())
        if side:
            self.share_turn()
            self.dials |= {"enemy.losses": Dial(MOST_LOSSES), FLIGHT_TURN: Dial(LAST_TURN)}
            self.opponent_dials = {"routed", "enemy.losses", "enemy.beaten"}
            self.hidden_dials.add(FLIGHT_TURN)
            if self.score_sheet:
                self.dials[ENEMY_COST] = Dial(MOST_COST)
                self.opponent_dials.add(ENEMY_COST)
        else:
            self.dials["over"] = Dial(1)
        self.guns: list[Gun] = []
        numbers = {card.id: card.number for card in present}
        last = max(self.fighters)
        loaders = {man.member.id: man.member.loader or "" for man in sheet.force.fighters}
        for number, man in self.fighters.items():
            for item in (item for item in man.items if "heavy" in item.all_tags):
                prefix = f"g{len(self.guns)}"
                shown = next((arm for arm in man.arms if arm.line.name == str(item.name)), None)
                gun = Gun(
                    item, shown, number, f"{prefix}.gunner", f"{prefix}.loader" if "crewed" in item.all_tags else None
                )
                self.dials[gun.gunner] = Dial(last, number)
                if gun.loader:
                    self.dials[gun.loader] = Dial(last, numbers.get(loaders[man.card.id], 0))
                self.guns.append(gun)

    def find_standing(self, now: Position) -> dict[int, TrackedFighter]:
        """Return the men who still have a wound, by number."""
        return {number: man for number, man in self.fighters.items() if now[man.wounds]}

    def list_crew_dials(self) -> list[str]:
        """List the dials of every gunner's and loader's place."""
        return [place for gun in self.guns for place in (gun.gunner, gun.loader) if place]

    def find_candidates(self, now: Position, place: str) -> dict[int, TrackedFighter]:
        """Find who could take a place in a crew. A man serves in one place, but a loader may take up his own gun."""
        own_loader = next((gun.loader for gun in self.guns if gun.gunner == place), None)
        busy = {now[other] for other in self.list_crew_dials() if other not in (place, own_loader)}
        first = self.dials[place].start
        return {n: man for n, man in self.find_standing(now).items() if n not in busy and (man.may_load or n == first)}

    def react_to_move(self, now: Position, move: Move, was: int) -> None:
        """Apply what follows from a tap: timers, fleeing, changes of crew, standing up and the medic's treatments."""
        self.timers.react_to_move(now, move, was)
        if self.score_sheet:
            self.score_sheet.react_to_move(now, move, was)
        if move.dial in ENDINGS and now[move.dial]:
            self.end_game(now, move.dial)
        if move.dial in self.list_crew_dials() and (number := now[move.dial]):
            if number not in self.find_candidates(now, move.dial):
                raise Refused(_("That member cannot serve this weapon now."))
            now.update({place: 0 for place in self.list_crew_dials() if place != move.dial and now[place] == number})
        for man in self.fighters.values():
            # Giving a wound back mends a slip of the finger. Standing a man up is something that happened.
            if move.dial == man.wounds and not was and not move.relative:
                now[man.revived] = 1
            if move.dial == man.wounds and not was and now[man.treated]:
                now[man.treated] = SAVED
            if move.dial == man.treated:
                self.treat(now, man)

    def end_game(self, now: Position, ending: str) -> None:
        """Make this the game's only ending. Raises `Refused` if the enemy flees from a band that has nobody left."""
        if self.side:
            if ending != "over":
                self.flee_first(now)
                now["routed"] = 0
        elif ending == "routed" and not self.find_standing(now):
            raise Refused(_("The whole band is out of action."))
        else:
            now.update({other: 0 for other in ENDINGS if other != ending})

    def flee_first(self, now: Position) -> None:
        """Note the turn of the band's flight. The first to flee ends the game, so raise `Refused` if the enemy did."""
        if now["routed"] and now[FLIGHT_TURN] <= now["turn"]:
            raise Refused(_("The enemy has fled."))
        now[FLIGHT_TURN] = now["turn"]

    def restore(self, now: Position, move: Move, before: State) -> None:
        """Put back the dials that a move changed. Raises `Refused` if both bands would then have fled."""
        now.update({dial: value for dial, value in before.items() if dial != FLIGHT_TURN})
        if now["fled"] and now["routed"]:
            raise Refused(_("The enemy has fled."))

    def count_losses(self, now: Position) -> int:
        """Count the men who are out of action."""
        return len(self.fighters) - len(self.find_standing(now))

    def count_cost_lost(self, now: Position) -> int:
        """Add up the cost of the men who are out of action."""
        return sum(man.card.outfit.cost for man in self.fighters.values() if not now[man.wounds])

    def is_beaten(self, now: Position) -> bool:
        """Tell whether the band has fled or has nobody standing."""
        return bool(now["fled"]) or not self.find_standing(now)

    def is_over(self, now: Position) -> bool:
        """Tell whether either band is beaten, or the player has ended the game."""
        return self.is_beaten(now) or any(now.get(ending) for ending in ENDINGS)

    def find_outcome(self, now: Position) -> Literal["", "won", "drawn", "lost"]:
        """Return how the game has ended for this band, or "" if nothing tells.

        A beaten band has lost whatever the mission's points, unless both are beaten.
        """
        enemy_beaten = now["routed"] or now["enemy.beaten"]
        if self.is_beaten(now):
            return "drawn" if enemy_beaten else "lost"
        if enemy_beaten:
            return "won"
        if not (now.get("over") and (mission := self.view_mission(now))):
            return ""
        ours, theirs = self.read_totals(mission)
        return "won" if ours > theirs else "lost" if ours < theirs else "drawn"

    def read_totals(self, mission: MissionView) -> tuple[int, int]:
        """Return the band's points in the mission, then its opponent's."""
        return mission.totals[self.seat - 1], mission.totals[self.enemy_seat - 1]

    def list_taken_up(self, now: Position) -> list[Gun]:
        """List the heavy weapons that are held by another man than the one who brought them."""
        return [gun for gun in self.guns if now[gun.gunner] not in (0, gun.owner)]

    def describe_progress(self, now: Position) -> str:
        """Give the turn and the losses."""
        turn = _("Turn %(turn)s") % {"turn": now["turn"]}
        return f"{turn} · {super().describe_progress(now)}"

    def copy_from_opponent(self, now: Position, other: Self, theirs: Position) -> None:
        """Copy the opponent's losses, whether he has fled or has nobody left, and the mission's score sheet."""
        now["routed"], now[FLIGHT_TURN] = theirs["fled"], theirs[FLIGHT_TURN]
        if now["routed"]:
            now["fled"] = 0
        now["enemy.losses"] = other.count_losses(theirs)
        now["enemy.beaten"] = int(not other.find_standing(theirs))
        if self.score_sheet:
            now[ENEMY_COST] = other.count_cost_lost(theirs)
            now.update({dial: theirs[dial] for dial in self.score_sheet.dials})

    def result(self, now: Position) -> FinalScore | None:
        """Score a shared game once it is over: by its mission, unless a band is beaten, which has the lower score."""
        if not self.side:
            return None
        enemy_beaten = now["routed"] or now["enemy.beaten"]
        if not (self.is_beaten(now) or enemy_beaten):
            mission = self.view_mission(now) if now.get("over") else None
            return FinalScore(*self.read_totals(mission), _("The mission’s victory points.")) if mission else None
        return FinalScore(
            0 if self.is_beaten(now) else max(now["enemy.losses"], 1),
            0 if enemy_beaten else max(self.count_losses(now), 1),
            _("The band that holds the field scores the enemies out of action, and at least 1."),
        )

    def treat(self, now: Position, man: TrackedFighter) -> None:
        """Spend one of a medic's treatments on a man, or give back one that was tapped by mistake."""
        if not now[man.treated]:
            if used := next((dial for dial in self.medics if now[dial] < self.dials[dial].most), None):
                now[used] += 1
        elif now[man.treated] != TENDED or now[man.wounds]:
            raise Refused(_("The medic only treats someone who is out of action."))
        elif at_hand := next((dial for dial, medic in self.medics.items() if now[dial] and now[medic.wounds]), None):
            now[at_hand] -= 1
        else:
            raise Refused(_("No medic is standing with a treatment left."))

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

    def view_mission(self, now: Position, *, follower: bool = False) -> MissionView | None:
        """Score the mission card, if there is one. The band's own losses count for its opponent."""
        if self.score_sheet is None:
            return None
        scored = self.position(now.state)
        scored["over"] = int(self.is_over(now))
        for mission in self.score_sheet.missions.values():
            mission.count_victims(scored, self.enemy_seat, self.count_cost_lost(now))
            if self.side:
                mission.count_victims(scored, self.seat, now[ENEMY_COST])
        return self.score_sheet.view(scored, follower=follower)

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

    def with_gear_moved(self, now: Position, document: Document) -> Document:
        """Return the band with each heavy weapon that was taken up in its new gunner's hands."""
        assert isinstance(document, Warband)
        for gun in self.list_taken_up(now):
            first, taker = self.fighters[gun.owner], self.fighters[now[gun.gunner]]
            document = hand_over(Force(document, self.catalogue), first.card.id, taker.card.id, gun.item.id)
        return document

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

    def list_patients(self, now: Position) -> list[TrackedFighter]:
        """List the men whom a medic treated. One who was simply stood up counts too, while treatments remain."""
        men = [man for man in self.fighters.values() if not man.treatments]
        marked = [man for man in men if now[man.treated] == TENDED or (now[man.treated] and now[man.wounds])]
        risen = [man for man in men if now[man.revived] and now[man.wounds] and not now[man.treated]]
        return (marked + risen)[: sum(self.dials[dial].most for dial in self.medics)]

    def casualties(self, now: Position) -> Played:
        """Report who fell, who was treated, what was spent and who fled, for the campaign."""
        men = self.fighters.values()
        spent = {
            man.card.id: tuple(
                supply.item.id
                for supply in man.supplies
                if supply.item and supply.item.uses == 1
                for _copy in range(self.dials[supply.dial].most - now[supply.dial])
            )
            for man in men
        }
        return Played(
            fallen=tuple(man.card.id for man in men if not now[man.wounds]),
            wounded=tuple(m.card.id for m in men if now[m.revived] or now[m.wounds] < self.dials[m.wounds].most),
            fled=bool(now["fled"]),
            enemy_fled=bool(now["routed"]),
            spent={member: items for member, items in spent.items() if items},
            kills={man.card.id: now[man.kills] for man in men if now[man.kills]},
            treated=tuple(man.card.id for man in self.list_patients(now)),
            left_out=self.left_out,
            outcome=self.find_outcome(now),
            wiped_out=not self.find_standing(now),
            taken_up={
                self.fighters[gun.owner].card.id: (self.fighters[now[gun.gunner]].card.id, gun.item.id)
                for gun in self.list_taken_up(now)
            },
        )
