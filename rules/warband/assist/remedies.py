"""What might mend each of a warband's errors, the gentlest first. `rules.assist.fixes` keeps what really does."""

from collections.abc import Callable, Iterator
from difflib import get_close_matches
from functools import wraps

from django.utils.translation import gettext_noop

from rules.assist.fixes import Harm, Remedy, change_faction, make_remedy, word_edit
from rules.assist.savings import MOST_CUTS
from rules.common.text import unnamed
from rules.findings import Finding, S
from rules.rulebook import Id
from rules.warband import edits
from rules.warband.assist import worded_edits
from rules.warband.assist.savings import propose_savings
from rules.warband.catalogue import Item, Limit
from rules.warband.faction_index import FactionProfile, has_any_tag
from rules.warband.force import Fighter, Force, ForeignMember
from rules.warband.subjects import Count, Fault, Goods

Remedies = Iterator[Remedy]
# Only so many of each sort of remedy are proposed, so that the three offered differ in kind.
FEW = 2


def propose_dismissal(finding: Finding, force: Force) -> Remedies:
    """Propose to remove the member at fault. This is the last resort, and serves rules that declare no remedy."""
    if man := force.find_anyone(finding.member):
        yield Remedy(Harm.DISMISS, (worded_edits.dismiss(man),), last_resort=True)


def about_one_fighter(
    remedies: Callable[[Finding[S], Fighter, Force], Remedies],
) -> Callable[[Finding[S], Force], Remedies]:
    """Decorate a remedy function so that it is given the member at fault, and ends by proposing to dismiss him."""

    @wraps(remedies)
    def with_culprit(finding: Finding[S], force: Force) -> Remedies:
        """Yield the remedies for the member at fault, then his dismissal."""
        if fighter := force.find_fighter(finding.member):
            yield from remedies(finding, fighter, force)
        yield from propose_dismissal(finding, force)

    return with_culprit


def mend_overspending(finding: Finding[None], force: Force) -> Remedies:
    """Propose cuts that save the points spent in excess."""
    return propose_savings(force, finding.excess)


def propose_losing_item(fighter: Fighter, item: Item, force: Force, *, swaps: int = 1) -> Remedies:
    """Propose ways for a member to lose an item: stash it, swap it for up to `swaps` others, or drop it."""
    if item.id in fighter.member.found:
        yield make_remedy(Harm.DROP, worded_edits.stow(fighter, item))
    if bought := fighter.kit.bought(item.id):
        for other in worded_edits.list_substitutes(fighter, item, force)[:swaps] if swaps else ():
            yield make_remedy(Harm.SWAP, worded_edits.swap(fighter, item, other))
        yield make_remedy(Harm.DROP, worded_edits.drop(fighter, item, bought - 1))
        if bought > 1:
            yield make_remedy(Harm.DROP, worded_edits.drop(fighter, item))


def propose_other_profiles(
    man: Fighter | ForeignMember, force: Force, suits: Callable[[FactionProfile], bool]
) -> Remedies:
    """Propose the suitable profiles that keep most of his gear and are nearest in price, then his dismissal."""
    own = next((row for row in force.catalogue.profiles if row.id == man.member.profile), None)
    price = man.kit.faction_profile.profile.price if isinstance(man, Fighter) else own.price if own else 0
    formation = force.index.formation(force.document.options)
    faction_profiles = [
        faction_profile
        for name, faction_profile in force.index.faction_profiles.items()
        if name != man.member.profile and suits(faction_profile) and not (formation and name in formation.bars)
    ]
    faction_profiles.sort(
        key=lambda faction_profile: (
            len(set(man.member.gear) - faction_profile.open_to),
            abs(faction_profile.profile.price - price),
        )
    )
    for faction_profile in faction_profiles[:FEW]:
        yield make_remedy(Harm.RETRAIN, worded_edits.retrain(man, faction_profile))
    yield make_remedy(Harm.DISMISS, worded_edits.dismiss(man))


def mend_wrong_profile(finding: Finding[Fault], force: Force) -> Remedies:
    """Propose profiles of this faction for a member whose own is foreign or unknown, the nearest spelling first."""
    foreigner = next(man for man in force.foreigners if man.member.id == finding.member)

    def suits(faction_profile: FactionProfile) -> bool:
        """Tell whether a profile can take his place: one that may lead if he leads, and else a soldier."""
        return faction_profile.rank.may_lead if foreigner.member.leader else "soldier" in faction_profile.tags

    for name in get_close_matches(foreigner.member.profile.lower(), force.index.faction_profiles, 1, 0.75):
        yield make_remedy(Harm.RETRAIN, worded_edits.retrain(foreigner, force.index.faction_profiles[name]))
    yield from propose_other_profiles(foreigner, force, suits)


@about_one_fighter
def mend_unknown_goods(finding: Finding[Goods], fighter: Fighter, force: Force) -> Remedies:
    """Propose to read an unknown item as the one with the nearest spelling, or to drop the item or skill."""
    member, name = finding.subject
    if name in fighter.kit.unknown_gear:
        for meant in get_close_matches(name.lower(), force.index.items, 1, 0.7):
            edit = edits.SetGear(member, meant, fighter.kit.bought(meant) + 1, replacing=name)
            yield make_remedy(
                Harm.SWAP,
                word_edit(edit, gettext_noop("Read “%(id)s” as %(item)s"), id=name, item=force.index.items[meant].name),
            )
        yield make_remedy(
            Harm.DROP, word_edit(edits.SetGear(member, name, 0), gettext_noop("Drop “%(id)s”"), id=unnamed(name))
        )
    else:
        yield make_remedy(
            Harm.DROP, word_edit(edits.SetSkill(member, name, False), gettext_noop("Drop “%(id)s”"), id=name)
        )


def mend_leader(finding: Finding, force: Force) -> Remedies:
    """Propose to appoint a member who may lead, or else to recruit or promote one."""
    fit = [fighter for fighter in force.fighters if fighter.kit.faction_profile.rank.may_lead]
    for fighter in sorted(fit, key=lambda man: (-man.kit.faction_profile.rank.precedence, not man.member.leader))[:3]:
        yield make_remedy(Harm.REARRANGE, worded_edits.appoint(fighter))
    if fit:
        return
    faction_profiles = sorted(
        (faction_profile for faction_profile in force.index.faction_profiles.values() if faction_profile.rank.may_lead),
        key=lambda p: p.profile.price,
    )
    for faction in [] if faction_profiles else force.catalogue.factions:
        yield make_remedy(Harm.RETRAIN, change_faction(faction.id, force.catalogue))
    for faction_profile in faction_profiles[:FEW]:
        hiring = [worded_edits.recruit(faction_profile)]
        if any(member.leader for member in force.document.members):
            hiring.append(
                word_edit(edits.SetLeader(next(force.document.new_ids()), True), gettext_noop("Put him in command"))
            )
        yield make_remedy(Harm.ADD, *hiring)
    everyone: list[Fighter | ForeignMember] = [*force.fighters, *force.foreigners]
    everyone.sort(
        key=lambda man: (
            isinstance(man, ForeignMember) or "hero" not in man.kit.faction_profile.tags,
            not man.member.leader,
        )
    )
    for man in everyone[:1] if faction_profiles else ():
        appointed = word_edit(edits.SetLeader(man.member.id, True), gettext_noop("Put him in command"))
        yield make_remedy(Harm.RETRAIN, worded_edits.retrain(man, faction_profiles[0]), appointed)


def list_counted_items(fighter: Fighter, limit: Limit, subject: str) -> list[Item]:
    """List a member's items that count toward a limit. The newest is first, as the likeliest cause."""
    held = {held.item.id: held.item for held in fighter.kit.gear}
    names = dict.fromkeys(reversed(fighter.kit.faction_profile.free_gear + fighter.member.gear + fighter.member.found))
    items = (held[name] for name in names if name in held and subject in ("", name))
    return [item for item in items if has_any_tag(item.all_tags, limit.what)]


def propose_removing_excess(latest: list[Fighter], limit: Limit, subject: str) -> Remedies:
    """Propose to take back all that is over a limit at once, where other remedies mend one man at a time."""
    if limit.counts == "gear":
        counted = ((man, item) for man in latest for item in list_counted_items(man, limit, subject)[:1])
        harm = Harm.DROP
        steps = [worded_edits.drop(man, item) for man, item in counted]
    elif limit.counts == "skilled":
        harm = Harm.DROP
        steps = [worded_edits.unlearn(man, s.id, s.name) for man in latest for s in man.kit.skills]
    else:
        harm = Harm.DISMISS
        steps = [worded_edits.dismiss(man) for man in latest]
    yield Remedy(harm, tuple(steps[:MOST_CUTS]), undoes=harm is Harm.DROP)


def mend_band_maximum(finding: Finding[Count], force: Force) -> Remedies:
    """Propose ways to bring the band back under a limit, starting with its newest members."""
    position, subject = finding.subject.limit, finding.subject.of
    limit = force.index.limits[position]
    culprits = [fighter for fighter in reversed(force.fighters) if (position, subject) in dict(fighter.kit.band_counts)]
    culprits.sort(key=lambda fighter: fighter.member.leader)
    if finding.excess > 1 and limit.what:
        yield from propose_removing_excess(culprits[: finding.excess], limit, subject)
    if limit.counts == "gear":
        yield from propose_less_gear(culprits, limit, subject, force)
    elif limit.counts == "skilled":
        for fighter in culprits:
            steps = [worded_edits.unlearn(fighter, skill.id, skill.name) for skill in fighter.kit.skills]
            yield make_remedy(Harm.DROP, *steps)
    elif limit.what:
        yield from propose_other_profiles(
            culprits[0],
            force,
            lambda faction_profile: faction_profile.is_plain and not has_any_tag(faction_profile.tags, limit.what),
        )
    else:
        yield from propose_fewer_members(culprits, finding.excess, force)


def propose_less_gear(culprits: list[Fighter], limit: Limit, subject: str, force: Force) -> Remedies:
    """Propose to swap a limited item, to drop it, or to replace the man who most likely broke the limit."""
    likeliest = culprits[0]
    for fighter in culprits[:FEW]:
        for item in list_counted_items(fighter, limit, subject):
            if fighter.kit.bought(item.id) != 1:
                continue
            others = worded_edits.list_substitutes(fighter, item, force)
            unlimited = [other for other in others if not has_any_tag(other.all_tags, limit.what)]
            if unlimited:
                swap = worded_edits.swap(fighter, item, unlimited[-1])
                yield Remedy(Harm.SWAP, (swap,), undoes=fighter is likeliest)
    for fighter in culprits:
        for item in list_counted_items(fighter, limit, subject):
            for proposal in propose_losing_item(fighter, item, force, swaps=0):
                yield proposal._replace(undoes=fighter is likeliest)
    yield from propose_other_profiles(likeliest, force, lambda faction_profile: faction_profile.is_plain)


def propose_fewer_members(culprits: list[Fighter], excess: int, force: Force) -> Remedies:
    """Propose to dismiss as many members as the band has too many: the newest first, then the cheapest."""
    if not force.foreigners and excess < len(culprits):
        newest = culprits[:excess]
        yield Remedy(Harm.DISMISS, tuple(map(worded_edits.dismiss, newest)), undoes=True)
    cheapest = sorted(culprits, key=lambda fighter: (fighter.member.leader, fighter.kit.cost))
    everyone: list[Fighter | ForeignMember] = [*force.foreigners, *cheapest]
    for start in range(len(everyone) - excess):
        leaving = everyone[start : start + excess]
        yield make_remedy(Harm.DISMISS, *map(worded_edits.dismiss, leaving))


@about_one_fighter
def mend_forbidden_gear(finding: Finding[Goods], fighter: Fighter, force: Force) -> Remedies:
    """Propose to swap or drop an item that a member may not buy."""
    return propose_losing_item(fighter, force.index.items[finding.subject.id], force)


def propose_dropping_skills(fighter: Fighter) -> Remedies:
    """Propose to drop each of a member's bought skills, the newest first."""
    for skill in sorted(fighter.kit.skills, key=lambda skill: -fighter.member.skills.index(skill.id)):
        yield make_remedy(Harm.DROP, worded_edits.unlearn(fighter, skill.id, skill.name))


@about_one_fighter
def mend_forbidden_skill(finding: Finding[Goods], fighter: Fighter, force: Force) -> Remedies:
    """Propose to drop a skill from a member who has one that he may not buy."""
    return propose_dropping_skills(fighter)


@about_one_fighter
def mend_member_maximum(finding: Finding[Count], fighter: Fighter, force: Force) -> Remedies:
    """Propose to drop or stash what a member has too much of."""
    limit = force.index.limits[finding.subject.limit]
    if limit.counts == "skills":
        yield from propose_dropping_skills(fighter)
    for item in list_counted_items(fighter, limit, finding.subject.of):
        if item.id in fighter.member.found:
            yield make_remedy(Harm.DROP, worded_edits.stow(fighter, item))
        if bought := fighter.kit.bought(item.id):
            yield make_remedy(Harm.DROP, worded_edits.drop(fighter, item, max(bought - finding.excess, 0)))


@about_one_fighter
def mend_clash(finding: Finding[Goods], fighter: Fighter, force: Force) -> Remedies:
    """Propose to drop either of two items that cannot be carried together."""
    for pair in fighter.kit.clashes:
        for item in reversed(pair):
            yield from propose_losing_item(fighter, item, force, swaps=0)


@about_one_fighter
def mend_fitting(finding: Finding[Goods], fighter: Fighter, force: Force) -> Remedies:
    """Propose to buy the rifle that a fitting needs, or to drop the fitting."""
    fitting, gun = force.index.items[finding.subject.id], fighter.kit.gun
    rifle = force.index.items[fitting.fits[0]]
    yield make_remedy(Harm.ADD, worded_edits.give(fighter, rifle))
    if gun and gun.kind == rifle.kind and fighter.kit.bought(gun.id):
        yield make_remedy(Harm.SWAP, worded_edits.swap(fighter, gun, rifle))
    yield make_remedy(Harm.DROP, worded_edits.drop(fighter, fitting))


@about_one_fighter
def mend_loader(finding: Finding[Fault], gunner: Fighter, force: Force) -> Remedies:
    """Propose to find or recruit a loader, to give up the crewed weapon, or to release a needless loader."""
    member = gunner.member.id
    crewed = [held.item for held in gunner.kit.gear if "crewed" in held.item.all_tags]
    if not crewed:
        yield make_remedy(
            Harm.REARRANGE, word_edit(edits.SetLoader(member), gettext_noop("Release %(name)s’s loader"), name=gunner)
        )
        return
    spare_men = force.list_possible_loaders(member)
    soldiers = [spare_man for spare_man in spare_men if spare_man.kit.faction_profile.is_plain]
    faction_profiles = sorted(
        (faction_profile for faction_profile in force.index.faction_profiles.values() if faction_profile.is_plain),
        key=lambda faction_profile: faction_profile.profile.price,
    )
    for faction_profile in [] if soldiers else faction_profiles[:1]:
        loads = word_edit(edits.SetLoader(member, next(force.document.new_ids())), gettext_noop("Make him the loader"))
        yield make_remedy(Harm.ADD, worded_edits.recruit(faction_profile), loads)
    for spare_man in soldiers[:FEW] or spare_men[:1]:
        edit = edits.SetLoader(member, spare_man.member.id)
        harm = Harm.REARRANGE if soldiers else Harm.SWAP
        yield make_remedy(harm, word_edit(edit, gettext_noop("Make %(name)s the loader"), name=spare_man))
    for item in crewed:
        handier = [
            other for other in worded_edits.list_substitutes(gunner, item, force) if "crewed" not in other.all_tags
        ]
        for other in handier[:1]:
            yield make_remedy(Harm.SWAP, worded_edits.swap(gunner, item, other))
        yield from propose_losing_item(gunner, item, force, swaps=0)
    yield make_remedy(Harm.DROP, *(worded_edits.drop(gunner, item) for item in dict.fromkeys(crewed)))


def mend_foreign_formation(finding: Finding[Id], force: Force) -> Remedies:
    """Propose to untick another faction's formation."""
    yield make_remedy(Harm.DROP, worded_edits.leave_formation(finding.subject.id, force))


@about_one_fighter
def mend_formation(finding: Finding[Fault], fighter: Fighter, force: Force) -> Remedies:
    """Propose a valid formation skill for a member, or another profile if the formation bars his."""
    member = fighter.member.id
    formation = force.index.formation(force.document.options)
    if formation is None:
        message = gettext_noop("Drop %(name)s’s formation skill")
        yield make_remedy(Harm.DROP, word_edit(edits.SetFormationSkill(member), message, name=fighter))
        return
    if fighter.member.profile in formation.bars:
        barred = [man for man in force.fighters if man.member.profile in formation.bars]
        faction_profiles = [
            faction_profile
            for name, faction_profile in force.index.faction_profiles.items()
            if faction_profile.is_plain and name not in formation.bars
        ]
        for faction_profile in faction_profiles[:1] if len(barred) > 1 else []:
            yield make_remedy(Harm.RETRAIN, *(worded_edits.retrain(man, faction_profile) for man in barred))
        yield from propose_other_profiles(fighter, force, lambda faction_profile: faction_profile.is_plain)
        return
    for skill in formation.skills:
        message = gettext_noop("Give %(name)s the skill %(skill)s")
        name = force.index.rules[skill].name
        yield make_remedy(
            Harm.ADD, word_edit(edits.SetFormationSkill(member, skill), message, name=fighter, skill=name)
        )
