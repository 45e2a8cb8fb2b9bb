"""Ways to bring a warband under its budget. Gear goes before men do, unless they have only just come."""

from collections.abc import Iterator

from django.utils.translation import gettext_noop

from rules.assist.fixes import Harm, Remedy, WordedEdit, remedy, worded
from rules.assist.savings import Cut, as_remedy, fewest, newcomers, ways_to_save
from rules.warband import edits
from rules.warband.assist import worded_edits
from rules.warband.force import Force, Trooper


def gear_cuts(trooper: Trooper, force: Force) -> Iterator[Cut]:
    """The ways to spend less on one member. Losing his gun counts as a greater harm."""
    kit, member = trooper.kit, trooper.member.id
    for item in {held.item.id: held.item for held in kit.gear if not held.free}.values():
        price = kit.post.prices[item.id]
        count = kit.bought(item.id)
        name = (member, item.id)
        main = item is (kit.gun or kit.main_weapon)
        yield Cut(name, price * count, Harm.RETRAIN if main else Harm.DROP, worded_edits.drop(trooper, item))
        if count > 1:
            yield Cut(name, price, Harm.DROP, worded_edits.drop(trooper, item, count - 1))
        for other in worded_edits.stand_ins(trooper, item, force) if main else ():
            if "crewed" not in other.all_tags and not other.upkeep > item.upkeep:
                # Another support weapon, or the end of a crew, gives him a different job.
                harm = Harm.RETRAIN if other.upkeep or "crewed" in item.all_tags else Harm.SWAP
                yield Cut(
                    name, price * count - kit.post.prices[other.id], harm, worded_edits.swap(trooper, item, other)
                )
    for skill in kit.skills:
        yield Cut((member, skill.id), skill.price or 0, Harm.DROP, worded_edits.unlearn(trooper, skill.id, skill.name))


def bare_cost(trooper: Trooper) -> int:
    kit = trooper.kit
    return kit.cost - sum(held.price for held in kit.gear) - sum(skill.price or 0 for skill in kit.skills)


def fewest_dismissals(force: Force, cuts: dict[str, list[Cut]], excess: int) -> Iterator[Remedy]:
    """As few men as can be, with the rest made up in gear."""
    short = excess - sum(trooper.kit.cost - bare_cost(trooper) for trooper in force.troopers)
    men = {trooper.member.id: trooper for trooper in force.troopers if not trooper.member.leader}
    going = [Cut(name, bare_cost(man), Harm.DISMISS, worded_edits.dismiss(man)) for name, man in men.items()]
    if short > 0 and (gone := fewest(going, short)):
        names = {cut.of for cut in gone}
        left = excess - sum(man.kit.cost for name, man in men.items() if name in names)
        gear = fewest([cut for name, own in cuts.items() if name not in names for cut in own], left)
        yield as_remedy(gone + (gear or []))


def last_man(force: Force) -> Iterator[Remedy]:
    """The cheapest bands that there are: one bare leader, then the same out of formation, then nobody."""
    if not force.troopers:
        return
    index = force.index
    chief = next((trooper for trooper in force.troopers if trooper.member.leader), force.troopers[0])
    taken: list[WordedEdit] = [worded_edits.dismiss(trooper) for trooper in force.troopers if trooper is not chief]
    if chief.kit.cost > bare_cost(chief):
        taken.append(
            worded(edits.Strip(chief.member.id), gettext_noop("Drop all that %(name)s has bought"), name=chief)
        )
    leaders = sorted((post for post in index.posts.values() if post.rank.may_lead), key=lambda post: post.profile.price)
    if leaders and leaders[0].profile.price < chief.kit.post.profile.price:
        taken.append(worded_edits.retrain(chief, leaders[0]))
    yield remedy(Harm.DISMISS, *taken)
    if formation := index.formation(force.document.options):
        yield remedy(Harm.DISMISS, *taken, worded_edits.leave_formation(formation.id, force))
    yield remedy(Harm.DISMISS, *map(worded_edits.dismiss, force.troopers))


def savings(force: Force, excess: int) -> Iterator[Remedy]:
    # Later members are cut first, among equals.
    cuts = {trooper.member.id: list(gear_cuts(trooper, force)) for trooper in reversed(force.troopers)}
    gear = [cut for own in cuts.values() for cut in own]
    followers = (man for man in reversed(force.troopers) if not man.member.leader)
    men = [Cut(man.member.id, man.kit.cost, Harm.DISMISS, worded_edits.dismiss(man)) for man in followers]
    # Men with nothing to fight with have surely only just come.
    unarmed = any(not man.kit.purchases and not man.kit.post.comes_armed for man in force.troopers[-1:])
    yield from newcomers(men, [] if unarmed else gear, excess)
    ways = list(ways_to_save([cut for cut in gear if cut.harm <= Harm.DROP], excess, 2))
    yield from ways or ways_to_save(gear, excess, 1)
    yield from fewest_dismissals(force, cuts, excess)
    loaders = {trooper.member.loader for trooper in force.troopers}
    yield from ways_to_save([cut for cut in men if cut.of not in loaders], excess, 2)
    yield from (way._replace(last_resort=True) for way in last_man(force))
