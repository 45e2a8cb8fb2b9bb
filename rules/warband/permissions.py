"""Whether a member may buy an item or a skill, and if not, why."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from rules.findings import say
from rules.warband.catalogue import Allowance, Item, Rule
from rules.warband.faction_index import FactionIndex, FactionProfile
from rules.warband.force import Fighter, Force


class Refusal(NamedTuple):
    """Why a member may not buy something: as an error about him, and in short beside the choice."""

    message: Callable[[], str]
    reason: Callable[[], str]


def is_met(allowance: Allowance, force: Force) -> bool:
    """Tell whether the band meets an allowance's conditions."""
    if allowance.when and force.circumstances.isdisjoint(allowance.when):
        return False
    if not allowance.needs_count:
        return True
    counted = [fighter for fighter in force.fighters if fighter.member.profile == allowance.needs_profile]
    if allowance.needs_item is not None:
        counted = [fighter for fighter in counted if allowance.needs_item in fighter.kit.gear_tags]
    return len(counted) >= allowance.needs_count


def word_conditions(allowances: list[Allowance], index: FactionIndex) -> str:
    """Say what would open any of these allowances, as the end of a sentence: "… only in a campaign"."""
    options = {f"option:{option.id}": option.name for option in index.catalogue.options}
    ways = []
    for allowance in allowances:
        for when in allowance.when:
            is_option = when in options
            ways.append(_("with the option “%(name)s”") % {"name": options[when]} if is_option else _("in a campaign"))
        if allowance.needs_count:
            values = {
                "count": allowance.needs_count,
                "profile": index.faction_profiles[allowance.needs_profile].profile.name,
            }
            if allowance.needs_item:
                ways.append(_("if at least %(count)s × %(profile)s carry one") % values)
            else:
                ways.append(_("if the band has at least %(count)s × %(profile)s") % values)
    return _(" or ").join(ways)


def list_goods_on_sale(force: Force, fighter: Fighter) -> frozenset[str]:
    """List the items and skills that a member may buy as the band stands, or that a house rule lets him."""
    index, waived = force.index, force.document.waive
    goods = (index.items.get(name) or index.skills[name] for name in fighter.kit.faction_profile.goods)
    on_sale = {one.id for one in goods if not find_refusal(force, fighter, one)}
    return frozenset(on_sale).union(
        index.items if "gear-not-allowed" in waived else (), index.skills if "skill-not-allowed" in waived else ()
    )


def list_usual_guns(index: FactionIndex, faction_profile: FactionProfile, year: int | None) -> Iterator[Item]:
    """List the guns that a profile may always buy and a band may have any number of. A hero's include handguns."""
    kinds = ("individual", "handgun") if faction_profile.section == "hero" else ("individual",)
    items = (item for item in index.items.values() if item.kind in kinds and item.id in faction_profile.open_to)
    common = (item for item in items if not item.upkeep and not index.is_limited(item))
    return (item for item in common if year is None or year >= (item.from_year or 0))


def find_refusal(force: Force, fighter: Fighter, goods: Item | Rule) -> Refusal | None:
    """Find why a member may not buy an item or skill. Return None if he may."""
    faction_profile, year = fighter.kit.faction_profile, force.document.year
    if goods.id not in faction_profile.open_to:
        allowances = faction_profile.conditional.get(goods.id, [])
        for allowance in allowances:
            if is_met(allowance, force):
                break
        else:
            whole = partial(word_refusal, fighter, goods, allowances, force.index)
            return Refusal(whole, partial(word_reason, allowances, force.index))
    if isinstance(goods, Item) and goods.from_year and year is not None and year < goods.from_year:
        message = gettext_noop("%(name)s cannot have the %(item)s in %(year)s: it arrives in %(from_year)s.")
        wording = say(message, name=fighter, item=goods.in_text, year=year, from_year=goods.from_year)
        return Refusal(wording, say(gettext_noop("Not before %(year)s."), year=goods.from_year))
    return None


def word_reason(allowances: list[Allowance], index: FactionIndex) -> str:
    """Say in a few words on what condition something can be bought, or that it cannot."""
    if allowances:
        return _("Only %(condition)s.") % {"condition": word_conditions(allowances, index)}
    return _("Not for this profile.")


def word_refusal(fighter: Fighter, goods: Item | Rule, allowances: list[Allowance], index: FactionIndex) -> str:
    """Say that a member cannot buy an item or skill, or on what condition he could."""
    if isinstance(goods, Item):
        what = _("the %(item)s") % {"item": goods.in_text}
    else:
        what = _("the skill %(skill)s") % {"skill": goods.name}
    values = {"name": fighter, "what": what}
    if allowances:
        return _("%(name)s can buy %(what)s only %(condition)s.") % {
            **values,
            "condition": word_conditions(allowances, index),
        }
    return _("%(name)s cannot buy %(what)s: it is not open to this profile.") % values
