"""What might mend each of a warband's errors, the gentlest first. `rules.assist.fixes` keeps what really does."""

from collections.abc import Callable, Iterator
from difflib import get_close_matches
from functools import wraps

from django.utils.translation import gettext_noop

from rules.assist.fixes import Harm, Remedy, change_faction, remedy, worded
from rules.assist.savings import MOST_CUTS
from rules.common.text import unnamed
from rules.findings import Finding, S
from rules.rulebook import Id
from rules.warband import edits
from rules.warband.assist import worded_edits
from rules.warband.assist.savings import savings
from rules.warband.catalogue import Item, Limit
from rules.warband.faction_index import Post, matches
from rules.warband.force import Force, Stranger, Trooper
from rules.warband.subjects import Count, Fault, Goods

Remedies = Iterator[Remedy]
# Of each sort of remedy, so that the three offered differ in kind.
FEW = 2


def dismissal(finding: Finding, force: Force) -> Remedies:
    """The last resort against a member, and the only remedy of a rule that declares none."""
    if man := force.man(finding.member):
        yield Remedy(Harm.DISMISS, (worded_edits.dismiss(man),), last_resort=True)


def for_trooper(remedies: Callable[[Finding[S], Trooper, Force], Remedies]) -> Callable[[Finding[S], Force], Remedies]:
    """Hands the remedies the member at fault, and adds his dismissal."""

    @wraps(remedies)
    def with_culprit(finding: Finding[S], force: Force) -> Remedies:
        if trooper := force.trooper(finding.member):
            yield from remedies(finding, trooper, force)
        yield from dismissal(finding, force)

    return with_culprit


def for_overspending(finding: Finding[None], force: Force) -> Remedies:
    return savings(force, finding.excess)


def without(trooper: Trooper, item: Item, force: Force, *, swaps: int = 1) -> Remedies:
    if item.id in trooper.member.found:
        yield remedy(Harm.DROP, worded_edits.stow(trooper, item))
    if bought := trooper.kit.bought(item.id):
        for other in worded_edits.stand_ins(trooper, item, force)[:swaps] if swaps else ():
            yield remedy(Harm.SWAP, worded_edits.swap(trooper, item, other))
        yield remedy(Harm.DROP, worded_edits.drop(trooper, item, bought - 1))
        if bought > 1:
            yield remedy(Harm.DROP, worded_edits.drop(trooper, item))


def replaced(man: Trooper | Stranger, force: Force, suits: Callable[[Post], bool]) -> Remedies:
    """Another profile, the one that can keep most of his gear and is nearest in price; or nobody."""
    own = next((row for row in force.catalogue.profiles if row.id == man.member.profile), None)
    price = man.kit.post.profile.price if isinstance(man, Trooper) else own.price if own else 0
    formation = force.index.formation(force.document.options)
    posts = [
        post
        for name, post in force.index.posts.items()
        if name != man.member.profile and suits(post) and not (formation and name in formation.bars)
    ]
    posts.sort(key=lambda post: (len(set(man.member.gear) - post.open_to), abs(post.profile.price - price)))
    for post in posts[:FEW]:
        yield remedy(Harm.RETRAIN, worded_edits.retrain(man, post))
    yield remedy(Harm.DISMISS, worded_edits.dismiss(man))


def for_stranger(finding: Finding[Fault], force: Force) -> Remedies:
    stranger = next(man for man in force.strangers if man.member.id == finding.member)

    def suits(post: Post) -> bool:
        return post.rank.may_lead if stranger.member.leader else "soldier" in post.tags

    for name in get_close_matches(stranger.member.profile.lower(), force.index.posts, 1, 0.75):
        yield remedy(Harm.RETRAIN, worded_edits.retrain(stranger, force.index.posts[name]))
    yield from replaced(stranger, force, suits)


@for_trooper
def for_unknown_goods(finding: Finding[Goods], trooper: Trooper, force: Force) -> Remedies:
    member, name = finding.subject
    if name in trooper.kit.unknown_gear:
        for meant in get_close_matches(name.lower(), force.index.items, 1, 0.7):
            edit = edits.SetGear(member, meant, trooper.kit.bought(meant) + 1, replacing=name)
            yield remedy(
                Harm.SWAP,
                worded(edit, gettext_noop("Read “%(id)s” as %(item)s"), id=name, item=force.index.items[meant].name),
            )
        yield remedy(Harm.DROP, worded(edits.SetGear(member, name, 0), gettext_noop("Drop “%(id)s”"), id=unnamed(name)))
    else:
        yield remedy(Harm.DROP, worded(edits.SetSkill(member, name, False), gettext_noop("Drop “%(id)s”"), id=name))


def for_leader(finding: Finding, force: Force) -> Remedies:
    fit = [trooper for trooper in force.troopers if trooper.kit.post.rank.may_lead]
    for trooper in sorted(fit, key=lambda man: (-man.kit.post.rank.precedence, not man.member.leader))[:3]:
        yield remedy(Harm.REARRANGE, worded_edits.appoint(trooper))
    if fit:
        return
    posts = sorted((post for post in force.index.posts.values() if post.rank.may_lead), key=lambda p: p.profile.price)
    for faction in [] if posts else force.catalogue.factions:
        yield remedy(Harm.RETRAIN, change_faction(faction.id, force.catalogue))
    for post in posts[:FEW]:
        hiring = [worded_edits.recruit(post)]
        if any(member.leader for member in force.document.members):
            hiring.append(
                worded(edits.SetLeader(next(force.document.new_ids()), True), gettext_noop("Put him in command"))
            )
        yield remedy(Harm.ADD, *hiring)
    everyone: list[Trooper | Stranger] = [*force.troopers, *force.strangers]
    everyone.sort(key=lambda man: (isinstance(man, Stranger) or "hero" not in man.kit.post.tags, not man.member.leader))
    for man in everyone[:1] if posts else ():
        appointed = worded(edits.SetLeader(man.member.id, True), gettext_noop("Put him in command"))
        yield remedy(Harm.RETRAIN, worded_edits.retrain(man, posts[0]), appointed)


def counted_items(trooper: Trooper, limit: Limit, subject: str) -> list[Item]:
    """The last that he came by is first: it is the likeliest cause."""
    held = {held.item.id: held.item for held in trooper.kit.gear}
    names = dict.fromkeys(reversed(trooper.kit.post.free_gear + trooper.member.gear + trooper.member.found))
    items = (held[name] for name in names if name in held and subject in ("", name))
    return [item for item in items if matches(item.all_tags, limit.what)]


def all_at_once(latest: list[Trooper], limit: Limit, subject: str) -> Remedies:
    """Takes back all that is over a limit, where other remedies mend one man at a time."""
    if limit.counts == "gear":
        counted = ((man, item) for man in latest for item in counted_items(man, limit, subject)[:1])
        harm = Harm.DROP
        steps = [worded_edits.drop(man, item) for man, item in counted]
    elif limit.counts == "skilled":
        harm = Harm.DROP
        steps = [worded_edits.unlearn(man, s.id, s.name) for man in latest for s in man.kit.skills]
    else:
        harm = Harm.DISMISS
        steps = [worded_edits.dismiss(man) for man in latest]
    yield remedy(harm, *steps[:MOST_CUTS])


def for_too_many(finding: Finding[Count], force: Force) -> Remedies:
    position, subject = finding.subject.limit, finding.subject.of
    limit = force.index.limits[position]
    culprits = [
        trooper for trooper in reversed(force.troopers) if (position, subject) in dict(trooper.kit.band_tallies)
    ]
    culprits.sort(key=lambda trooper: trooper.member.leader)
    if finding.excess > 1 and limit.what:
        yield from all_at_once(culprits[: finding.excess], limit, subject)
    if limit.counts == "gear":
        yield from propose_less_gear(culprits, limit, subject, force)
    elif limit.counts == "skilled":
        for trooper in culprits:
            steps = [worded_edits.unlearn(trooper, skill.id, skill.name) for skill in trooper.kit.skills]
            yield remedy(Harm.DROP, *steps)
    elif limit.what:
        yield from replaced(culprits[0], force, lambda post: post.is_plain and not matches(post.tags, limit.what))
    else:
        yield from propose_fewer_members(culprits, finding.excess, force)


def propose_less_gear(culprits: list[Trooper], limit: Limit, subject: str, force: Force) -> Remedies:
    """Propose to swap a limited item, to drop it, or to replace the man who most likely broke the limit."""
    likeliest = culprits[0]
    for trooper in culprits[:FEW]:
        for item in counted_items(trooper, limit, subject):
            if trooper.kit.bought(item.id) != 1:
                continue
            others = worded_edits.stand_ins(trooper, item, force)
            unlimited = [other for other in others if not matches(other.all_tags, limit.what)]
            if unlimited:
                swap = worded_edits.swap(trooper, item, unlimited[-1])
                yield Remedy(Harm.SWAP, (swap,), undoes=trooper is likeliest)
    for trooper in culprits:
        for item in counted_items(trooper, limit, subject):
            for proposal in without(trooper, item, force, swaps=0):
                yield proposal._replace(undoes=trooper is likeliest)
    yield from replaced(likeliest, force, lambda post: post.is_plain)


def propose_fewer_members(culprits: list[Trooper], excess: int, force: Force) -> Remedies:
    """Propose to dismiss as many members as the band has too many: the newest first, then the cheapest."""
    if not force.strangers and excess < len(culprits):
        newest = culprits[:excess]
        yield Remedy(Harm.DISMISS, tuple(map(worded_edits.dismiss, newest)), undoes=True)
    cheapest = sorted(culprits, key=lambda trooper: (trooper.member.leader, trooper.kit.cost))
    everyone: list[Trooper | Stranger] = [*force.strangers, *cheapest]
    for start in range(len(everyone) - excess):
        leaving = everyone[start : start + excess]
        yield remedy(Harm.DISMISS, *map(worded_edits.dismiss, leaving))


@for_trooper
def for_closed_gear(finding: Finding[Goods], trooper: Trooper, force: Force) -> Remedies:
    return without(trooper, force.index.items[finding.subject.id], force)


def unlearning(trooper: Trooper) -> Remedies:
    for skill in sorted(trooper.kit.skills, key=lambda skill: -trooper.member.skills.index(skill.id)):
        yield remedy(Harm.DROP, worded_edits.unlearn(trooper, skill.id, skill.name))


@for_trooper
def for_skills(finding: Finding[Goods], trooper: Trooper, force: Force) -> Remedies:
    return unlearning(trooper)


@for_trooper
def for_overload(finding: Finding[Count], trooper: Trooper, force: Force) -> Remedies:
    limit = force.index.limits[finding.subject.limit]
    if limit.counts == "skills":
        yield from unlearning(trooper)
    for item in counted_items(trooper, limit, finding.subject.of):
        if item.id in trooper.member.found:
            yield remedy(Harm.DROP, worded_edits.stow(trooper, item))
        if bought := trooper.kit.bought(item.id):
            yield remedy(Harm.DROP, worded_edits.drop(trooper, item, max(bought - finding.excess, 0)))


@for_trooper
def for_clash(finding: Finding[Goods], trooper: Trooper, force: Force) -> Remedies:
    for pair in trooper.kit.clashes:
        for item in reversed(pair):
            yield from without(trooper, item, force, swaps=0)


@for_trooper
def for_fitting(finding: Finding[Goods], trooper: Trooper, force: Force) -> Remedies:
    fitting, gun = force.index.items[finding.subject.id], trooper.kit.gun
    rifle = force.index.items[fitting.fits[0]]
    yield remedy(Harm.ADD, worded_edits.give(trooper, rifle))
    if gun and gun.kind == rifle.kind and trooper.kit.bought(gun.id):
        yield remedy(Harm.SWAP, worded_edits.swap(trooper, gun, rifle))
    yield remedy(Harm.DROP, worded_edits.drop(trooper, fitting))


@for_trooper
def for_loader(finding: Finding[Fault], gunner: Trooper, force: Force) -> Remedies:
    member = gunner.member.id
    crewed = [held.item for held in gunner.kit.gear if "crewed" in held.item.all_tags]
    if not crewed:
        yield remedy(
            Harm.REARRANGE, worded(edits.SetLoader(member), gettext_noop("Release %(name)s’s loader"), name=gunner)
        )
        return
    hands = force.free_hands(member)
    soldiers = [hand for hand in hands if hand.kit.post.is_plain]
    posts = sorted((post for post in force.index.posts.values() if post.is_plain), key=lambda post: post.profile.price)
    for post in [] if soldiers else posts[:1]:
        loads = worded(edits.SetLoader(member, next(force.document.new_ids())), gettext_noop("Make him the loader"))
        yield remedy(Harm.ADD, worded_edits.recruit(post), loads)
    for hand in soldiers[:FEW] or hands[:1]:
        edit = edits.SetLoader(member, hand.member.id)
        harm = Harm.REARRANGE if soldiers else Harm.SWAP
        yield remedy(harm, worded(edit, gettext_noop("Make %(name)s the loader"), name=hand))
    for item in crewed:
        handier = [other for other in worded_edits.stand_ins(gunner, item, force) if "crewed" not in other.all_tags]
        for other in handier[:1]:
            yield remedy(Harm.SWAP, worded_edits.swap(gunner, item, other))
        yield from without(gunner, item, force, swaps=0)
    yield remedy(Harm.DROP, *(worded_edits.drop(gunner, item) for item in dict.fromkeys(crewed)))


def for_foreign_formation(finding: Finding[Id], force: Force) -> Remedies:
    yield remedy(Harm.DROP, worded_edits.leave_formation(finding.subject.id, force))


@for_trooper
def for_formation(finding: Finding[Fault], trooper: Trooper, force: Force) -> Remedies:
    member = trooper.member.id
    formation = force.index.formation(force.document.options)
    if formation is None:
        message = gettext_noop("Drop %(name)s’s formation skill")
        yield remedy(Harm.DROP, worded(edits.SetFormationSkill(member), message, name=trooper))
        return
    if trooper.member.profile in formation.bars:
        barred = [man for man in force.troopers if man.member.profile in formation.bars]
        posts = [post for name, post in force.index.posts.items() if post.is_plain and name not in formation.bars]
        for post in posts[:1] if len(barred) > 1 else []:
            yield remedy(Harm.RETRAIN, *(worded_edits.retrain(man, post) for man in barred))
        yield from replaced(trooper, force, lambda post: post.is_plain)
        return
    for skill in formation.skills:
        message = gettext_noop("Give %(name)s the skill %(skill)s")
        name = force.index.rules[skill].name
        yield remedy(Harm.ADD, worded(edits.SetFormationSkill(member, skill), message, name=trooper, skill=name))
