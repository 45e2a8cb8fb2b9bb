"""A warband's rules: one small validator for each. They read the force, and run no query."""

from collections.abc import Iterator
from functools import partial
from string import Template

from django.utils.translation import gettext_noop

from rules.common.text import unnamed
from rules.findings import Bearing, Finding, Result, breach, overspending, say
from rules.rulebook import Id, Rulebook
from rules.warband.assist import remedies
from rules.warband.catalogue import Limit, WarbandCatalogue
from rules.warband.document import Warband
from rules.warband.force import Force, Stranger, Trooper
from rules.warband.permissions import refusal
from rules.warband.subjects import Count, Fault, Goods

RULEBOOK = Rulebook[Force](default_remedies=remedies.dismissal)
RULEBOOK.add_common_rules(savings=remedies.for_overspending)
rule = RULEBOOK.rule


def against(
    culprit: Trooper | Stranger,
    message: str,
    *,
    bearing: Bearing = Bearing.FORBIDDEN,
    about: str = "",
    **values: object,
) -> Finding[Fault]:
    """The message may name him as `name`."""
    member = culprit.member.id
    return breach(say(message, name=culprit, **values), Fault(member, message, about), member=member, bearing=bearing)


def against_goods(
    culprit: Trooper, goods: str, message: str, *, bearing: Bearing = Bearing.FORBIDDEN, **values: object
) -> Finding[Goods]:
    member = culprit.member.id
    return breach(say(message, name=culprit, **values), Goods(member, goods), member=member, bearing=bearing)


@rule("over-treasury", remedies=remedies.for_overspending)
def treasury(force: Force) -> Iterator[Finding[None]]:
    if (left := force.treasury) is not None and left < 0:
        yield overspending(say(gettext_noop("That is %(excess)s more than the treasury holds."), excess=-left), -left)


@rule("unknown-id", remedies=remedies.for_stranger)
def unknown_profiles(force: Force) -> Iterator[Finding[Fault]]:
    for stranger in force.strangers:
        if stranger.profile_name is None:
            message = gettext_noop("%(name)s’s profile, “%(id)s”, is not in the catalogue.")
            yield against(stranger, message, id=unnamed(stranger.member.profile))


@rule("profile-not-allowed", remedies=remedies.for_stranger)
def foreign_profiles(force: Force) -> Iterator[Finding[Fault]]:
    for stranger in force.strangers:
        if stranger.profile_name is not None:
            message = gettext_noop("%(name)s cannot join: this faction has no “%(profile)s” profile.")
            yield against(stranger, message, profile=stranger.profile_name)


@rule("unknown-id", remedies=remedies.for_unknown_goods)
def unknown_goods(force: Force) -> Iterator[Finding[Goods]]:
    for trooper in force.troopers:
        for name in trooper.kit.unknown_gear:
            message = gettext_noop("%(name)s carries “%(id)s”, which is not in the catalogue.")
            yield against_goods(trooper, name, message, id=unnamed(name))
        for name in trooper.kit.unknown_skills:
            message = gettext_noop("%(name)s has “%(id)s”, which is not a skill that can be bought.")
            yield against_goods(trooper, name, message, id=name)


@rule("leader", remedies=remedies.for_leader)
def leader(force: Force) -> Iterator[Finding]:
    leaders = [trooper for trooper in force.troopers if trooper.member.leader]
    if not leaders:
        message = gettext_noop("The band needs a leader: a lieutenant, a sergeant or a commissar.")
        yield breach(say(message), bearing=Bearing.PASSING)
        return
    for rival in leaders[1:]:
        yield against(rival, gettext_noop("%(name)s and %(other)s cannot both lead."), other=leaders[0])
    for chief in leaders:
        if not chief.kit.post.rank.may_lead:
            yield against(
                chief, gettext_noop("%(name)s cannot lead: that takes a lieutenant, a sergeant or a commissar.")
            )
    if len(leaders) == 1 and (rank := leaders[0].kit.post.rank).may_lead:
        for senior in force.troopers:
            if senior.kit.post.rank.precedence > rank.precedence:
                message = gettext_noop("%(other)s outranks %(name)s, and will not serve under him.")
                yield against(leaders[0], message, other=senior)
                break


def limit_wording(force: Force, limit: Limit, of: str, count: int, name: object = "") -> str:
    index, subject = force.index, None
    if limit.counts == "gear" and of in index.items:
        subject = index.items[of].name
    elif limit.counts != "gear" and of in index.posts:
        subject = index.posts[of].profile.name
    most = limit.most_at(force.document.stage)
    template = Template(str(limit.message))
    return template.safe_substitute(name=name, count=count, least=limit.least, most=most, subject=subject)


@rule(remedies=remedies.for_too_many)
def too_many(force: Force) -> Iterator[Finding[Count]]:
    limits, stage = force.index.limits, force.document.stage
    for (position, of), (count, last) in force.tallies.items():
        limit = limits[position]
        most = limit.most_at(stage)
        if most is not None and count > most:
            wording = partial(limit_wording, force, limit, of, count)
            member = last.member.id if limit.what else None
            yield Finding(limit.code, wording, member, Count(position, of), count - most, Bearing.COUNT)


@rule()
def too_few(force: Force) -> Iterator[Finding[Count]]:
    for position, limit in enumerate(force.index.limits):
        if limit.least and (count := force.tallies.get((position, ""), (0, None))[0]) < limit.least:
            wording = partial(limit_wording, force, limit, "", count)
            yield Finding(limit.code, wording, None, Count(position), limit.least - count, Bearing.PASSING)


@rule("gear-not-allowed", remedies=remedies.for_closed_gear)
def closed_gear(force: Force) -> Iterator[Finding[Goods]]:
    for trooper in force.troopers:
        for item in trooper.kit.doubtful:
            if wording := refusal(force, trooper, item):
                member = trooper.member.id
                yield breach(wording, Goods(member, item.id), member=member, excess=trooper.kit.bought(item.id))


@rule("skill-not-allowed", remedies=remedies.for_skills)
def closed_skills(force: Force) -> Iterator[Finding[Goods]]:
    for trooper in force.troopers:
        for position, skill in enumerate(skills := trooper.kit.skills):
            if skill not in skills[:position] and (wording := refusal(force, trooper, skill)):
                yield breach(wording, Goods(trooper.member.id, skill.id), member=trooper.member.id)


@rule(remedies=remedies.for_overload)
def overloads(force: Force) -> Iterator[Finding[Count]]:
    for trooper in force.troopers:
        for tally in trooper.kit.overloads:
            limit, member = force.index.limits[tally.limit], trooper.member.id
            wording = partial(limit_wording, force, limit, tally.subject, tally.count, trooper)
            subject = Count(tally.limit, tally.subject, member)
            yield Finding(limit.code, wording, member, subject, tally.count - (limit.most or 0), Bearing.COUNT)


@rule("carry-limit", remedies=remedies.for_clash)
def clashes(force: Force) -> Iterator[Finding[Goods]]:
    for trooper in force.troopers:
        for item, other in trooper.kit.clashes:
            message = gettext_noop("%(name)s cannot carry both the %(item)s and the %(other)s.")
            yield against_goods(trooper, other.id, message, item=item.in_text, other=other.in_text)


@rule("needs-rifle", remedies=remedies.for_fitting)
def fittings(force: Force) -> Iterator[Finding[Goods]]:
    for trooper in force.troopers:
        for item in trooper.kit.unfitted:
            message = gettext_noop("%(name)s’s %(item)s needs a rifle to go on.")
            yield against_goods(trooper, item.id, message, bearing=Bearing.PASSING, item=item.in_text)


def loader_fault(gunner: Trooper, loader: Trooper, taken: set[str]) -> str | None:
    if loader.member.id == gunner.member.id:
        return gettext_noop("%(name)s cannot be his own loader.")
    if not loader.kit.post.rank.may_load:
        return gettext_noop("%(loader)s cannot load for %(name)s: commissars and special characters never do.")
    if "burden" in loader.kit.gear_tags:
        return gettext_noop("%(loader)s cannot load for %(name)s while carrying a heavy or single-use weapon.")
    if loader.member.id in taken:
        return gettext_noop("%(loader)s already loads another weapon, so %(name)s needs someone else.")
    if sum("crewed" in held.item.all_tags for held in gunner.kit.gear) > 1:
        return gettext_noop("%(loader)s can load only one of %(name)s’s weapons.")
    return None


@rule("loader", remedies=remedies.for_loader)
def loaders(force: Force) -> Iterator[Finding[Fault]]:
    taken: set[str] = set()
    for gunner in force.troopers:
        if "crewed" not in gunner.kit.gear_tags:
            if gunner.member.loader is not None:
                yield against(gunner, gettext_noop("%(name)s has a loader, but no weapon that needs one."))
        elif (loader := force.trooper(gunner.member.loader)) is None:
            message = gettext_noop("%(name)s’s %(item)s needs a loader.")
            yield against(gunner, message, bearing=Bearing.PASSING, item=gunner.kit.first("crewed").in_text)
        else:
            if fault := loader_fault(gunner, loader, taken):
                yield against(gunner, fault, about=loader.member.id, loader=loader)
            taken.add(loader.member.id)


@rule("formation", remedies=remedies.for_foreign_formation)
def foreign_formations(force: Force) -> Iterator[Finding[Id]]:
    for option in force.index.formations:
        if option.id in force.document.options and force.index.faction.id not in option.factions:
            yield breach(
                say(gettext_noop("“%(option)s” is another faction’s option."), option=option.name), Id(option.id)
            )


@rule("formation", remedies=remedies.for_formation)
def formation_skills(force: Force) -> Iterator[Finding[Fault]]:
    index, options = force.index, force.document.options
    formation = index.formation(options) if options else None
    for trooper in force.troopers:
        skill = trooper.member.formation_skill
        if formation is None:
            if skill is not None:
                yield against(trooper, gettext_noop("%(name)s has a formation skill, but the band is in no formation."))
        elif trooper.member.profile in formation.bars:
            message = gettext_noop("%(name)s cannot join: the formation takes no “%(profile)s”.")
            yield against(trooper, message, profile=trooper.kit.post.profile.name)
        elif skill not in formation.skills:
            message = gettext_noop("%(name)s must choose one of the formation’s skills.")
            yield against(trooper, message, bearing=Bearing.PASSING)
        elif skill in trooper.kit.rules:
            message = gettext_noop("%(name)s already has %(skill)s, so his formation skill must be another.")
            yield against(trooper, message, skill=index.rules[skill].name)


@rule("unarmed")
def unarmed(force: Force) -> Iterator[Finding[Fault]]:
    for trooper in force.troopers:
        if "weapon" not in trooper.kit.gear_tags and trooper.kit.post.profile.fights:
            yield against(trooper, gettext_noop("%(name)s has no weapon."), bearing=Bearing.PASSING)


@rule("out-of-period")
def period(force: Force) -> Iterator[Finding[None]]:
    year, first, last = force.document.year, force.index.faction.first_year, force.index.faction.last_year
    if year is not None and first and last and not first <= year <= last:
        message = gettext_noop("This faction’s list is written for %(first)s–%(last)s, not for %(year)s.")
        yield breach(say(message, first=first, last=last, year=year))


@rule("missing-miniatures")
def miniatures(force: Force) -> Iterator[Finding[Id]]:
    for name, count in force.lacking.items():
        message = gettext_noop("Miniatures with the %(item)s: %(needed)s needed, %(owned)s in the collection.")
        owned = force.owned.get(name, 0)
        wording = say(message, item=force.index.items[name].in_text, owned=owned, needed=owned + count)
        yield breach(wording, Id(name), excess=count, bearing=Bearing.COUNT)


def check_force(force: Force) -> Result:
    return Result(force.cost, RULEBOOK.findings(force), {"upkeep": force.upkeep}, force.document.pack_names, force)


def check(document: Warband, catalogue: WarbandCatalogue, like: Force | None = None) -> Result:
    return check_force(Force(document, catalogue, like))
