"""A warband at the table: its losses, its guns' crews and its test to flee."""

from dataclasses import dataclass
from typing import Self

from django.utils.translation import gettext as _

from rules.edits import Refused
from rules.play.campaigns import Played
from rules.play.tracker import Counter, Dial, Move, Position, Reminder, Result, Tracker, View
from rules.warband.figures import Stat, losses_to_flee
from rules.warband.play.fighters import SAVED, TENDED, Arm, Fighter, enlist
from rules.warband.play.timers import Running, Timers
from rules.warband.sheet import WarbandSheet, as_fielded

# Room enough for any band. This is not a rule.
MOST_LOSSES = 999


@dataclass(frozen=True, slots=True)
class Gun:
    """A heavy weapon. Its dials hold the numbers of the men who serve it, or 0."""

    name: str
    gunner: str
    loader: str | None


@dataclass(frozen=True, slots=True)
class Place:
    """A place in a gun's crew, and who could take it."""

    counter: Counter
    holder: str
    candidates: tuple[tuple[int, str], ...]


@dataclass(frozen=True, slots=True)
class Crew:
    gun: str
    places: tuple[Place, ...]
    trouble: str


@dataclass(frozen=True, slots=True)
class Man:
    id: str
    number: int
    picture: str
    section: str
    arms: tuple[Arm, ...]
    # It launches his mass attack, if he can lead one.
    attack: Counter | None
    # The other dials that spend his supplies.
    spent_by: str
    title: str
    profile: str
    leader: bool
    stats: tuple[Stat, ...]
    wounds: Counter
    supplies: tuple[Counter, ...]
    notes: tuple[Reminder, ...]
    kills: Counter
    # On or off. None for a medic, and in a band that has none.
    treated: Counter | None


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


class WarbandTracker(Tracker):
    def __init__(self, sheet: WarbandSheet, side: str = "") -> None:
        super().__init__(sheet.heading.title, sheet.heading.faction, side)
        sheet = as_fielded(sheet)
        present = [card for card in sheet.cards if not card.absent]
        if not present:
            raise Refused(_("This band has nobody to field. Recruit a member first."))
        self.left_out = tuple(member.id for member in sheet.force.document.members if member.record.misses)
        self.flee_test = sheet.force.index.faction.flee_test
        self.fighters = {card.number: enlist(self, sheet.force, card) for card in present}
        self.medics = {man.treatments: man for man in self.fighters.values() if man.treatments}
        self.dials |= {"fled": Dial(1), "routed": Dial(1)}
        if side:
            self.dials |= {"enemy.losses": Dial(MOST_LOSSES), "enemy.beaten": Dial(1)}
            self.heard = {"routed", "enemy.losses", "enemy.beaten"}
        self.colour = sheet.heading.colour
        self.in_campaign = sheet.force.document.standing is not None
        self.timers = Timers(self, sheet.force.index, self.fighters.values())
        self.guns: list[Gun] = []
        numbers = {card.id: card.number for card in present}
        last = max(self.fighters)
        loaders = {man.member.id: man.member.loader or "" for man in sheet.force.troopers}
        for number, man in self.fighters.items():
            for item in (item for item in man.items if "heavy" in item.all_tags):
                prefix = f"g{len(self.guns)}"
                gun = Gun(str(item.name), f"{prefix}.gunner", f"{prefix}.loader" if "crewed" in item.all_tags else None)
                self.dials[gun.gunner] = Dial(last, number)
                if gun.loader:
                    self.dials[gun.loader] = Dial(last, numbers.get(loaders[man.card.id], 0))
                self.guns.append(gun)

    def standing(self, now: Position) -> dict[int, Fighter]:
        return {number: man for number, man in self.fighters.items() if now[man.wounds]}

    def places(self) -> list[str]:
        return [place for gun in self.guns for place in (gun.gunner, gun.loader) if place]

    def candidates(self, now: Position, place: str) -> dict[int, Fighter]:
        """A loader may take up his own gun. Otherwise a man serves in one place."""
        own_loader = next((gun.loader for gun in self.guns if gun.gunner == place), None)
        busy = {now[other] for other in self.places() if other not in (place, own_loader)}
        first = self.dials[place].start
        return {n: man for n, man in self.standing(now).items() if n not in busy and (man.may_load or n == first)}

    def settle(self, now: Position, move: Move, was: int) -> None:
        self.timers.settle(now, move, was)
        if move.dial in ("fled", "routed") and now[move.dial]:
            # The game ends when the first band flees.
            if self.side and now["routed"]:
                raise Refused(_("The enemy has fled."))
            now["routed" if move.dial == "fled" else "fled"] = 0
        if move.dial in self.places() and (number := now[move.dial]):
            if number not in self.candidates(now, move.dial):
                raise Refused(_("That member cannot serve this weapon now."))
            now.update({place: 0 for place in self.places() if place != move.dial and now[place] == number})
        for man in self.fighters.values():
            # Giving a wound back mends a slip of the finger. Standing a man up is something that happened.
            if move.dial == man.wounds and not was and not move.relative:
                now[man.revived] = 1
            if move.dial == man.wounds and not was and now[man.treated]:
                now[man.treated] = SAVED
            if move.dial == man.treated:
                self.treat(now, man)

    def losses(self, now: Position) -> int:
        return len(self.fighters) - len(self.standing(now))

    def beaten(self, now: Position) -> bool:
        return bool(now["fled"]) or not self.standing(now)

    def hear(self, now: Position, other: Self, theirs: Position) -> None:
        now["turn"], now["routed"] = theirs["turn"], theirs["fled"]
        now["enemy.losses"] = other.losses(theirs)
        now["enemy.beaten"] = int(other.beaten(theirs))

    def result(self, now: Position) -> Result | None:
        """The higher score wins a match, so the band that holds the field must have it."""
        if not (self.side and (self.beaten(now) or now["enemy.beaten"])):
            return None
        return Result(
            0 if self.beaten(now) else max(now["enemy.losses"], 1),
            0 if now["enemy.beaten"] else max(self.losses(now), 1),
            _("The band that holds the field scores the enemies out of action, and at least 1."),
        )

    def treat(self, now: Position, man: Fighter) -> None:
        """Spends one of a medic's treatments, or gives back one that was tapped by mistake."""
        if not now[man.treated]:
            if used := next((dial for dial in self.medics if now[dial] < self.dials[dial].most), None):
                now[used] += 1
        elif now[man.treated] != TENDED or now[man.wounds]:
            raise Refused(_("The medic only treats someone who is out of action."))
        elif at_hand := next((dial for dial, medic in self.medics.items() if now[dial] and now[medic.wounds]), None):
            now[at_hand] -= 1
        else:
            raise Refused(_("No medic is standing with a treatment left."))

    def crew(self, now: Position, gun: Gun) -> Crew:
        standing, trouble = self.standing(now), ""
        if now[gun.gunner] not in standing:
            trouble = _("%(gun)s: no gunner. A friend within 3” may take it up.") % {"gun": gun.name}
        elif gun.loader and now[gun.loader] not in standing:
            trouble = _("%(gun)s: no loader. It cannot fire until another takes his place.") % {"gun": gun.name}
        places = (
            Place(
                now.counter(place, label),
                standing[now[place]].name if now[place] in standing else "",
                tuple((number, man.name) for number, man in self.candidates(now, place).items()),
            )
            for place, label in ((gun.gunner, _("Gunner")), (gun.loader, _("Loader")))
            if place
        )
        return Crew(gun.name, tuple(places), trouble)

    def whose_pluck(self, standing: list[Fighter]) -> str:
        steadiest = max(standing, key=lambda man: man.pluck)
        named = [man for man in standing if man.rallies] + [man for man in standing if man.card.leader]
        tester = steadiest if self.flee_test == "highest" or not named else named[0]
        values = {"name": tester.name, "pluck": tester.pluck}
        if named or self.flee_test == "highest":
            return _("Test to flee, on Pluck %(pluck)s (%(name)s).") % values
        return (
            _("Test to flee. With no leader, see your rulebook: the best Pluck left is %(pluck)s (%(name)s).") % values
        )

    def morale(self, now: Position, threshold: int) -> list[str]:
        standing = list(self.standing(now).values())
        if now["fled"] or now["routed"]:
            endings = {"fled": _("The band has fled."), "routed": _("The enemy has fled.")}
            return [ending for dial, ending in endings.items() if now[dial]]
        if not standing:
            return [_("The whole band is out of action.")]
        tests = self.flee_test != "never" and self.losses(now) >= threshold
        return [self.whose_pluck(standing)] if tests else []

    def man(self, now: Position, fighter: Fighter, follower: bool) -> Man:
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
        attack = self.timers.launcher(now, fighter)
        patients = [other.treated for other in self.fighters.values()] if fighter.treatments else []
        return Man(
            id=card.id,
            number=card.number,
            picture=card.outfit.picture,
            section=card.outfit.section,
            arms=fighter.arms,
            attack=attack,
            spent_by=" ".join([*([attack.id] if attack else []), *patients]),
            title=card.title,
            profile=profile,
            leader=card.leader,
            stats=card.outfit.stats,
            wounds=wounds,
            supplies=tuple(supplies),
            notes=tuple(note for note in fighter.notes if all(arm.note != note for arm in fighter.arms)),
            kills=now.counter(fighter.kills, _("Kills")),
            treated=treated if self.medics and not fighter.treatments else None,
        )

    def view(self, now: Position, *, follower: bool) -> WarbandView:
        size = len(self.fighters)
        threshold = losses_to_flee(size)
        crews = tuple(self.crew(now, gun) for gun in self.guns)
        flee = _("Test to flee once losses reach %(losses)s of %(size)s.") % {"losses": threshold, "size": size}
        # A gun whose gunner is down stays on its card alone, or it would nag for the rest of the game.
        silenced = [crew.trouble for crew in crews if crew.trouble and crew.places[0].holder]
        endings = (now.counter("fled", _("The band fled")), now.counter("routed", _("The enemy fled")))
        return WarbandView(
            tally=_("Losses %(losses)s/%(size)s") % {"losses": self.losses(now), "size": size},
            alerts=(*self.morale(now, threshold), *silenced),
            turn=now.counter("turn", _("Turn")),
            timers=tuple(self.timers.running(now)),
            timed_by=" ".join(self.timers.causes(now)),
            tally_pattern=_("Losses %(losses)s/%(size)s") % {"losses": "#", "size": size},
            men=tuple(self.man(now, fighter, follower) for fighter in self.fighters.values()),
            crews=crews,
            flee=_("This band never tests to flee.") if self.flee_test == "never" else flee,
            flee_from=None if self.flee_test == "never" else threshold,
            endings=tuple(ending for ending in endings if ending.id not in self.heard),
        )

    def patients(self, now: Position) -> list[Fighter]:
        """Only a medic gets a man up, so one who was simply stood up counts too, while treatments remain."""
        men = [man for man in self.fighters.values() if not man.treatments]
        marked = [man for man in men if now[man.treated] == TENDED or (now[man.treated] and now[man.wounds])]
        risen = [man for man in men if now[man.revived] and now[man.wounds] and not now[man.treated]]
        return (marked + risen)[: sum(self.dials[dial].most for dial in self.medics)]

    def casualties(self, now: Position) -> Played:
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
            treated=tuple(man.card.id for man in self.patients(now)),
            left_out=self.left_out,
        )
