"""Completes a warband: first what the rules demand, then men and guns, then better ones, and small gear last."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from django.utils.translation import gettext_lazy as _

from rules.assist.capped_checker import CappedChecker
from rules.assist.completion import WELL_SPENT, explain_impossible, require_budget
from rules.findings import Finding
from rules.warband.assist.attempt import Attempt
from rules.warband.assist.completion_preferences import MEN_PER_HERO, has_room_for, is_absurd, is_odd, is_padding
from rules.warband.catalogue import Item, WarbandCatalogue
from rules.warband.checks import check
from rules.warband.document import MAX_GEAR, Member, Warband
from rules.warband.edits import with_formation_skill
from rules.warband.faction_index import FactionProfile
from rules.warband.force import Fighter, kit_for
from rules.warband.kit import rank_visibility
from rules.warband.subjects import Goods

T = TypeVar("T")
TRIES = 40


@dataclass(frozen=True)
class Preferences:
    """What completion prefers to buy, for one leaning."""

    # These go from −1, which prefers the cheapest, to 1, which prefers the dearest.
    men: float
    guns: float
    # These are the chances of adding each further hero or specialist, and each support weapon.
    specialists: float
    support: float


LEANINGS = {"balanced": _("Balanced"), "numbers": _("Numbers"), "elite": _("Elite"), "firepower": _("Firepower")}
PREFERENCES = {
    "balanced": Preferences(men=0, guns=-0.3, specialists=0.3, support=0.8),
    "numbers": Preferences(men=-1, guns=-1, specialists=0, support=0),
    "elite": Preferences(men=1, guns=0.2, specialists=0.7, support=0.4),
    "firepower": Preferences(men=-0.2, guns=0.7, specialists=0.1, support=1),
}
CHEAPEST = Preferences(men=-9, guns=-9, specialists=0, support=0)


def with_item(member: Member, item: Item, instead_of: str | None = None) -> Member:
    """Return the member with one more item, in place of another if one is named."""
    gear = [name for name in member.gear if name != instead_of]
    return member.but(gear=(*gear, item.id))


class BandCompleter:
    """Spends a band's remaining points, by one set of preferences."""

    def __init__(self, attempt: Attempt, preferences: Preferences, dice: random.Random) -> None:
        self.attempt, self.preferences, self.dice, self.index = attempt, preferences, dice, attempt.index
        formation = self.index.formation(attempt.document.options)
        self.faction_profiles = [
            faction_profile
            for name, faction_profile in self.index.faction_profiles.items()
            if not (formation and name in formation.bars)
        ]
        self.soldiers = [faction_profile for faction_profile in self.faction_profiles if faction_profile.is_plain]
        self.specialists = [
            faction_profile for faction_profile in self.faction_profiles if not faction_profile.is_plain
        ]
        # The collection, and not the budget, has ended the recruiting.
        self.short = False

    def shuffle_by_price(self, priced: Iterable[tuple[T, int]], bias: float) -> list[T]:
        """Shuffle priced things. A positive `bias` brings the dear ones first, and a negative one the cheap."""
        by_price = sorted(priced, key=lambda pair: pair[1])
        places = [self.dice.random() * len(by_price) - 2 * bias * rank for rank in range(len(by_price))]
        return [by_price[rank][0] for rank in sorted(range(len(by_price)), key=places.__getitem__)]

    def shuffle_profiles(self, faction_profiles: Iterable[FactionProfile]) -> list[FactionProfile]:
        """Shuffle profiles, with those of the preferred price likelier to come first."""
        return self.shuffle_by_price(
            ((faction_profile, faction_profile.profile.price) for faction_profile in faction_profiles),
            self.preferences.men,
        )

    def list_items(self, faction_profile: FactionProfile) -> list[Item]:
        """List the items that a profile may buy, always or on a condition."""
        return [item for item in self.index.items.values() if item.id in faction_profile.goods]

    def list_guns(self, faction_profile: FactionProfile) -> list[Item]:
        """List a profile's ordinary guns, the preferred first, then its handguns. Support weapons are left out."""
        goods = [item for item in self.list_items(faction_profile) if not item.upkeep and not item.rarity]
        long = ((item, faction_profile.prices[item.id]) for item in goods if item.kind == "individual")
        guns = self.shuffle_by_price(long, self.preferences.guns) + [item for item in goods if item.kind == "handgun"]
        if self.attempt.force.owned and not faction_profile.is_plain:
            # He takes a miniature that the rank and file cannot use, and leaves them theirs.
            guns.sort(key=lambda gun: sum(gun.id in soldier.open_to for soldier in self.soldiers))
        return guns

    def make_armed_recruits(self, faction_profile: FactionProfile, after: int = 0) -> Iterator[Member]:
        """Yield a recruit of this profile with each gun that the band can afford."""
        affordable = self.attempt.left - faction_profile.profile.price
        if faction_profile.comes_armed or not faction_profile.profile.fights:
            yield self.attempt.make_recruit(faction_profile, after=after)
        else:
            guns = (gun for gun in self.list_guns(faction_profile) if faction_profile.prices[gun.id] <= affordable)
            yield from (self.attempt.make_recruit(faction_profile, gun.id, after=after) for gun in guns)

    def add_recruit(self, faction_profiles: Iterable[FactionProfile]) -> bool:
        """Add one armed recruit of any of these profiles, and tell whether one was accepted."""
        wanted = self.shuffle_profiles(
            faction_profile
            for faction_profile in faction_profiles
            if has_room_for(faction_profile, self.attempt.force, short=self.short)
        )
        return any(
            self.attempt.try_change(recruit)
            for faction_profile in wanted
            for recruit in self.make_armed_recruits(faction_profile)
        )

    def propose_additions(self, error: Finding) -> Iterator[tuple[Member, ...]]:
        """Yield sets of new or changed members that might mend an error."""
        attempt, force = self.attempt, self.attempt.force
        if error.code == "leader":
            present = [man for man in force.fighters if man.kit.faction_profile.rank.may_lead]
            yield from ((man.member.but(leader=True),) for man in present)
            faction_profiles = self.shuffle_profiles(
                faction_profile for faction_profile in self.faction_profiles if faction_profile.rank.may_lead
            )
            yield from (
                (recruit.but(leader=True),)
                for faction_profile in faction_profiles
                for recruit in self.make_armed_recruits(faction_profile)
            )
            yield from (
                (attempt.make_recruit(faction_profile).but(leader=True),) for faction_profile in faction_profiles
            )
        if (fighter := force.find_fighter(error.member)) is None:
            return
        member, faction_profile = fighter.member, fighter.kit.faction_profile
        if error.code == "loader" and force.find_fighter(member.loader) is None:
            yield from (
                (member.but(loader=spare_man.member.id),) for spare_man in force.list_possible_loaders(member.id)
            )
            hired = [
                recruit for other in self.shuffle_profiles(self.soldiers) for recruit in self.make_armed_recruits(other)
            ]
            for recruit in [*hired, *map(attempt.make_recruit, self.soldiers)]:
                yield recruit, member.but(loader=recruit.id)
        if error.code == "formation" and member.formation_skill is None:
            yield (with_formation_skill(member, attempt.document, self.index),)
        for item in fighter.kit.unfitted:
            yield from ((with_item(member, self.index.items[name]),) for name in item.fits)
        for allowance in (
            faction_profile.conditional.get(error.subject.id, []) if isinstance(error.subject, Goods) else ()
        ):
            if other := self.index.faction_profiles.get(allowance.needs_profile):
                yield from self.propose_required_men(other, allowance.needs_item, allowance.needs_count)

    def propose_required_men(
        self, faction_profile: FactionProfile, item: str | None, most: int
    ) -> Iterator[tuple[Member, ...]]:
        """Yield more and more men of a profile, each with the item if one is named. Those in the band come first."""
        men = [
            with_item(man.member, self.index.items[item])
            for man in self.attempt.force.fighters
            if item
            and man.kit.faction_profile is faction_profile
            and self.index.items[item].kind not in man.kit.gear_tags
        ][:most]
        men += [self.attempt.make_recruit(faction_profile, *filter(None, [item]), after=n) for n in range(most)]
        yield from (tuple(men[:size]) for size in range(1, most + 1))

    def mend_errors(self) -> None:
        """Mend the band's errors by adding to it, and stop at the first that cannot be mended."""
        for error in self.attempt.result.errors:
            standing = any(other.key == error.key for other in self.attempt.result.errors)
            if standing and not any(
                self.attempt.try_change(*men, mending=error) for men in self.propose_additions(error)
            ):
                return

    def arm_the_unarmed(self) -> None:
        """Buy a gun for each member who has none, keeping enough points for the others to have one too."""
        bare = [
            man
            for man in self.attempt.force.fighters
            if man.kit.gun is None and self.list_guns(man.kit.faction_profile)
        ]
        least = [
            min(man.kit.faction_profile.prices[gun.id] for gun in self.list_guns(man.kit.faction_profile))
            for man in bare
        ]
        for position, man in enumerate(bare):
            faction_profile = man.kit.faction_profile
            kept_for_others = sum(least[position + 1 :])
            spare = max(self.attempt.left - kept_for_others, least[position])
            guns = [gun for gun in self.list_guns(faction_profile) if faction_profile.prices[gun.id] <= spare]
            blades = [
                item
                for item in self.list_items(faction_profile)
                if item.kind == "melee" and "weapon" not in man.kit.gear_tags
            ]
            # A blade is for want of points. For want of a miniature, he stays unarmed for the player to see.
            for item in guns or blades:
                if self.attempt.try_change(with_item(man.member, item)):
                    break

    def add_support(self) -> None:
        """Recruit men with support weapons, as often as the preferences say."""
        weapons = [item for item in self.index.items.values() if item.upkeep and item.id in self.index.available]
        # A heavy weapon first, then the lighter ones.
        heavy = self.shuffle_by_price(
            ((item, item.price) for item in weapons if item.kind == "heavy"), self.preferences.guns + 0.5
        )
        lighter = [[item] for item in weapons if item.kind != "heavy"]
        for turn, choices in enumerate([heavy, *lighter, heavy]):
            chance = self.preferences.support * (0.55 if turn else 1)
            if self.dice.random() < chance and self.attempt.left > (self.attempt.document.budget or 0) // 4:
                for item in choices:
                    if self.add_gunner(item):
                        break

    def add_gunner(self, weapon: Item) -> bool:
        """Add a soldier with this weapon, and his loader if it needs one. Tell whether he was accepted."""
        for faction_profile in self.shuffle_profiles(
            faction_profile for faction_profile in self.soldiers if weapon.id in faction_profile.open_to
        ):
            sidearms = self.list_guns(faction_profile)[:1] if weapon.kind == "single-use" else []
            gunner = self.attempt.make_recruit(faction_profile, weapon.id, *(gun.id for gun in sidearms))
            if "crewed" not in weapon.all_tags:
                return self.attempt.try_change(gunner)
            loaders = (
                man
                for other in self.shuffle_profiles(self.soldiers)
                for man in self.make_armed_recruits(other, after=1)
            )
            if any(self.attempt.try_change(gunner.but(loader=man.id), man) for man in loaders):
                return True
            spare_men = self.attempt.force.list_possible_loaders(gunner.id)
            return any(self.attempt.try_change(gunner.but(loader=spare_man.member.id)) for spare_man in spare_men[:1])
        return False

    def use_up_collection(self) -> None:
        """Field the player's other miniatures, whatever the leaning, once the plain soldiers' have run out."""
        attempt = self.attempt
        for weapon in self.index.items.values():
            while not attempt.checker.is_exhausted and attempt.force.needed[weapon.id] < attempt.force.owned.get(
                weapon.id, 0
            ):
                if not (self.add_gunner(weapon) if weapon.upkeep else self.add_recruit(self.specialists)):
                    break

    def add_specialists(self) -> None:
        """Recruit further heroes and specialists, as often as the preferences say."""
        places = 2 + self.attempt.left // 150
        if owned := sum(self.attempt.force.owned.values()):
            places = min(places, owned // (MEN_PER_HERO + 1) - 1)
        for _place in range(places):
            if (
                self.dice.random() < self.preferences.specialists
                and self.attempt.left > (self.attempt.document.budget or 0) // 2
            ):
                self.add_recruit(self.specialists)

    def propose_upgrades(self, fighter: Fighter, *, major: bool) -> Iterator[Member]:
        """Yield dearer versions of a member. Major upgrades change his profile or gun; the others add small gear."""
        member, kit, faction_profile = fighter.member, fighter.kit, fighter.kit.faction_profile
        chosen = self.attempt.chosen.get(member.id)
        goods = self.list_items(faction_profile)
        # Grenades and bayonets come before knives and smoke.
        goods.sort(key=lambda item: self.dice.random() - (1 if item.strength or item.fits else 0))
        for item in goods:
            kind = self.index.kinds[item.kind]
            if major != (item.kind != "handgun" and rank_visibility(self.index, item) > 0):
                continue
            rival = next((held for held in kit.gear if held.item.kind == item.kind and kind.exclusive), None)
            if rival is None:
                yield self.update_loader(with_item(member, item), fighter)
            elif not rival.free and not (chosen and rival.item.id in chosen.gear):
                yield self.update_loader(self.drop_loose_fittings(with_item(member, item, rival.item.id)), fighter)
        if major and chosen is None:
            for other in self.shuffle_by_price(((other, other.profile.price) for other in self.faction_profiles), 0.5):
                if other.profile.price > faction_profile.profile.price and has_room_for(
                    other, self.attempt.force, short=self.short
                ):
                    yield from self.propose_promotions(member, other)
        elif not major and not kit.skills:
            skills = [name for name in self.index.skills if name in faction_profile.goods and name not in kit.rules]
            yield from (member.but(skills=(name,)) for name in skills)

    def propose_promotions(self, member: Member, faction_profile: FactionProfile) -> Iterator[Member]:
        """Yield the member with another profile, keeping the gear that it allows or else with a new gun."""
        promoted = member.but(profile=faction_profile.profile.id, skills=(), formation_skill=None)
        kept = promoted.but(gear=tuple(name for name in member.gear if name in faction_profile.open_to))
        for candidate in (
            kept,
            *(promoted.but(gear=recruit.gear, loader=None) for recruit in self.make_armed_recruits(faction_profile)),
        ):
            if kit_for(self.index, candidate).main_weapon or not faction_profile.profile.fights:
                yield with_formation_skill(self.drop_loose_fittings(candidate), self.attempt.document, self.index)

    def drop_loose_fittings(self, member: Member) -> Member:
        """Return the member without fittings that have lost their weapon, unless the player chose them."""
        loose = {item.id for item in kit_for(self.index, member).unfitted}
        chosen = self.attempt.chosen.get(member.id)
        going = loose.difference(chosen.gear if chosen else ())
        return member.but(gear=tuple(name for name in member.gear if name not in going)) if going else member

    def update_loader(self, member: Member, fighter: Fighter) -> Member:
        """Return the member with a loader if his weapon needs one and a man is free, and with none if it needs none."""
        if "crewed" not in kit_for(self.index, member).gear_tags:
            return member if member.loader is None else member.but(loader=None)
        spare_men = [] if member.loader else self.attempt.force.list_possible_loaders(member.id)
        return member.but(loader=spare_men[0].member.id) if spare_men else member

    def is_worth_trying(self, better: Member, fighter: Fighter, *, major: bool, allow_odd: bool, loads: bool) -> bool:
        """Tell whether the band can pay for an upgrade, and whether a player would make it."""
        old, new = fighter.kit, kit_for(self.index, better)
        if not 0 < new.cost - old.cost <= self.attempt.left:
            return False
        if len(better.gear) > MAX_GEAR or new.overloads or new.unfitted:
            return False
        if is_absurd(new, old, chosen=fighter.member.id in self.attempt.chosen):
            return False
        if major:
            return allow_odd or not is_odd(new, old, loads=loads)
        return not (self.short and is_padding(new, old))

    def shuffle_heroes_first(self) -> list[Fighter]:
        """List the band's heroes in a random order, then the other members likewise."""
        return sorted(
            self.attempt.force.fighters, key=lambda man: self.dice.random() - ("hero" in man.kit.faction_profile.tags)
        )

    def buy_upgrades(self, *, major: bool, allow_odd: bool = False) -> None:
        """Buy one upgrade for each member in turn, until none is left.

        With `allow_odd`, unusual ones are bought too.
        """
        attempt = self.attempt
        refused: set[Member] = set()
        while True:
            cost_before = attempt.result.cost
            loaders = {member.loader for member in attempt.document.members}
            for fighter in self.shuffle_heroes_first():
                if attempt.left <= 0 or attempt.checker.is_exhausted:
                    return
                loads = fighter.member.id in loaders
                for better in self.propose_upgrades(fighter, major=major):
                    if not self.is_worth_trying(better, fighter, major=major, allow_odd=allow_odd, loads=loads):
                        continue
                    if better in refused or attempt.checker.is_exhausted:
                        continue
                    if attempt.try_change(better):
                        break
                    refused.add(better)
            if attempt.result.cost == cost_before:
                return

    def run(self) -> Attempt:
        """Complete the band: mend its errors, arm it, recruit, then spend the rest on upgrades."""
        attempt = self.attempt
        self.mend_errors()
        if not attempt.result.legal:
            return attempt
        self.arm_the_unarmed()
        self.add_support()
        self.add_specialists()
        while not attempt.checker.is_exhausted:
            attempt.ran_out = False
            if not self.add_recruit(self.soldiers):
                break
        self.short = attempt.ran_out
        if self.short:
            self.use_up_collection()
        # A band that is short of men, not of points, spends on quality. Others keep their small change for grenades.
        if attempt.left > min((faction_profile.profile.price for faction_profile in self.soldiers), default=0):
            self.buy_upgrades(major=True)
        self.buy_upgrades(major=False)
        for major in () if self.short else (True, False):
            self.buy_upgrades(major=major, allow_odd=True)
        return attempt


def score_attempt(attempt: Attempt) -> tuple[bool, bool, int]:
    """Score an attempt: first whether it is legal, then whether all are armed, then the points spent."""
    armed = all(finding.code != "unarmed" for finding in attempt.result.findings)
    return attempt.result.legal, armed, attempt.result.cost


def complete(document: Warband, catalogue: WarbandCatalogue, seed: int, leaning: str) -> Warband:
    """Fill a band up to its budget, keeping all that the player chose. Raises `Impossible` if none is legal."""
    budget = require_budget(document.budget)
    dice = random.Random(seed)
    checker: CappedChecker[Warband, WarbandCatalogue] = CappedChecker(check, catalogue)
    attempts: list[Attempt] = []
    for number in range(TRIES):
        # The player's leaning gets the first tries. If it cannot spend the budget, any other may.
        preferences = (
            PREFERENCES[leaning] if number < 4 and number != 2 else dice.choice([CHEAPEST, *PREFERENCES.values()])
        )
        attempt = Attempt(document, checker, lenient=number > 0)
        completer = BandCompleter(attempt, CHEAPEST if number == 2 else preferences, dice)
        attempts.append(completer.run())
        legal, armed, cost = score_attempt(attempt)
        # More tries would only find odder ways to spend the rest.
        if legal and completer.short:
            break
        if (legal and armed and cost >= WELL_SPENT * budget) or checker.is_exhausted:
            break
    well_spent = [
        attempt for attempt in attempts if attempt.result.legal and attempt.result.cost >= WELL_SPENT * budget
    ]
    best = max(well_spent or attempts, key=score_attempt)
    if not best.result.legal:
        raise explain_impossible(min(attempts, key=lambda attempt: len(attempt.result.errors)).result.errors)
    return best.document
