"""A warband at the table: its losses, its guns' crews and its test to flee."""

from dataclasses import dataclass
from typing import Literal, Self

from django.utils.translation import gettext as _

from rules.document import Document
from rules.edits import Refused
from rules.play.campaigns import Played
from rules.play.missions.tracker import MissionView
from rules.play.shared import SharedTracker
from rules.play.tracker import Dial, FinalScore, Move, Position, State
from rules.warband.campaign.guns import hand_over
from rules.warband.catalogue import Item
from rules.warband.document import Warband
from rules.warband.force import Force
from rules.warband.play.fighters import SAVED, TENDED, ShownWeapon, TrackedFighter, add_fighter
from rules.warband.play.mission import build_score_sheet, find_seats
from rules.warband.play.timers import LAST_TURN, Timers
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

    def with_gear_moved(self, now: Position, document: Document) -> Document:
        """Return the band with each heavy weapon that was taken up in its new gunner's hands."""
        assert isinstance(document, Warband)
        for gun in self.list_taken_up(now):
            first, taker = self.fighters[gun.owner], self.fighters[now[gun.gunner]]
            document = hand_over(Force(document, self.catalogue), first.card.id, taker.card.id, gun.item.id)
        return document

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
