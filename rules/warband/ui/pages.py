"""The rule pages: what a player can browse without a list."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from rules.catalogue import Ruling
from rules.sheet import Summary
from rules.ui.pages import Entry, Page
from rules.warband import figures
from rules.warband.catalogue import Limit, Profile, Rule, WarbandCatalogue
from rules.warband.faction_index import FactionIndex, Post, index_of
from rules.warband.figures import Stat
from rules.warband.fixtures import FIXTURES
from rules.warband.member_cards import Line
from rules.warband.permissions import condition
from rules.warband.ui import charts


@dataclass(frozen=True)
class ProfileEntry:
    profile: Profile
    rank: str
    stats: tuple[Stat, ...]
    has: list[str]
    rules: list[Summary]
    # What he may buy, by the condition that it hangs on; the first is none.
    buys: dict[str, list[Line]]
    rulings: list[Ruling]


def profile_entry(post: Post, index: FactionIndex) -> ProfileEntry:
    goods = {item.id: Line(str(item.name), post.prices[item.id], item.price) for item in index.items.values()}
    goods |= {skill.id: Line(str(skill.name), skill.price or 0, skill.price or 0) for skill in index.skills.values()}
    buys: dict[str, list[Line]] = {"": [line for name, line in goods.items() if name in post.open_to]}
    for name, allowances in post.conditional.items():
        buys.setdefault(condition(allowances, index), []).append(goods[name])
    rules = [Summary.of(index.rules[rule]) for rule in post.profile.rules]
    for grant in post.grants:
        if grant.rule and not grant.if_carrying:
            rules.append(Summary.of(index.rules[grant.rule]))
        elif grant.rule and grant.if_carrying and grant.if_carrying in post.open_to:
            rule = index.rules[grant.rule]
            rules.append(Summary(rule.id, f"{rule.name} ({index.items[grant.if_carrying].name})", str(rule.text)))
    return ProfileEntry(
        profile=post.profile,
        rank=str(post.rank.name),
        stats=figures.stats(post.profile),
        has=[str(index.items[item].name) for item in post.free_gear],
        rules=rules,
        buys={when: lines for when, lines in buys.items() if lines},
        rulings=index.catalogue.rulings_about(post.profile.id),
    )


def ceilings(limits: list[Limit], *, per_member: bool) -> list[Limit]:
    return [limit for limit in limits if limit.per_member == per_member and limit.most is not None]


def faction_page(catalogue: WarbandCatalogue, faction: str) -> dict[str, Any]:
    index = index_of(catalogue, faction)
    return {
        "faction": index.faction,
        "leader_rule": index.rules[index.faction.leader_rule],
        "price_modifiers": index.price_modifiers,
        "formations": [option for option in index.options if option.skills],
        "band_limits": ceilings(index.limits, per_member=False),
        "member_limits": ceilings(index.limits, per_member=True),
        "entries": [profile_entry(post, index) for post in index.posts.values()],
        "rulings": catalogue.rulings_about(faction),
    }


def weapons_page(catalogue: WarbandCatalogue) -> dict[str, Any]:
    index = index_of(catalogue, "")
    subjects = {"weapons", *index.items}
    return {
        "kinds": [
            (kind, [(item, figures.weapon(item, index)) for item in catalogue.items if item.kind == kind.id])
            for kind in catalogue.kinds
        ],
        "melee": charts.melee(catalogue),
        "rules": [rule for rule in catalogue.rules if any(rule.id in item.rules for item in catalogue.items)],
        "rulings": [ruling for ruling in catalogue.rulings if subjects.intersection(ruling.about)],
    }


def skills_page(catalogue: WarbandCatalogue) -> dict[str, Any]:
    elsewhere = {rule for item in catalogue.items for rule in item.rules}
    elsewhere |= {faction.leader_rule for faction in catalogue.factions}
    return {"rules": [rule for rule in catalogue.rules if rule.id not in elsewhere]}


def campaign_page(catalogue: WarbandCatalogue) -> dict[str, Any]:
    rules = {rule.id: rule for rule in catalogue.rules}
    return {
        "tables": [
            (table, [row for row in catalogue.roll_results if row.table == table.id]) for table in catalogue.roll_tables
        ],
        "skill_tables": [(table, [rules[skill] for skill in table.skills]) for table in catalogue.skill_tables],
        "figures": catalogue.campaign_figures,
        "rulings": catalogue.rulings_about("campaign"),
    }


def faction_entries(catalogue: WarbandCatalogue, faction: str) -> Iterator[Entry]:
    index = index_of(catalogue, faction)
    aliases = FIXTURES.aliases("profiles")
    name = str(index.faction.name)
    leader = index.rules[index.faction.leader_rule]
    prices = (str(modifier.text) for modifier in index.price_modifiers)
    yield Entry("", name, " ".join([str(index.faction.text), *prices]), FIXTURES.aliases("factions").get(faction, ()))
    yield Entry("leader", str(leader.name), str(leader.text))
    for profile in (post.profile for post in index.posts.values()):
        # One that every faction has is found once.
        if profile.faction or faction == catalogue.factions[0].id:
            stats = " ".join(f"{stat.short}\N{NO-BREAK SPACE}{stat.value}" for stat in figures.stats(profile))
            text = f"{stats} · {_('%(cost)s pts') % {'cost': profile.price}}"
            yield Entry(profile.id, str(profile.name), text, aliases.get(profile.id, ()))


def rule_entry(rule: Rule) -> Entry:
    return Entry.of(rule, doubt=_("one source") if rule.source == "summary" else "")


def weapon_entries(catalogue: WarbandCatalogue) -> Iterator[Entry]:
    index = index_of(catalogue, "")
    aliases = FIXTURES.aliases("items")
    for item in catalogue.items:
        text = f"{figures.in_words(item, None, index)} · {_('%(cost)s pts') % {'cost': item.price}}"
        yield Entry(item.id, str(item.name), text, [*aliases.get(item.id, ()), str(item.short_name or "")])
    yield from (replace(rule_entry(rule), anchor=f"rule-{rule.id}") for rule in weapons_page(catalogue)["rules"])


def skill_entries(catalogue: WarbandCatalogue) -> Iterator[Entry]:
    return map(rule_entry, skills_page(catalogue)["rules"])


def campaign_entries(catalogue: WarbandCatalogue) -> Iterator[Entry]:
    for table in catalogue.roll_tables:
        results = " · ".join(str(row.name) for row in catalogue.roll_results if row.table == table.id)
        yield Entry(f"table-{table.id}", str(table.name), results)
    for skill_table, skills in campaign_page(catalogue)["skill_tables"]:
        title = _("Skills: %(name)s (D6)") % {"name": skill_table.name}
        yield Entry(f"skills-{skill_table.id}", title, " · ".join(str(skill.name) for skill in skills))
    yield from (Entry(f"figure-{row.id}", str(row.name), str(row.value)) for row in catalogue.campaign_figures)


def pages(catalogue: WarbandCatalogue) -> list[Page]:
    return [
        *(
            Page(
                row.id,
                str(row.name),
                "warband/rules/faction.html",
                partial(faction_page, catalogue, row.id),
                entries=partial(faction_entries, catalogue, row.id),
            )
            for row in catalogue.factions
        ),
        *(
            Page(slug, title, template, partial(context, catalogue), entries=partial(entries, catalogue))
            for slug, title, template, context, entries in (
                ("weapons", _("Weapons and gear"), "warband/rules/weapons.html", weapons_page, weapon_entries),
                ("skills", _("Skills and special rules"), "warband/rules/skills.html", skills_page, skill_entries),
                ("campaign", _("Campaigns"), "warband/rules/campaign.html", campaign_page, campaign_entries),
            )
        ),
    ]
