"""A warband's cut-out cards: one for each member, and one for the stash."""

from collections import Counter

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from rules.common.text import unnamed
from rules.ui.print_cards import (
    Deck,
    Paragraph,
    PrintCard,
    Tally,
    group_tick_boxes,
    make_summary,
    unbroken,
    write_count,
)
from rules.warband import figures
from rules.warband.catalogue import Item
from rules.warband.faction_index import FactionIndex
from rules.warband.member_cards import Card
from rules.warband.sheet import WarbandSheet


def format_weapon(item: Item, index: FactionIndex, strength: int | None, skills: tuple[str, ...]) -> str:
    """Write a weapon's figures, as in "30” · S4 · 1 shot · move lost: ½ · melee −1 / +1", then its rules."""
    weapon = figures.describe_weapon(item, index, skills)
    shots = figures.format_shots(item)
    if shots.isdecimal():
        shots = ngettext("%(count)s shot", "%(count)s shots", int(shots)) % {"count": shots}
    power = pgettext("short for Strength", "S") + item.strength if item.strength else ""
    shown = [figures.format_range(item, strength), power, shots]
    if item.move in ("half", "all"):
        shown.append(_("move lost: %(share)s") % {"share": weapon.move})
    if item.melee:
        shown.append(_("melee %(modifiers)s") % {"modifiers": weapon.melee})
    return "\N{NO-BREAK SPACE}· ".join(filter(None, [*map(unbroken, shown), weapon.rules]))


def is_weapon(item: Item) -> bool:
    """Tell whether an item can shoot or be used in a fight."""
    return bool(item.melee or item.shots)


def item_paragraph(
    item: Item, count: int, index: FactionIndex, strength: int | None = None, skills: tuple[str, ...] = ()
) -> Paragraph:
    """Build a card's paragraph for an item, with its figures if it is a weapon."""
    text = format_weapon(item, index, strength, skills) if is_weapon(item) else ""
    if (fired := index.items.get(item.fires_as)) is not None:
        text = f"{text}. {fired.name} {format_weapon(fired, index, strength, skills)}".removeprefix(". ")
    return Paragraph("item", write_count(str(item.name), count), text, index.picture(item))


def item_summaries(items: list[Item], index: FactionIndex) -> list[Paragraph]:
    """Build a summary of each rule that these weapons have, and of each piece of equipment."""
    rules = [index.rules[rule] for item in items for rule in item.rules]
    equipment = [item for item in items if item.note and not is_weapon(item)]
    return [
        *(make_summary(str(rule.name), str(rule.text)) for rule in rules),
        *(make_summary(str(item.name), str(item.note)) for item in equipment),
    ]


def build_member_card(card: Card, sheet: WarbandSheet) -> PrintCard:
    """Build one member's cut-out card."""
    outfit = card.outfit
    index = sheet.force.index
    fighter = sheet.force.find_fighter(card.id)
    paragraphs, items = [], []
    tallies = [Tally(track.name, "□" * track.count) for track in outfit.tracks if track.name == _("Wounds")]
    experience = fighter.member.record.experience if fighter else 0
    tallies.append(Tally(_("Experience"), text=str(experience or "")))
    if tracks := [track for track in outfit.tracks if track.name != _("Wounds")]:
        ticks = (f"{unbroken(track.name)}\N{NO-BREAK SPACE}{group_tick_boxes('□' * track.count)}" for track in tracks)
        paragraphs.append(Paragraph("ticks", text="\N{NO-BREAK SPACE} ".join(ticks)))
    if fighter is None:
        paragraphs += [Paragraph("item", line.name) for line in outfit.gear]
    else:
        strength = figures.apply_stat_changes(
            fighter.kit.faction_profile.profile, fighter.member.record.changes.items()
        ).strength
        counts = Counter(held.item.id for held in fighter.kit.gear)
        items = list({held.item.id: held.item for held in fighter.kit.gear}.values())
        paragraphs += [item_paragraph(item, counts[item.id], index, strength, fighter.kit.rules) for item in items]
        paragraphs += [Paragraph("item", str(unnamed(name))) for name in fighter.kit.unknown_gear]
    rules = [rule.name for rule in outfit.rules]
    if rules:
        paragraphs.append(Paragraph("rules", f"{', '.join(rules)}."))
    unknown_skills = (skill.name for skill in outfit.skills if skill.name not in rules)
    said = [*rules, _("Experience %(points)s") % {"points": experience}]
    if facts := [*unknown_skills, *card.duties, *(line for line in card.record if line not in said)]:
        paragraphs.append(Paragraph("plain", text=" ".join(f"{fact}." for fact in facts)))
    if card.notes and not card.long_note:
        paragraphs.append(Paragraph("plain", text=card.notes))
    summaries = [*(make_summary(rule.name, rule.text) for rule in outfit.rules), *item_summaries(items, index)]
    return PrintCard(
        title=f"{card.number}. {card.title}{' (!)' if card.at_fault else ''}",
        kind=outfit.profile if card.name else "",
        price=str(outfit.cost),
        picture=outfit.picture or "person",
        photo=card.photo,
        leader=card.leader,
        tallies=tuple(tallies),
        stats=tuple((stat.short, f"{stat.value}*" if stat.changed else stat.value) for stat in outfit.stats),
        paragraphs=tuple(paragraphs),
        summaries=tuple(dict.fromkeys(summaries)),
        long_note=card.long_note,
    )


def build_stash_card(sheet: WarbandSheet) -> PrintCard:
    """Build the cut-out card that lists the stash."""
    index = sheet.force.index
    counts = Counter(stored.item for stored in sheet.force.document.stash)
    paragraphs = (
        item_paragraph(index.items[name], count, index)
        if name in index.items
        else Paragraph("item", write_count(name, count))
        for name, count in counts.items()
    )
    coming = (Paragraph("plain", text=f"{line}.") for line in sheet.on_their_way)
    return PrintCard(_("Stash"), sheet.heading.faction, picture="knapsack", paragraphs=(*paragraphs, *coming))


def build_deck(sheet: WarbandSheet) -> Deck:
    """Build a band's cut-out cards."""
    cards = [build_member_card(card, sheet) for card in sheet.cards]
    if sheet.stash:
        cards.append(build_stash_card(sheet))
    return Deck((Paragraph("plain", sheet.flee),) if sheet.flee else (), tuple(cards))
