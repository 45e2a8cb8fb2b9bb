"""Completes a warband: first what the rules demand, then men and guns, then better ones, and small gear last."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from django.utils.translation import gettext_lazy as _

from rules.assist.completion import WELL_SPENT, blocked_by, require_budget
from rules.assist.inspector import Inspector
from rules.findings import Finding
from rules.warband.assist.attempt import Attempt
from rules.warband.assist.manners import MEN_PER_HERO, has_place, is_absurd, is_odd, is_padding
from rules.warband.catalogue import Item, WarbandCatalogue
from rules.warband.checks import check
from rules.warband.document import MAX_GEAR, Member, Warband
from rules.warband.edits import in_formation
from rules.warband.faction_index import Post
from rules.warband.force import Trooper, kit_for
from rules.warband.kit import visibility
from rules.warband.subjects import Goods

T = TypeVar("T")
TRIES = 40


@dataclass(frozen=True)
class Taste:
    # From −1 (the cheapest) to 1 (the dearest).
    men: float
    guns: float
    # Chances: of each further hero or specialist, and of each support weapon.
    specialists: float
    support: float


LEANINGS = {"balanced": _("Balanced"), "numbers": _("Numbers"), "elite": _("Elite"), "firepower": _("Firepower")}
TASTES = {
    "balanced": Taste(men=0, guns=-0.3, specialists=0.3, support=0.8),
    "numbers": Taste(men=-1, guns=-1, specialists=0, support=0),
    "elite": Taste(men=1, guns=0.2, specialists=0.7, support=0.4),
    "firepower": Taste(men=-0.2, guns=0.7, specialists=0.1, support=1),
}
THRIFT = Taste(men=-9, guns=-9, specialists=0, support=0)


def with_item(member: Member, item: Item, instead_of: str | None = None) -> Member:
    gear = [name for name in member.gear if name != instead_of]
    return member.but(gear=(*gear, item.id))


class Quartermaster:
    def __init__(self, attempt: Attempt, taste: Taste, dice: random.Random) -> None:
        self.attempt, self.taste, self.dice, self.index = attempt, taste, dice, attempt.index
        formation = self.index.formation(attempt.document.options)
        self.posts = [post for name, post in self.index.posts.items() if not (formation and name in formation.bars)]
        self.soldiers = [post for post in self.posts if post.is_plain]
        self.specialists = [post for post in self.posts if not post.is_plain]
        # The collection, and not the budget, has ended the recruiting.
        self.short = False

    def ranked(self, priced: Iterable[tuple[T, int]], bias: float) -> list[T]:
        by_price = sorted(priced, key=lambda pair: pair[1])
        places = [self.dice.random() * len(by_price) - 2 * bias * rank for rank in range(len(by_price))]
        return [by_price[rank][0] for rank in sorted(range(len(by_price)), key=places.__getitem__)]

    def by_taste(self, posts: Iterable[Post]) -> list[Post]:
        return self.ranked(((post, post.profile.price) for post in posts), self.taste.men)

    def goods(self, post: Post) -> list[Item]:
        return [item for item in self.index.items.values() if item.id in post.goods]

    def guns(self, post: Post) -> list[Item]:
        """His ordinary guns by taste, then a handgun. Support weapons are handed out apart."""
        goods = [item for item in self.goods(post) if not item.upkeep and not item.rarity]
        long = ((item, post.prices[item.id]) for item in goods if item.kind == "individual")
        guns = self.ranked(long, self.taste.guns) + [item for item in goods if item.kind == "handgun"]
        if self.attempt.force.owned and not post.is_plain:
            # He takes a miniature that the rank and file cannot use, and leaves them theirs.
            guns.sort(key=lambda gun: sum(gun.id in soldier.open_to for soldier in self.soldiers))
        return guns

    def armed(self, post: Post, after: int = 0) -> Iterator[Member]:
        affordable = self.attempt.left - post.profile.price
        if post.comes_armed or not post.profile.fights:
            yield self.attempt.recruit(post, after=after)
        else:
            guns = (gun for gun in self.guns(post) if post.prices[gun.id] <= affordable)
            yield from (self.attempt.recruit(post, gun.id, after=after) for gun in guns)

    def enlist(self, posts: Iterable[Post]) -> bool:
        wanted = self.by_taste(post for post in posts if has_place(post, self.attempt.force, short=self.short))
        return any(self.attempt.take(recruit) for post in wanted for recruit in self.armed(post))

    def companions(self, error: Finding) -> Iterator[tuple[Member, ...]]:
        """Additions that might mend an error."""
        attempt, force = self.attempt, self.attempt.force
        if error.code == "leader":
            present = [man for man in force.troopers if man.kit.post.rank.may_lead]
            yield from ((man.member.but(leader=True),) for man in present)
            posts = self.by_taste(post for post in self.posts if post.rank.may_lead)
            yield from ((recruit.but(leader=True),) for post in posts for recruit in self.armed(post))
            yield from ((attempt.recruit(post).but(leader=True),) for post in posts)
        if (trooper := force.trooper(error.member)) is None:
            return
        member, post = trooper.member, trooper.kit.post
        if error.code == "loader" and force.trooper(member.loader) is None:
            yield from ((member.but(loader=hand.member.id),) for hand in force.free_hands(member.id))
            hired = [recruit for other in self.by_taste(self.soldiers) for recruit in self.armed(other)]
            for recruit in [*hired, *map(attempt.recruit, self.soldiers)]:
                yield recruit, member.but(loader=recruit.id)
        if error.code == "formation" and member.formation_skill is None:
            yield (in_formation(member, attempt.document, self.index),)
        for item in trooper.kit.unfitted:
            yield from ((with_item(member, self.index.items[name]),) for name in item.fits)
        for allowance in post.conditional.get(error.subject.id, []) if isinstance(error.subject, Goods) else ():
            if other := self.index.posts.get(allowance.needs_profile):
                yield from self.escorts(other, allowance.needs_item, allowance.needs_count)

    def escorts(self, post: Post, item: str | None, most: int) -> Iterator[tuple[Member, ...]]:
        """More and more men of a profile, each with the item if one is named. Those already there come first."""
        men = [
            with_item(man.member, self.index.items[item])
            for man in self.attempt.force.troopers
            if item and man.kit.post is post and self.index.items[item].kind not in man.kit.gear_tags
        ][:most]
        men += [self.attempt.recruit(post, *filter(None, [item]), after=n) for n in range(most)]
        yield from (tuple(men[:size]) for size in range(1, most + 1))

    def legalise(self) -> None:
        for error in self.attempt.result.errors:
            standing = any(other.key == error.key for other in self.attempt.result.errors)
            if standing and not any(self.attempt.take(*men, mending=error) for men in self.companions(error)):
                return

    def arm(self) -> None:
        """Guns for those who have none, as good as still leaves one for everybody else."""
        bare = [man for man in self.attempt.force.troopers if man.kit.gun is None and self.guns(man.kit.post)]
        least = [min(man.kit.post.prices[gun.id] for gun in self.guns(man.kit.post)) for man in bare]
        for position, man in enumerate(bare):
            post = man.kit.post
            kept_for_others = sum(least[position + 1 :])
            spare = max(self.attempt.left - kept_for_others, least[position])
            guns = [gun for gun in self.guns(post) if post.prices[gun.id] <= spare]
            blades = [item for item in self.goods(post) if item.kind == "melee" and "weapon" not in man.kit.gear_tags]
            # A blade is for want of points. For want of a miniature, he stays unarmed for the player to see.
            for item in guns or blades:
                if self.attempt.take(with_item(man.member, item)):
                    break

    def add_support(self) -> None:
        weapons = [item for item in self.index.items.values() if item.upkeep and item.id in self.index.issued]
        # A heavy weapon first, then the lighter ones.
        heavy = self.ranked(((item, item.price) for item in weapons if item.kind == "heavy"), self.taste.guns + 0.5)
        lighter = [[item] for item in weapons if item.kind != "heavy"]
        for turn, choices in enumerate([heavy, *lighter, heavy]):
            chance = self.taste.support * (0.55 if turn else 1)
            if self.dice.random() < chance and self.attempt.left > (self.attempt.document.budget or 0) // 4:
                for item in choices:
                    if self.add_gunner(item):
                        break

    def add_gunner(self, weapon: Item) -> bool:
        for post in self.by_taste(post for post in self.soldiers if weapon.id in post.open_to):
            sidearms = self.guns(post)[:1] if weapon.kind == "single-use" else []
            gunner = self.attempt.recruit(post, weapon.id, *(gun.id for gun in sidearms))
            if "crewed" not in weapon.all_tags:
                return self.attempt.take(gunner)
            loaders = (man for other in self.by_taste(self.soldiers) for man in self.armed(other, after=1))
            if any(self.attempt.take(gunner.but(loader=man.id), man) for man in loaders):
                return True
            hands = self.attempt.force.free_hands(gunner.id)
            return any(self.attempt.take(gunner.but(loader=hand.member.id)) for hand in hands[:1])
        return False

    def use_up_collection(self) -> None:
        """The plain soldiers' miniatures have run out, so the others take the field, whatever the leaning."""
        attempt = self.attempt
        for weapon in self.index.items.values():
            while not attempt.inspect.tired and attempt.force.needed[weapon.id] < attempt.force.owned.get(weapon.id, 0):
                if not (self.add_gunner(weapon) if weapon.upkeep else self.enlist(self.specialists)):
                    break

    def add_specialists(self) -> None:
        places = 2 + self.attempt.left // 150
        if owned := sum(self.attempt.force.owned.values()):
            places = min(places, owned // (MEN_PER_HERO + 1) - 1)
        for _place in range(places):
            if (
                self.dice.random() < self.taste.specialists
                and self.attempt.left > (self.attempt.document.budget or 0) // 2
            ):
                self.enlist(self.specialists)

    def improvements(self, trooper: Trooper, *, weighty: bool) -> Iterator[Member]:
        """Dearer versions of a member. Weighty ones change his profile or gun, and the rest add small gear."""
        member, kit, post = trooper.member, trooper.kit, trooper.kit.post
        chosen = self.attempt.chosen.get(member.id)
        goods = self.goods(post)
        # Grenades and bayonets come before knives and smoke.
        goods.sort(key=lambda item: self.dice.random() - (1 if item.strength or item.fits else 0))
        for item in goods:
            kind = self.index.kinds[item.kind]
            if weighty != (item.kind != "handgun" and visibility(self.index, item) > 0):
                continue
            rival = next((held for held in kit.gear if held.item.kind == item.kind and kind.exclusive), None)
            if rival is None:
                yield self.crewed(with_item(member, item), trooper)
            elif not rival.free and not (chosen and rival.item.id in chosen.gear):
                yield self.crewed(self.pruned(with_item(member, item, rival.item.id)), trooper)
        if weighty and chosen is None:
            for other in self.ranked(((other, other.profile.price) for other in self.posts), 0.5):
                if other.profile.price > post.profile.price and has_place(other, self.attempt.force, short=self.short):
                    yield from self.promotions(member, other)
        elif not weighty and not kit.skills:
            skills = [name for name in self.index.skills if name in post.goods and name not in kit.rules]
            yield from (member.but(skills=(name,)) for name in skills)

    def promotions(self, member: Member, post: Post) -> Iterator[Member]:
        promoted = member.but(profile=post.profile.id, skills=(), formation_skill=None)
        kept = promoted.but(gear=tuple(name for name in member.gear if name in post.open_to))
        for candidate in (kept, *(promoted.but(gear=recruit.gear, loader=None) for recruit in self.armed(post))):
            if kit_for(self.index, candidate).main_weapon or not post.profile.fights:
                yield in_formation(self.pruned(candidate), self.attempt.document, self.index)

    def pruned(self, member: Member) -> Member:
        loose = {item.id for item in kit_for(self.index, member).unfitted}
        chosen = self.attempt.chosen.get(member.id)
        going = loose.difference(chosen.gear if chosen else ())
        return member.but(gear=tuple(name for name in member.gear if name not in going)) if going else member

    def crewed(self, member: Member, trooper: Trooper) -> Member:
        if "crewed" not in kit_for(self.index, member).gear_tags:
            return member if member.loader is None else member.but(loader=None)
        hands = [] if member.loader else self.attempt.force.free_hands(member.id)
        return member.but(loader=hands[0].member.id) if hands else member

    def is_worth_trying(self, better: Member, trooper: Trooper, *, weighty: bool, reckless: bool, loads: bool) -> bool:
        """Tell whether the band can pay for an upgrade, and whether a player would make it."""
        old, new = trooper.kit, kit_for(self.index, better)
        if not 0 < new.cost - old.cost <= self.attempt.left:
            return False
        if len(better.gear) > MAX_GEAR or new.overloads or new.unfitted:
            return False
        if is_absurd(new, old, chosen=trooper.member.id in self.attempt.chosen):
            return False
        if weighty:
            return reckless or not is_odd(new, old, loads=loads)
        return not (self.short and is_padding(new, old))

    def shuffle_heroes_first(self) -> list[Trooper]:
        """List the band's heroes in a random order, then the other members likewise."""
        return sorted(self.attempt.force.troopers, key=lambda man: self.dice.random() - ("hero" in man.kit.post.tags))

    def improve(self, *, weighty: bool, reckless: bool = False) -> None:
        attempt = self.attempt
        refused: set[Member] = set()
        while True:
            cost_before = attempt.result.cost
            loaders = {member.loader for member in attempt.document.members}
            for trooper in self.shuffle_heroes_first():
                if attempt.left <= 0 or attempt.inspect.tired:
                    return
                loads = trooper.member.id in loaders
                for better in self.improvements(trooper, weighty=weighty):
                    if not self.is_worth_trying(better, trooper, weighty=weighty, reckless=reckless, loads=loads):
                        continue
                    if better in refused or attempt.inspect.tired:
                        continue
                    if attempt.take(better):
                        break
                    refused.add(better)
            if attempt.result.cost == cost_before:
                return

    def run(self) -> Attempt:
        attempt = self.attempt
        self.legalise()
        if not attempt.result.legal:
            return attempt
        self.arm()
        self.add_support()
        self.add_specialists()
        while not attempt.inspect.tired:
            attempt.ran_out = False
            if not self.enlist(self.soldiers):
                break
        self.short = attempt.ran_out
        if self.short:
            self.use_up_collection()
        # A band that is short of men, not of points, spends on quality. Others keep their small change for grenades.
        if attempt.left > min((post.profile.price for post in self.soldiers), default=0):
            self.improve(weighty=True)
        self.improve(weighty=False)
        for weighty in () if self.short else (True, False):
            self.improve(weighty=weighty, reckless=True)
        return attempt


def worth(attempt: Attempt) -> tuple[bool, bool, int]:
    armed = all(finding.code != "unarmed" for finding in attempt.result.findings)
    return attempt.result.legal, armed, attempt.result.cost


def complete(document: Warband, catalogue: WarbandCatalogue, seed: int, leaning: str) -> Warband:
    budget = require_budget(document.budget)
    dice = random.Random(seed)
    inspector: Inspector[Warband, WarbandCatalogue] = Inspector(check, catalogue)
    attempts: list[Attempt] = []
    for number in range(TRIES):
        # The player's leaning gets the first tries. If it cannot spend the budget, any other may.
        taste = TASTES[leaning] if number < 4 and number != 2 else dice.choice([THRIFT, *TASTES.values()])
        attempt = Attempt(document, inspector, lenient=number > 0)
        quartermaster = Quartermaster(attempt, THRIFT if number == 2 else taste, dice)
        attempts.append(quartermaster.run())
        legal, armed, cost = worth(attempt)
        # More tries would only find odder ways to spend the rest.
        if legal and quartermaster.short:
            break
        if (legal and armed and cost >= WELL_SPENT * budget) or inspector.tired:
            break
    well_spent = [
        attempt for attempt in attempts if attempt.result.legal and attempt.result.cost >= WELL_SPENT * budget
    ]
    best = max(well_spent or attempts, key=worth)
    if not best.result.legal:
        raise blocked_by(min(attempts, key=lambda attempt: len(attempt.result.errors)).result.errors)
    return best.document
