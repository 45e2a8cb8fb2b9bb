"""One small validator for each rule. They read the band and its catalogue, and run no query."""

from collections.abc import Callable, Iterator
from functools import partial
from string import Template

from django.utils.translation import gettext_noop

from rules.findings import Bearing, Finding, Result, graded, over_budget, say, unknown_settings
from rules.warband.catalogue import Limit, WarbandCatalogue
from rules.warband.document import Warband
from rules.warband.force import Force, Stranger, Trooper
from rules.warband.permissions import refusal

Findings = Iterator[Finding]


def against(
    culprit: Trooper | Stranger,
    code: str,
    message: str,
    *,
    about: str = "",
    bearing: Bearing = Bearing.FORBIDDEN,
    **values: object,
) -> Finding:
    member = culprit.member.id
    return Finding(code, say(message, name=culprit, **values), member, (member, message, about), bearing=bearing)


def limit_wording(force: Force, limit: Limit, subject: str, count: int, name: object) -> str:
    index = force.index
    row = index.items.get(subject) if limit.counts == "gear" else (post := index.posts.get(subject)) and post.profile
    return Template(str(limit.message)).safe_substitute(
        name=name, count=count, least=limit.least, most=limit.most_at(force.document.stage), subject=row and row.name
    )


def band_limits(force: Force) -> Findings:
    limits, totals, stage = force.index.limits, force.tallies(), force.document.stage
    for (position, subject), (count, last) in totals.items():
        limit = limits[position]
        most = limit.most_at(stage)
        if most is not None and count > most:
            wording = partial(limit_wording, force, limit, subject, count, "")
            member = last.member.id if limit.what else None
            yield Finding(limit.code, wording, member, (None, position, subject), count - most, Bearing.COUNT)
    for position, limit in enumerate(limits):
        if limit.least and (count := totals.get((position, ""), (0, None))[0]) < limit.least:
            wording = partial(limit_wording, force, limit, "", count, "")
            yield Finding(limit.code, wording, None, (None, position), limit.least - count, Bearing.PASSING)


def loads(force: Force) -> Findings:
    for trooper in force.troopers:
        for tally in trooper.kit.overloads:
            limit, member = force.index.limits[tally.limit], trooper.member.id
            wording = partial(limit_wording, force, limit, tally.subject, tally.count, trooper)
            excess = tally.count - (limit.most or 0)
            yield Finding(limit.code, wording, member, (member, tally.limit, tally.subject), excess, Bearing.COUNT)
        for item, other in trooper.kit.clashes:
            message = gettext_noop("%(name)s cannot carry both the %(item)s and the %(other)s.")
            yield against(trooper, "carry-limit", message, about=other.id, item=item.in_text, other=other.in_text)


def leader(force: Force) -> Findings:
    leaders = [trooper for trooper in force.troopers if trooper.member.leader]
    if not leaders:
        message = gettext_noop("The band needs a leader: a lieutenant, a sergeant or a commissar.")
        yield Finding("leader", say(message), subject=(None,), bearing=Bearing.PASSING)
        return
    for rival in leaders[1:]:
        yield against(rival, "leader", gettext_noop("%(name)s and %(other)s cannot both lead."), other=leaders[0])
    for chief in leaders:
        if not chief.kit.post.rank.may_lead:
            message = gettext_noop("%(name)s cannot lead: that takes a lieutenant, a sergeant or a commissar.")
            yield against(chief, "leader", message)
    if len(leaders) == 1 and (rank := leaders[0].kit.post.rank).may_lead:
        for senior in force.troopers:
            if senior.kit.post.rank.precedence > rank.precedence:
                message = gettext_noop("%(other)s outranks %(name)s, and will not serve under him.")
                yield against(leaders[0], "leader", message, other=senior)
                break


def profiles(force: Force) -> Findings:
    for stranger in force.strangers:
        if stranger.profile_name is None:
            message = gettext_noop("%(name)s’s profile, “%(id)s”, is not in the catalogue.")
            yield against(stranger, "unknown-id", message, id=stranger.member.profile)
        else:
            message = gettext_noop("%(name)s cannot join: this faction has no “%(profile)s” profile.")
            yield against(stranger, "profile-not-allowed", message, profile=stranger.profile_name)


def unknown_goods(force: Force) -> Findings:
    for trooper in force.troopers:
        for name in trooper.kit.unknown_gear:
            message = gettext_noop("%(name)s carries “%(id)s”, which is not in the catalogue.")
            yield against(trooper, "unknown-id", message, about=name, id=name)
        for name in trooper.kit.unknown_skills:
            message = gettext_noop("%(name)s has “%(id)s”, which is not a skill that can be bought.")
            yield against(trooper, "unknown-id", message, about=name, id=name)


def purchases(force: Force) -> Findings:
    for trooper in force.troopers:
        member, kit = trooper.member.id, trooper.kit
        for item in kit.doubtful:
            if wording := refusal(force, trooper, item):
                yield Finding("gear-not-allowed", wording, member, (member, item.id), kit.bought(item.id))
        for position, skill in enumerate(kit.skills):
            if skill not in kit.skills[:position] and (wording := refusal(force, trooper, skill)):
                yield Finding("skill-not-allowed", wording, member, (member, skill.id))


def fittings(force: Force) -> Findings:
    for trooper in force.troopers:
        for item in trooper.kit.unfitted:
            message = gettext_noop("%(name)s’s %(item)s needs a rifle to go on.")
            yield against(trooper, "needs-rifle", message, about=item.id, bearing=Bearing.PASSING, item=item.in_text)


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


def loaders(force: Force) -> Findings:
    taken: set[str] = set()
    for gunner in force.troopers:
        if "crewed" not in gunner.kit.gear_tags:
            if gunner.member.loader is not None:
                yield against(gunner, "loader", gettext_noop("%(name)s has a loader, but no weapon that needs one."))
        elif (loader := force.trooper(gunner.member.loader)) is None:
            message = gettext_noop("%(name)s’s %(item)s needs a loader.")
            yield against(gunner, "loader", message, bearing=Bearing.PASSING, item=gunner.kit.first("crewed").in_text)
        else:
            if fault := loader_fault(gunner, loader, taken):
                yield against(gunner, "loader", fault, about=loader.member.id, loader=loader)
            taken.add(loader.member.id)


def formations(force: Force) -> Findings:
    index, options = force.index, force.document.options
    for option in index.formations:
        if option.id in options and index.faction.id not in option.factions:
            message = gettext_noop("“%(option)s” is another faction’s option.")
            yield Finding("formation", say(message, option=option.name), subject=(None, option.id))
    formation = index.formation(options) if options else None
    for trooper in force.troopers:
        skill = trooper.member.formation_skill
        if formation is None:
            if skill is not None:
                message = gettext_noop("%(name)s has a formation skill, but the band is in no formation.")
                yield against(trooper, "formation", message)
        elif trooper.member.profile in formation.bars:
            message = gettext_noop("%(name)s cannot join: the formation takes no “%(profile)s”.")
            yield against(trooper, "formation", message, profile=trooper.kit.post.profile.name)
        elif skill not in formation.skills:
            message = gettext_noop("%(name)s must choose one of the formation’s skills.")
            yield against(trooper, "formation", message, bearing=Bearing.PASSING)
        elif skill in trooper.kit.rules:
            message = gettext_noop("%(name)s already has %(skill)s, so his formation skill must be another.")
            yield against(trooper, "formation", message, skill=index.rules[skill].name)


def unarmed(force: Force) -> Findings:
    for trooper in force.troopers:
        if "weapon" not in trooper.kit.gear_tags and trooper.kit.post.profile.fights:
            yield against(trooper, "unarmed", gettext_noop("%(name)s has no weapon."), bearing=Bearing.PASSING)


def period(force: Force) -> Findings:
    year, first, last = force.document.year, force.index.faction.first_year, force.index.faction.last_year
    if year is not None and first and last and not first <= year <= last:
        message = gettext_noop("This faction’s list is written for %(first)s–%(last)s, not for %(year)s.")
        yield Finding("out-of-period", say(message, first=first, last=last, year=year))


def treasury(force: Force) -> Findings:
    if (left := force.treasury) is not None and left < 0:
        wording = say(gettext_noop("That is %(excess)s more than the treasury holds."), excess=-left)
        yield Finding("over-treasury", wording, excess=-left, bearing=Bearing.PASSING, overspent=True)


def miniatures(force: Force) -> Findings:
    for name, count in force.lacking.items():
        message = gettext_noop("Miniatures with the %(item)s: you own %(owned)s, and this needs %(needed)s.")
        owned = force.owned.get(name, 0)
        wording = say(message, item=force.index.items[name].in_text, owned=owned, needed=owned + count)
        yield Finding("missing-miniatures", wording, None, (None, name), count, Bearing.COUNT)


VALIDATORS: tuple[Callable[[Force], Findings], ...] = (
    treasury,
    profiles,
    unknown_goods,
    leader,
    band_limits,
    purchases,
    loads,
    fittings,
    loaders,
    formations,
    unarmed,
    period,
    miniatures,
)


def check_force(force: Force) -> Result:
    document, catalogue = force.document, force.index.catalogue
    findings = [*over_budget(force.cost, document.budget), *unknown_settings(document, catalogue)]
    for validator in VALIDATORS:
        findings.extend(validator(force))
    return Result(force.cost, graded(findings, document, catalogue), {"upkeep": force.upkeep}, document.pack_names)


def check(document: Warband, catalogue: WarbandCatalogue, like: Force | None = None) -> Result:
    return check_force(Force(document, catalogue, like))
