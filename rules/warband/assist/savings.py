"""Ways to bring a warband under its budget. Spare gear goes before men do, and men before their guns."""

from collections.abc import Iterator

from django.utils.translation import gettext_noop

from rules.assist.fixes import Harm, Remedy, WordedEdit, make_remedy, word_edit
from rules.assist.savings import Cut, choose_fewest_cuts, combine_cuts, propose_cuts, propose_removing_newest
from rules.warband import edits
from rules.warband.assist import worded_edits
from rules.warband.force import Fighter, Force
from rules.warband.kit import list_guns


def list_gear_cuts(fighter: Fighter, force: Force) -> Iterator[Cut]:
    """List the ways to spend less on one member. None takes his last gun."""
    kit, member = fighter.kit, fighter.member.id
    guns = {gun.id for gun in list_guns(force.index, [held.item for held in kit.gear])}
    for item in {held.item.id: held.item for held in kit.gear if not held.free}.values():
        price = kit.faction_profile.prices[item.id]
        count = kit.bought(item.id)
        # The cuts of his guns share a name, so that no fix takes them all.
        name = member if item.id in guns else (member, item.id)
        main = item is (kit.gun or kit.main_weapon)
        if guns != {item.id}:
            yield Cut(name, price * count, Harm.RETRAIN if main else Harm.DROP, worded_edits.drop(fighter, item))
        if count > 1:
            yield Cut(name, price, Harm.DROP, worded_edits.drop(fighter, item, count - 1))
        for other in worded_edits.list_substitutes(fighter, item, force) if main else ():
            if "crewed" not in other.all_tags and not other.upkeep > item.upkeep:
                # Another support weapon, or the end of a crew, gives him a different job.
                harm = Harm.RETRAIN if other.upkeep or "crewed" in item.all_tags else Harm.SWAP
                yield Cut(
                    name,
                    price * count - kit.faction_profile.prices[other.id],
                    harm,
                    worded_edits.swap(fighter, item, other),
                )
    for skill in kit.skills:
        yield Cut((member, skill.id), skill.price or 0, Harm.DROP, worded_edits.unlearn(fighter, skill.id, skill.name))


def bare_cost(fighter: Fighter) -> int:
    """Return what a member costs without his gear and his bought skills."""
    kit = fighter.kit
    return kit.cost - sum(held.price for held in kit.gear) - sum(skill.price or 0 for skill in kit.skills)


def add_up_savings(cuts: list[Cut]) -> int:
    """Add up the most that these cuts can save together."""
    largest = {cut.of: cut.saving for cut in sorted(cuts, key=lambda cut: cut.saving) if cut.saving > 0}
    return sum(largest.values())


def propose_fewest_dismissals(force: Force, cuts: dict[str, list[Cut]], excess: int) -> Iterator[Remedy]:
    """Propose to dismiss as few men as possible, and to save the rest on gear."""
    savings = {name: add_up_savings(own) for name, own in cuts.items()}
    short = excess - sum(savings.values())
    men = {fighter.member.id: fighter for fighter in force.fighters if not fighter.member.leader}
    going = [
        Cut(name, man.kit.cost - savings[name], Harm.DISMISS, worded_edits.dismiss(man)) for name, man in men.items()
    ]
    if short > 0 and (gone := choose_fewest_cuts(going, short)):
        names = {cut.of for cut in gone}
        left = excess - sum(man.kit.cost for name, man in men.items() if name in names)
        gear = choose_fewest_cuts([cut for name, own in cuts.items() if name not in names for cut in own], left)
        yield combine_cuts(gone + (gear or []))


def propose_smallest_bands(force: Force) -> Iterator[Remedy]:
    """Propose the cheapest bands that there are: one bare leader, then the same out of formation, then nobody."""
    if not force.fighters:
        return
    index = force.index
    chief = next((fighter for fighter in force.fighters if fighter.member.leader), force.fighters[0])
    taken: list[WordedEdit] = [worded_edits.dismiss(fighter) for fighter in force.fighters if fighter is not chief]
    if chief.kit.cost > bare_cost(chief):
        taken.append(
            word_edit(edits.Strip(chief.member.id), gettext_noop("Drop all that %(name)s has bought"), name=chief)
        )
    leaders = sorted(
        (faction_profile for faction_profile in index.faction_profiles.values() if faction_profile.rank.may_lead),
        key=lambda faction_profile: faction_profile.profile.price,
    )
    if leaders and leaders[0].profile.price < chief.kit.faction_profile.profile.price:
        taken.append(worded_edits.retrain(chief, leaders[0]))
    yield make_remedy(Harm.DISMISS, *taken)
    if formation := index.formation(force.document.options):
        yield make_remedy(Harm.DISMISS, *taken, worded_edits.leave_formation(formation.id, force))
    yield make_remedy(Harm.DISMISS, *map(worded_edits.dismiss, force.fighters))


def propose_savings(force: Force, excess: int) -> Iterator[Remedy]:
    """Propose ways to save `excess` points, cutting gear before men unless the men have only just come."""
    # Later members are cut first, among equals.
    cuts = {fighter.member.id: list(list_gear_cuts(fighter, force)) for fighter in reversed(force.fighters)}
    gear = [cut for own in cuts.values() for cut in own]
    followers = (man for man in reversed(force.fighters) if not man.member.leader)
    men = [Cut(man.member.id, man.kit.cost, Harm.DISMISS, worded_edits.dismiss(man)) for man in followers]
    # Men with nothing to fight with have surely only just come.
    unarmed = any(not man.kit.purchases and not man.kit.faction_profile.comes_armed for man in force.fighters[-1:])
    yield from propose_removing_newest(men, [] if unarmed else gear, excess)
    ways = list(propose_cuts([cut for cut in gear if cut.harm <= Harm.DROP], excess, 2))
    yield from ways or propose_cuts(gear, excess, 1)
    yield from propose_fewest_dismissals(force, cuts, excess)
    loaders = {fighter.member.loader for fighter in force.fighters}
    yield from propose_cuts([cut for cut in men if cut.of not in loaders], excess, 2)
    yield from (way._replace(last_resort=True) for way in propose_smallest_bands(force))
