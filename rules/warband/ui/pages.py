"""The rule pages: what a player can browse without a list."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from rules.catalogue import Ruling
from rules.sheet import Summary
from rules.ui.pages import Entry, Page, Topic
from rules.warband import figures
from rules.warband.campaign.tables import find_house_tables
from rules.warband.catalogue import Limit, Profile, Rule, WarbandCatalogue
from rules.warband.faction_index import FactionIndex, FactionProfile, index_of
from rules.warband.figures import Stat
from rules.warband.fixtures import FIXTURES
from rules.warband.member_cards import PricedItem
from rules.warband.permissions import word_conditions
from rules.warband.ui import charts
from rules.warband.ui.tables_form import describe_tables


@dataclass(frozen=True)
class ProfileEntry:
    profile: Profile
    rank: str
    stats: tuple[Stat, ...]
    has: list[str]
    rules: list[Summary]
    # What he may buy, by the condition that it hangs on; the first is none.
    buys: dict[str, list[PricedItem]]
    rulings: list[Ruling]


def describe_profile(faction_profile: FactionProfile, index: FactionIndex) -> ProfileEntry:
    """Gather what a faction's page shows of a profile: its stats, its gear, its rules and what it may buy."""
    goods = {
        item.id: PricedItem(str(item.name), faction_profile.prices[item.id], item.price)
        for item in index.items.values()
    }
    goods |= {
        skill.id: PricedItem(str(skill.name), skill.price or 0, skill.price or 0) for skill in index.skills.values()
    }
    buys: dict[str, list[PricedItem]] = {"": [line for name, line in goods.items() if name in faction_profile.open_to]}
    for name, allowances in faction_profile.conditional.items():
        buys.setdefault(word_conditions(allowances, index), []).append(goods[name])
    rules = [Summary.of(index.rules[rule]) for rule in faction_profile.profile.rules]
    for grant in faction_profile.grants:
        if grant.rule and not grant.if_carrying:
            rules.append(Summary.of(index.rules[grant.rule]))
        elif grant.rule and grant.if_carrying and grant.if_carrying in faction_profile.open_to:
            rule = index.rules[grant.rule]
            rules.append(Summary(rule.id, f"{rule.name} ({index.items[grant.if_carrying].name})", str(rule.text)))
    return ProfileEntry(
        profile=faction_profile.profile,
        rank=str(faction_profile.rank.name),
        stats=figures.format_stats(faction_profile.profile),
        has=[str(index.issued_items[item].name) for item in faction_profile.free_gear],
        rules=rules,
        buys={when: lines for when, lines in buys.items() if lines},
        rulings=index.catalogue.rulings_about(faction_profile.profile.id),
    )


def select_maximums(limits: list[Limit], *, per_member: bool) -> list[Limit]:
    """Keep the limits that set a maximum, either for each member or for the whole band."""
    return [limit for limit in limits if limit.per_member == per_member and limit.most is not None]


def build_faction_context(catalogue: WarbandCatalogue, faction: str) -> dict[str, Any]:
    """Build the template context of a faction's page."""
    index = index_of(catalogue, faction)
    return {
        "faction": index.faction,
        "leader_rule": index.rules[index.faction.leader_rule],
        "price_modifiers": index.price_modifiers,
        "formations": [option for option in index.options if option.skills],
        "band_limits": select_maximums(index.limits, per_member=False),
        "member_limits": select_maximums(index.limits, per_member=True),
        "entries": [describe_profile(faction_profile, index) for faction_profile in index.faction_profiles.values()],
        "rulings": catalogue.rulings_about(faction),
    }


def build_weapons_context(catalogue: WarbandCatalogue) -> dict[str, Any]:
    """Build the template context of the page of weapons and gear."""
    index = index_of(catalogue, "")
    subjects = {"weapons", *index.items}
    return {
        "kinds": [
            (kind, [(item, figures.describe_weapon(item, index)) for item in catalogue.items if item.kind == kind.id])
            for kind in catalogue.kinds
        ],
        "melee": charts.build_melee_chart(catalogue),
        "rules": [rule for rule in catalogue.rules if any(rule.id in item.rules for item in catalogue.items)],
        "rulings": [ruling for ruling in catalogue.rulings if subjects.intersection(ruling.about)],
    }


def build_skills_context(catalogue: WarbandCatalogue) -> dict[str, Any]:
    """Build the template context of the page of skills. Weapons' and leaders' rules are on other pages."""
    elsewhere = {rule for item in catalogue.items for rule in item.rules}
    elsewhere |= {faction.leader_rule for faction in catalogue.factions}
    return {"rules": [rule for rule in catalogue.rules if rule.id not in elsewhere]}


def build_campaign_context(catalogue: WarbandCatalogue) -> dict[str, Any]:
    """Build the template context of the page of campaign tables."""
    rules = {rule.id: rule for rule in catalogue.rules}
    return {
        "tables": [
            (table, [row for row in catalogue.roll_results if row.table == table.id]) for table in catalogue.roll_tables
        ],
        "skill_tables": [(table, [rules[skill] for skill in table.skills]) for table in catalogue.skill_tables],
        "figures": catalogue.campaign_figures,
        "house": describe_tables(house, catalogue) if (house := find_house_tables(catalogue)) else [],
        "rulings": catalogue.rulings_about("campaign"),
    }


def faction_entries(catalogue: WarbandCatalogue, faction: str) -> Iterator[Entry]:
    """List what the search can find on a faction's page."""
    index = index_of(catalogue, faction)
    aliases = FIXTURES.aliases("profiles")
    name = str(index.faction.name)
    leader = index.rules[index.faction.leader_rule]
    prices = (str(modifier.text) for modifier in index.price_modifiers)
    yield Entry("", name, " ".join([str(index.faction.text), *prices]), FIXTURES.aliases("factions").get(faction, ()))
    yield Entry("leader", str(leader.name), str(leader.text))
    for profile in (faction_profile.profile for faction_profile in index.faction_profiles.values()):
        # One that every faction has is found once.
        if profile.faction or faction == catalogue.factions[0].id:
            stats = " ".join(f"{stat.short}\N{NO-BREAK SPACE}{stat.value}" for stat in figures.format_stats(profile))
            text = f"{stats} · {_('%(cost)s pts') % {'cost': profile.price}}"
            yield Entry(profile.id, str(profile.name), text, aliases.get(profile.id, ()))


def rule_entry(rule: Rule) -> Entry:
    """Build the search entry for a special rule or a skill."""
    return Entry.of(rule, doubt=_("one source") if rule.source == "summary" else "")


def weapon_entries(catalogue: WarbandCatalogue) -> Iterator[Entry]:
    """List what the search can find on the page of weapons and gear."""
    index = index_of(catalogue, "")
    aliases = FIXTURES.aliases("items")
    for item in catalogue.items:
        text = f"{figures.summarise_item(item, None, index)} · {_('%(cost)s pts') % {'cost': item.price}}"
        yield Entry(item.id, str(item.name), text, [*aliases.get(item.id, ()), str(item.short_name or "")])
    yield from (
        replace(rule_entry(rule), anchor=f"rule-{rule.id}") for rule in build_weapons_context(catalogue)["rules"]
    )


def skill_entries(catalogue: WarbandCatalogue) -> Iterator[Entry]:
    """List what the search can find on the page of skills."""
    return map(rule_entry, build_skills_context(catalogue)["rules"])


def campaign_entries(catalogue: WarbandCatalogue) -> Iterator[Entry]:
    """List what the search can find on the page of campaign tables."""
    for table in catalogue.roll_tables:
        results = " · ".join(str(row.name) for row in catalogue.roll_results if row.table == table.id)
        yield Entry(f"table-{table.id}", str(table.name), results)
    for skill_table, skills in build_campaign_context(catalogue)["skill_tables"]:
        title = _("Skills: %(name)s (D6)") % {"name": skill_table.name}
        yield Entry(f"skills-{skill_table.id}", title, " · ".join(str(skill.name) for skill in skills))
    yield from (Entry(f"figure-{row.id}", str(row.name), str(row.value)) for row in catalogue.campaign_figures)


def list_pages(catalogue: WarbandCatalogue) -> list[Page]:
    """List the warband game's rule pages: each faction's, then weapons, skills and campaigns."""
    return [
        *(
            Page(
                row.id,
                str(row.name),
                "warband/rules/faction.html",
                partial(build_faction_context, catalogue, row.id),
                entries=partial(faction_entries, catalogue, row.id),
                topic=Topic.FACTIONS,
                picture=row.emblem,
                colour=row.colour,
            )
            for row in catalogue.factions
        ),
        Page(
            "weapons",
            _("Weapons and gear"),
            "warband/rules/weapons.html",
            partial(build_weapons_context, catalogue),
            entries=partial(weapon_entries, catalogue),
            picture="mp-40",
        ),
        Page(
            "skills",
            _("Skills and special rules"),
            "warband/rules/skills.html",
            partial(build_skills_context, catalogue),
            entries=partial(skill_entries, catalogue),
            picture="muscle-up",
        ),
        Page(
            "campaign",
            _("Campaigns"),
            "warband/rules/campaign.html",
            partial(build_campaign_context, catalogue),
            entries=partial(campaign_entries, catalogue),
            picture="medal",
        ),
    ]
