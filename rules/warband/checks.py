"""A warband's rules: one small validator for each. They read the force, and run no query."""

from collections.abc import Iterator
from functools import partial
from string import Template

from django.utils.translation import gettext_noop

from rules.common.text import Text, unnamed
from rules.findings import ChoiceEffect, Finding, Result, breach, overspending, say
from rules.rulebook import Id, Rulebook
from rules.warband.assist import remedies
from rules.warband.assist.arming import arm_changed_men
from rules.warband.catalogue import Limit, WarbandCatalogue
from rules.warband.document import Warband
from rules.warband.force import Fighter, Force, ForeignMember
from rules.warband.permissions import find_refusal
from rules.warband.subjects import Count, Fault, Goods

RULEBOOK = Rulebook[Force](default_remedies=remedies.propose_dismissal, finishing_touches=arm_changed_men)
RULEBOOK.add_common_rules(savings=remedies.mend_overspending)
rule = RULEBOOK.rule


def blame_member(
    culprit: Fighter | ForeignMember,
    message: str,
    *,
    bearing: ChoiceEffect = ChoiceEffect.FORBIDDEN,
    about: str = "",
    **values: object,
) -> Finding[Fault]:
    """Build a finding against one member. The message may name him as `name`."""
    member = culprit.member.id
    return breach(say(message, name=culprit, **values), Fault(member, message, about), member=member, bearing=bearing)


def blame_goods(
    culprit: Fighter, goods: str, message: str, *, bearing: ChoiceEffect = ChoiceEffect.FORBIDDEN, **values: object
) -> Finding[Goods]:
    """Build a finding against one of a member's items or skills. The message may name him as `name`."""
    member = culprit.member.id
    return breach(say(message, name=culprit, **values), Goods(member, goods), member=member, bearing=bearing)


@rule("over-treasury", remedies=remedies.mend_overspending)
def check_treasury(force: Force) -> Iterator[Finding[None]]:
    """Report a band in a campaign that has spent more than its treasury holds."""
    if (left := force.treasury) is not None and left < 0:
        yield overspending(say(gettext_noop("That is %(excess)s more than the treasury holds."), excess=-left), -left)


@rule("unknown-id", remedies=remedies.mend_wrong_profile)
def check_profiles_are_known(force: Force) -> Iterator[Finding[Fault]]:
    """Report each member whose profile is in no faction."""
    for foreigner in force.foreigners:
        if foreigner.profile_name is None:
            message = gettext_noop("%(name)s’s profile, “%(id)s”, is not in the catalogue.")
            yield blame_member(foreigner, message, id=unnamed(foreigner.member.profile))


@rule("profile-not-allowed", remedies=remedies.mend_wrong_profile)
def check_profiles_are_own(force: Force) -> Iterator[Finding[Fault]]:
    """Report each member whose profile belongs to another faction."""
    for foreigner in force.foreigners:
        if foreigner.profile_name is not None:
            message = gettext_noop("%(name)s cannot join: this faction has no “%(profile)s” profile.")
            yield blame_member(foreigner, message, profile=foreigner.profile_name)


@rule("unknown-id", remedies=remedies.mend_unknown_goods)
def check_goods_are_known(force: Force) -> Iterator[Finding[Goods]]:
    """Report each item or skill that the catalogue lacks."""
    for fighter in force.fighters:
        for name in fighter.kit.unknown_gear:
            message = gettext_noop("%(name)s carries “%(id)s”, which is not in the catalogue.")
            yield blame_goods(fighter, name, message, id=unnamed(name))
        for name in fighter.kit.unknown_skills:
            message = gettext_noop("%(name)s has “%(id)s”, which is not a skill that can be bought.")
            yield blame_goods(fighter, name, message, id=name)


@rule("leader", remedies=remedies.mend_leader)
def check_leader(force: Force) -> Iterator[Finding]:
    """Report a band with no leader or several, or whose leader may not lead or is outranked."""
    leaders = [fighter for fighter in force.fighters if fighter.member.leader]
    if not leaders:
        message = gettext_noop("The band needs a leader: a lieutenant, a sergeant or a commissar.")
        yield breach(say(message), bearing=ChoiceEffect.PASSING)
        return
    for rival in leaders[1:]:
        yield blame_member(rival, gettext_noop("%(name)s and %(other)s cannot both lead."), other=leaders[0])
    for chief in leaders:
        if not chief.kit.faction_profile.rank.may_lead:
            yield blame_member(
                chief, gettext_noop("%(name)s cannot lead: that takes a lieutenant, a sergeant or a commissar.")
            )
    if len(leaders) == 1 and (rank := leaders[0].kit.faction_profile.rank).may_lead:
        for senior in force.fighters:
            if senior.kit.faction_profile.rank.precedence > rank.precedence:
                message = gettext_noop("%(other)s outranks %(name)s, and will not serve under him.")
                yield blame_member(leaders[0], message, other=senior)
                break


def word_limit(text: Text, force: Force, limit: Limit, of: str, count: int, name: object = "") -> str:
    """Fill in one of a limit's texts. `of` is the id of the item or profile counted, and `name` the member's name."""
    index, subject = force.index, None
    if limit.counts == "gear" and of in index.items:
        subject = index.items[of].name
    elif limit.counts != "gear" and of in index.faction_profiles:
        subject = index.faction_profiles[of].profile.name
    most = limit.most_at(force.document.stage)
    template = Template(str(text))
    return template.safe_substitute(name=name, count=count, least=limit.least, most=most, subject=subject)


@rule(remedies=remedies.mend_band_maximum)
def check_band_maximums(force: Force) -> Iterator[Finding[Count]]:
    """Report each limit on the whole band that it exceeds."""
    limits, stage = force.index.limits, force.document.stage
    for (position, of), (count, last) in force.limit_counts.items():
        limit = limits[position]
        most = limit.most_at(stage)
        if most is not None and count > most:
            wording = partial(word_limit, limit.message, force, limit, of, count)
            reason = partial(word_limit, limit.reason_at(stage), force, limit, of, count)
            member = last.member.id if limit.what else None
            yield Finding(
                limit.code,
                wording,
                member,
                Count(position, of),
                count - most,
                ChoiceEffect.COUNT,
                reason_wording=reason,
            )


@rule()
def check_band_minimums(force: Force) -> Iterator[Finding[Count]]:
    """Report each minimum that the band does not reach."""
    for position, limit in enumerate(force.index.limits):
        if limit.least and (count := force.limit_counts.get((position, ""), (0, None))[0]) < limit.least:
            wording = partial(word_limit, limit.message, force, limit, "", count)
            yield Finding(limit.code, wording, None, Count(position), limit.least - count, ChoiceEffect.PASSING)


@rule("gear-not-allowed", remedies=remedies.mend_forbidden_gear)
def check_gear_is_allowed(force: Force) -> Iterator[Finding[Goods]]:
    """Report each item that a member has bought and may not buy."""
    for fighter in force.fighters:
        for item in fighter.kit.restricted:
            if refusal := find_refusal(force, fighter, item):
                member, excess = fighter.member.id, fighter.kit.bought(item.id)
                yield breach(
                    refusal.message, Goods(member, item.id), member=member, excess=excess, reason=refusal.reason
                )


@rule("skill-not-allowed", remedies=remedies.mend_forbidden_skill)
def check_skills_are_allowed(force: Force) -> Iterator[Finding[Goods]]:
    """Report each skill that a member has bought and may not buy."""
    for fighter in force.fighters:
        for position, skill in enumerate(skills := fighter.kit.skills):
            if skill not in skills[:position] and (refusal := find_refusal(force, fighter, skill)):
                member = fighter.member.id
                yield breach(refusal.message, Goods(member, skill.id), member=member, reason=refusal.reason)


@rule(remedies=remedies.mend_member_maximum)
def check_member_maximums(force: Force) -> Iterator[Finding[Count]]:
    """Report each member who has more of something than one member may."""
    for fighter in force.fighters:
        for tally in fighter.kit.overloads:
            limit, member = force.index.limits[tally.limit], fighter.member.id
            facts = (force, limit, tally.subject, tally.count, fighter)
            wording = partial(word_limit, limit.message, *facts)
            reason = partial(word_limit, limit.reason_at(force.document.stage), *facts)
            subject = Count(tally.limit, tally.subject, member)
            excess = tally.count - (limit.most or 0)
            yield Finding(limit.code, wording, member, subject, excess, ChoiceEffect.COUNT, reason_wording=reason)


@rule("carry-limit", remedies=remedies.mend_clash)
def check_clashing_gear(force: Force) -> Iterator[Finding[Goods]]:
    """Report each pair of items that a member may not carry together."""
    for fighter in force.fighters:
        for item, other in fighter.kit.clashes:
            message = gettext_noop("%(name)s cannot carry both the %(item)s and the %(other)s.")
            yield blame_goods(fighter, other.id, message, item=item.in_text, other=other.in_text)


@rule("needs-rifle", remedies=remedies.mend_fitting)
def check_fittings(force: Force) -> Iterator[Finding[Goods]]:
    """Report each fitting, such as a bayonet, that has no weapon to go on."""
    for fighter in force.fighters:
        for item in fighter.kit.unfitted:
            message = gettext_noop("%(name)s’s %(item)s needs a rifle to go on.")
            yield blame_goods(fighter, item.id, message, bearing=ChoiceEffect.PASSING, item=item.in_text)


def explain_bad_loader(gunner: Fighter, loader: Fighter, taken: set[str]) -> str | None:
    """Return the message that says why this man cannot load for the gunner, or None if he can."""
    if loader.member.id == gunner.member.id:
        return gettext_noop("%(name)s cannot be his own loader.")
    if not loader.kit.faction_profile.rank.may_load:
        return gettext_noop("%(loader)s cannot load for %(name)s: commissars and special characters never do.")
    if "burden" in loader.kit.gear_tags:
        return gettext_noop("%(loader)s cannot load for %(name)s while carrying a heavy or single-use weapon.")
    if loader.member.id in taken:
        return gettext_noop("%(loader)s already loads another weapon, so %(name)s needs someone else.")
    if sum("crewed" in held.item.all_tags for held in gunner.kit.gear) > 1:
        return gettext_noop("%(loader)s can load only one of %(name)s’s weapons.")
    return None


@rule("loader", remedies=remedies.mend_loader)
def check_loaders(force: Force) -> Iterator[Finding[Fault]]:
    """Report each crewed weapon with no fit loader, and each loader with no weapon to load."""
    taken: set[str] = set()
    for gunner in force.fighters:
        if "crewed" not in gunner.kit.gear_tags:
            if gunner.member.loader is not None:
                yield blame_member(gunner, gettext_noop("%(name)s has a loader, but no weapon that needs one."))
        elif (loader := force.find_fighter(gunner.member.loader)) is None:
            message = gettext_noop("%(name)s’s %(item)s needs a loader.")
            yield blame_member(
                gunner, message, bearing=ChoiceEffect.PASSING, item=gunner.kit.find_item("crewed").in_text
            )
        else:
            if fault := explain_bad_loader(gunner, loader, taken):
                yield blame_member(gunner, fault, about=loader.member.id, loader=loader)
            taken.add(loader.member.id)


@rule("formation", remedies=remedies.mend_foreign_formation)
def check_formation_is_own(force: Force) -> Iterator[Finding[Id]]:
    """Report a ticked formation that belongs to another faction."""
    for option in force.index.formations:
        if option.id in force.document.options and force.index.faction.id not in option.factions:
            yield breach(
                say(gettext_noop("“%(option)s” is another faction’s option."), option=option.name), Id(option.id)
            )


@rule("formation", remedies=remedies.mend_formation)
def check_formation_skills(force: Force) -> Iterator[Finding[Fault]]:
    """Report each member whom the formation bars, or whose formation skill is missing or wrong."""
    index, options = force.index, force.document.options
    formation = index.formation(options) if options else None
    for fighter in force.fighters:
        skill = fighter.member.formation_skill
        if formation is None:
            if skill is not None:
                yield blame_member(
                    fighter, gettext_noop("%(name)s has a formation skill, but the band is in no formation.")
                )
        elif fighter.member.profile in formation.bars:
            message = gettext_noop("%(name)s cannot join: the formation takes no “%(profile)s”.")
            yield blame_member(fighter, message, profile=fighter.kit.faction_profile.profile.name)
        elif skill not in formation.skills:
            message = gettext_noop("%(name)s must choose one of the formation’s skills.")
            yield blame_member(fighter, message, bearing=ChoiceEffect.PASSING)
        elif skill in fighter.kit.rules:
            message = gettext_noop("%(name)s already has %(skill)s, so his formation skill must be another.")
            yield blame_member(fighter, message, skill=index.rules[skill].name)


@rule("unarmed")
def check_everyone_is_armed(force: Force) -> Iterator[Finding[Fault]]:
    """Report each member who fights and has no weapon."""
    for fighter in force.fighters:
        if "weapon" not in fighter.kit.gear_tags and fighter.kit.faction_profile.profile.fights:
            yield blame_member(fighter, gettext_noop("%(name)s has no weapon."), bearing=ChoiceEffect.PASSING)


@rule("out-of-period")
def check_year(force: Force) -> Iterator[Finding[None]]:
    """Report a year outside the period that the faction's list is written for."""
    year, first, last = force.document.year, force.index.faction.first_year, force.index.faction.last_year
    if year is not None and first and last and not first <= year <= last:
        message = gettext_noop("This faction’s list is written for %(first)s–%(last)s, not for %(year)s.")
        yield breach(say(message, first=first, last=last, year=year))


@rule("missing-miniatures")
def check_miniatures(force: Force) -> Iterator[Finding[Id]]:
    """Report each weapon for which the player owns too few miniatures."""
    for name, count in force.lacking.items():
        message = gettext_noop("Miniatures with the %(item)s: %(needed)s needed, %(owned)s in the collection.")
        owned = force.owned.get(name, 0)
        wording = say(message, item=force.index.items[name].in_text, owned=owned, needed=owned + count)
        reason = say(gettext_noop("You have no miniature left with this weapon."))
        yield breach(wording, Id(name), excess=count, bearing=ChoiceEffect.COUNT, reason=reason)


def check_force(force: Force) -> Result:
    """Run every rule on a band that is already joined to its catalogue."""
    return Result(
        force.cost, RULEBOOK.run_validators(force), {"upkeep": force.upkeep}, force.document.pack_names, force
    )


def check(document: Warband, catalogue: WarbandCatalogue, like: Force | None = None) -> Result:
    """Check a warband: its cost, and the rules that it breaks. `like` is the force before an edit, for speed."""
    return check_force(Force(document, catalogue, like))
