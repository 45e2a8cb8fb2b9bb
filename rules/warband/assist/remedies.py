"""What might mend each of a warband's errors, the gentlest first. `rules.fixes` keeps what really does."""

from collections.abc import Callable, Iterator
from difflib import get_close_matches

from django.utils.translation import gettext_noop

from rules.assist.fixes import Harm, Remedy, change_faction, remedy, setting_remedies, step
from rules.findings import Finding
from rules.warband import edits
from rules.warband.assist import worded_edits
from rules.warband.assist.savings import savings
from rules.warband.catalogue import Item, Limit, WarbandCatalogue
from rules.warband.document import Warband
from rules.warband.faction_index import Post, matches
from rules.warband.force import Band, Stranger, Trooper

Remedies = Iterator[Remedy]
# Of each sort of remedy, so that the three offered differ in kind.
FEW = 2


def without(trooper: Trooper, item: Item, band: Band, *, swaps: int = FEW) -> Remedies:
    if item.id in trooper.member.found:
        yield remedy(Harm.DROP, worded_edits.stow(trooper, item))
    if bought := trooper.kit.bought(item.id):
        for other in worded_edits.stand_ins(trooper, item, band)[:swaps]:
            yield remedy(Harm.SWAP, worded_edits.swap(trooper, item, other))
        yield remedy(Harm.DROP, worded_edits.drop(trooper, item, bought - 1))
        if bought > 1:
            yield remedy(Harm.DROP, worded_edits.drop(trooper, item))


def replaced(man: Trooper | Stranger, band: Band, suits: Callable[[Post], bool]) -> Remedies:
    """Another profile, the one that can keep most of his gear and is nearest in price; or nobody."""
    own = next((row for row in band.roll.catalogue.profiles if row.id == man.member.profile), None)
    price = man.kit.post.profile.price if isinstance(man, Trooper) else own.price if own else 0
    formation = band.roll.formation(band.document.options)
    posts = [
        post
        for name, post in band.roll.posts.items()
        if name != man.member.profile and suits(post) and not (formation and name in formation.bars)
    ]
    posts.sort(key=lambda post: (len(set(man.member.gear) - post.open_to), abs(post.profile.price - price)))
    for post in posts[:FEW]:
        yield remedy(Harm.RETRAIN, worded_edits.retrain(man, post))
    yield remedy(Harm.DISMISS, worded_edits.dismiss(man))


def is_plain(post: Post) -> bool:
    return "soldier" in post.tags and not post.comes_armed


def for_stranger(stranger: Stranger, band: Band) -> Remedies:
    def suits(post: Post) -> bool:
        return post.rank.may_lead if stranger.member.leader else "soldier" in post.tags

    for name in get_close_matches(stranger.member.profile.lower(), band.roll.posts, 1, 0.75):
        yield remedy(Harm.RETRAIN, worded_edits.retrain(stranger, band.roll.posts[name]))
    yield from replaced(stranger, band, suits)


def for_unknown(finding: Finding, trooper: Trooper, band: Band) -> Remedies:
    name, member = str(finding.subject[2]), trooper.member.id
    if name in trooper.kit.unknown_gear:
        for meant in get_close_matches(name.lower(), band.roll.items, 1, 0.7):
            edit = edits.SetGear(member, meant, trooper.kit.bought(meant) + 1, replacing=name)
            yield remedy(
                Harm.SWAP,
                step(edit, gettext_noop("Read “%(id)s” as %(item)s"), id=name, item=band.roll.items[meant].name),
            )
        yield remedy(Harm.DROP, step(edits.SetGear(member, name, 0), gettext_noop("Drop “%(id)s”"), id=name))
    else:
        yield remedy(Harm.DROP, step(edits.SetSkill(member, name, False), gettext_noop("Drop “%(id)s”"), id=name))


def for_leader(band: Band) -> Remedies:
    fit = [trooper for trooper in band.troopers if trooper.kit.post.rank.may_lead]
    for trooper in sorted(fit, key=lambda man: (-man.kit.post.rank.precedence, not man.member.leader))[:3]:
        yield remedy(Harm.REARRANGE, worded_edits.appoint(trooper))
    if fit:
        return
    posts = sorted((post for post in band.roll.posts.values() if post.rank.may_lead), key=lambda p: p.profile.price)
    for faction in [] if posts else band.roll.catalogue.factions:
        yield remedy(Harm.RETRAIN, change_faction(faction.id, band.roll.catalogue))
    for post in posts[:FEW]:
        hired = step(edits.SetLeader(next(band.document.new_ids()), True), gettext_noop("Put him in command"))
        led = any(member.leader for member in band.document.members)
        yield remedy(Harm.ADD, worded_edits.recruit(post), *[hired] * led)
    everyone: list[Trooper | Stranger] = [*band.troopers, *band.strangers]
    everyone.sort(key=lambda man: (isinstance(man, Stranger) or "hero" not in man.kit.post.tags, not man.member.leader))
    for man in everyone[:1] if posts else ():
        appointed = step(edits.SetLeader(man.member.id, True), gettext_noop("Put him in command"))
        yield remedy(Harm.RETRAIN, worded_edits.retrain(man, posts[0]), appointed)


def counted_items(trooper: Trooper, limit: Limit, subject: str) -> list[Item]:
    held = {held.item.id: held.item for held in reversed(trooper.kit.gear)}
    return [item for item in held.values() if matches(item.all_tags, limit.what) and subject in ("", item.id)]


def for_band_limit(finding: Finding, band: Band) -> Remedies:
    _nobody, index, subject = finding.subject
    assert isinstance(index, int) and isinstance(subject, str)
    limit = band.roll.limits[index]
    culprits = [trooper for trooper in reversed(band.troopers) if (index, subject) in dict(trooper.kit.band_tallies)]
    culprits.sort(key=lambda trooper: trooper.member.leader)
    if limit.counts == "gear":
        for trooper in culprits[:FEW]:
            for item in counted_items(trooper, limit, subject):
                others = worded_edits.stand_ins(trooper, item, band) if trooper.kit.bought(item.id) == 1 else []
                for other in [other for other in others if not matches(other.all_tags, limit.what)][-1:]:
                    yield remedy(Harm.SWAP, worded_edits.swap(trooper, item, other))
        for trooper in culprits:
            for item in counted_items(trooper, limit, subject):
                yield from without(trooper, item, band, swaps=0)
        yield from replaced(culprits[0], band, is_plain)
    elif limit.counts == "skilled":
        for trooper in culprits:
            yield remedy(
                Harm.DROP, *(worded_edits.unlearn(trooper, skill.id, skill.name) for skill in trooper.kit.skills)
            )
    elif limit.what:
        yield from replaced(culprits[0], band, lambda post: is_plain(post) and not matches(post.tags, limit.what))
    else:
        cheapest = sorted(culprits, key=lambda trooper: (trooper.member.leader, trooper.kit.cost))
        everyone: list[Trooper | Stranger] = [*band.strangers, *cheapest]
        for start in range(len(everyone) - finding.excess):
            yield remedy(Harm.DISMISS, *map(worded_edits.dismiss, everyone[start : start + finding.excess]))


def for_load(finding: Finding, trooper: Trooper, band: Band) -> Remedies:
    _member, index, subject = finding.subject
    if not isinstance(index, int):
        for pair in trooper.kit.clashes:
            for item in reversed(pair):
                yield from without(trooper, item, band, swaps=0)
        return
    for item in counted_items(trooper, band.roll.limits[index], str(subject)):
        if item.id in trooper.member.found:
            yield remedy(Harm.DROP, worded_edits.stow(trooper, item))
        if bought := trooper.kit.bought(item.id):
            yield remedy(Harm.DROP, worded_edits.drop(trooper, item, max(bought - finding.excess, 0)))


def for_skills(trooper: Trooper) -> Remedies:
    for skill in reversed(trooper.kit.skills):
        yield remedy(Harm.DROP, worded_edits.unlearn(trooper, skill.id, skill.name))


def for_fitting(finding: Finding, trooper: Trooper, band: Band) -> Remedies:
    fitting, gun = band.roll.items[str(finding.subject[2])], trooper.kit.main_weapon
    rifle = band.roll.items[fitting.fits[0]]
    yield remedy(Harm.ADD, worded_edits.give(trooper, rifle))
    if gun and gun.kind == rifle.kind and trooper.kit.bought(gun.id):
        yield remedy(Harm.SWAP, worded_edits.swap(trooper, gun, rifle))
    yield remedy(Harm.DROP, worded_edits.drop(trooper, fitting))


def free_hands(gunner: Trooper, band: Band) -> list[Trooper]:
    """Who could load, the cheapest first."""
    busy = {trooper.member.loader for trooper in band.troopers} | {gunner.member.id}
    hands = (man for man in band.troopers if man.kit.post.rank.may_load and "burden" not in man.kit.gear_tags)
    return sorted((man for man in hands if man.member.id not in busy), key=lambda man: man.kit.cost)


def for_loader(gunner: Trooper, band: Band) -> Remedies:
    member, crewed = gunner.member.id, [held.item for held in gunner.kit.gear if "crewed" in held.item.all_tags]
    if not crewed:
        yield remedy(
            Harm.REARRANGE, step(edits.SetLoader(member), gettext_noop("Release %(name)s’s loader"), name=gunner)
        )
        return
    hands = free_hands(gunner, band)
    for hand in hands[:FEW]:
        edit = edits.SetLoader(member, hand.member.id)
        yield remedy(Harm.REARRANGE, step(edit, gettext_noop("Make %(name)s the loader"), name=hand))
    posts = sorted(filter(is_plain, band.roll.posts.values()), key=lambda post: post.profile.price)
    for post in [] if hands else posts[:1]:
        loads = step(edits.SetLoader(member, next(band.document.new_ids())), gettext_noop("Make him the loader"))
        yield remedy(Harm.ADD, worded_edits.recruit(post), loads)
    for item in crewed:
        for other in [other for other in worded_edits.stand_ins(gunner, item, band) if "crewed" not in other.all_tags][
            :1
        ]:
            yield remedy(Harm.SWAP, worded_edits.swap(gunner, item, other))
        yield from without(gunner, item, band, swaps=0)
    yield remedy(Harm.DROP, *(worded_edits.drop(gunner, item) for item in dict.fromkeys(crewed)))


def for_formation(trooper: Trooper, band: Band) -> Remedies:
    member, formation = trooper.member.id, band.roll.formation(band.document.options)
    if formation is None:
        message = gettext_noop("Drop %(name)s’s formation skill")
        yield remedy(Harm.DROP, step(edits.SetFormationSkill(member), message, name=trooper))
        return
    if trooper.member.profile in formation.bars:
        yield from replaced(trooper, band, is_plain)
        return
    for skill in formation.skills:
        message, name = gettext_noop("Give %(name)s the skill %(skill)s"), band.roll.rules[skill].name
        yield remedy(Harm.ADD, step(edits.SetFormationSkill(member, skill), message, name=trooper, skill=name))


def for_member(finding: Finding, trooper: Trooper, band: Band) -> Remedies:
    match finding.code:
        case "unknown-id":
            yield from for_unknown(finding, trooper, band)
        case "gear-not-allowed":
            yield from without(trooper, band.roll.items[str(finding.subject[1])], band)
        case "skill-not-allowed" | "skill-limit":
            yield from for_skills(trooper)
        case "carry-limit":
            yield from for_load(finding, trooper, band)
        case "needs-rifle":
            yield from for_fitting(finding, trooper, band)
        case "loader":
            yield from for_loader(trooper, band)
        case "formation":
            yield from for_formation(trooper, band)
    yield Remedy(Harm.DISMISS, (worded_edits.dismiss(trooper),), last_resort=True)


def remedies(finding: Finding, document: Warband, catalogue: WarbandCatalogue) -> Remedies:
    band = Band(document, catalogue)
    if finding.overspent:
        return savings(band, finding.excess)
    if finding.code == "leader":
        return for_leader(band)
    match finding.subject:
        case (None, int(), str()):
            return for_band_limit(finding, band)
        case (None, str(option)):
            return iter([remedy(Harm.DROP, worded_edits.leave_formation(option, band))])
        case (None, *_rest):
            return setting_remedies(finding, document, catalogue)
    if trooper := band.trooper(finding.member):
        return for_member(finding, trooper, band)
    return for_stranger(next(man for man in band.strangers if man.member.id == finding.member), band)
