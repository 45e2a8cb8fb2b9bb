"""A warband's cut-out cards: one for each member, and one for the stash."""

from collections import Counter

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from rules.common.text import unnamed
from rules.ui.print_cards import Deck, Paragraph, PrintCard, counted, marks, summary, unbroken
from rules.warband import figures
from rules.warband.catalogue import Item
from rules.warband.faction_index import FactionIndex
from rules.warband.member_cards import Card
from rules.warband.sheet import WarbandSheet


def weapon_figures(item: Item, index: FactionIndex, strength: int | None, skills: tuple[str, ...]) -> str:
    """As in "30” · S4 · 1 shot · move lost: ½ · melee −1 / +1", then its rules."""
    weapon = figures.weapon(item, index, skills)
    shots = figures.shots(item)
    if shots.isdecimal():
        shots = ngettext("%(count)s shot", "%(count)s shots", int(shots)) % {"count": shots}
    power = pgettext("short for Strength", "S") + item.strength if item.strength else ""
    shown = [figures.reach(item, strength), power, shots]
    if item.move in ("half", "all"):
        shown.append(_("move lost: %(share)s") % {"share": weapon.move})
    if item.melee:
        shown.append(_("melee %(modifiers)s") % {"modifiers": weapon.melee})
    return "\N{NO-BREAK SPACE}· ".join(filter(None, [*map(unbroken, shown), weapon.rules]))


def is_weapon(item: Item) -> bool:
    return bool(item.melee or item.shots)


def item_paragraph(
    item: Item, count: int, index: FactionIndex, strength: int | None = None, skills: tuple[str, ...] = ()
) -> Paragraph:
    text = weapon_figures(item, index, strength, skills) if is_weapon(item) else ""
    if (fired := index.items.get(item.fires_as)) is not None:
        text = f"{text}. {fired.name} {weapon_figures(fired, index, strength, skills)}".removeprefix(". ")
    return Paragraph("item", counted(str(item.name), count), text, index.picture(item))


def item_summaries(items: list[Item], index: FactionIndex) -> list[Paragraph]:
    rules = [index.rules[rule] for item in items for rule in item.rules]
    equipment = [item for item in items if item.note and not is_weapon(item)]
    return [
        *(summary(str(rule.name), str(rule.text)) for rule in rules),
        *(summary(str(item.name), str(item.note)) for item in equipment),
    ]


def member_card(card: Card, sheet: WarbandSheet) -> PrintCard:
    outfit = card.outfit
    index = sheet.force.index
    trooper = sheet.force.trooper(card.id)
    paragraphs, items = [], []
    if outfit.tracks:
        ticks = (f"{unbroken(track.name)}\N{NO-BREAK SPACE}{marks('□' * track.count)}" for track in outfit.tracks)
        paragraphs.append(Paragraph("ticks", text="\N{NO-BREAK SPACE} ".join(ticks)))
    if trooper is None:
        paragraphs += [Paragraph("item", line.name) for line in outfit.gear]
    else:
        strength = figures.changed(trooper.kit.post.profile, trooper.member.record.changes.items()).strength
        counts = Counter(held.item.id for held in trooper.kit.gear)
        items = [item for item in index.items.values() if item.id in counts]
        items.sort(key=lambda item: "burden" not in item.all_tags)
        paragraphs += [item_paragraph(item, counts[item.id], index, strength, trooper.kit.rules) for item in items]
        paragraphs += [Paragraph("item", str(unnamed(name))) for name in trooper.kit.unknown_gear]
    rules = [rule.name for rule in outfit.rules]
    if rules:
        paragraphs.append(Paragraph("rules", f"{', '.join(rules)}."))
    unknown_skills = (skill.name for skill in outfit.skills if skill.name not in rules)
    if facts := [*unknown_skills, *card.duties, *(line for line in card.record if line not in rules)]:
        paragraphs.append(Paragraph("plain", text=" ".join(f"{fact}." for fact in facts)))
    if card.notes and not card.long_note:
        paragraphs.append(Paragraph("plain", text=card.notes))
    summaries = [*(summary(rule.name, rule.text) for rule in outfit.rules), *item_summaries(items, index)]
    return PrintCard(
        title=f"{card.number}. {card.title}{' (!)' if card.at_fault else ''}",
        kind=outfit.profile if card.name else sheet.heading.faction,
        price=str(outfit.cost),
        picture=outfit.picture,
        leader=card.leader,
        stats=tuple((stat.short, f"{stat.value}*" if stat.changed else stat.value) for stat in outfit.stats),
        paragraphs=tuple(paragraphs),
        summaries=tuple(dict.fromkeys(summaries)),
        long_note=card.long_note,
    )


def stash_card(sheet: WarbandSheet) -> PrintCard:
    index = sheet.force.index
    counts = Counter(stored.item for stored in sheet.force.document.stash)
    paragraphs = (
        item_paragraph(index.items[name], count, index)
        if name in index.items
        else Paragraph("item", counted(name, count))
        for name, count in counts.items()
    )
    return PrintCard(_("Stash"), sheet.heading.faction, paragraphs=tuple(paragraphs))


def deck(sheet: WarbandSheet) -> Deck:
    cards = [member_card(card, sheet) for card in sheet.cards]
    if sheet.force.document.stash:
        cards.append(stash_card(sheet))
    return Deck((Paragraph("plain", sheet.flee),) if sheet.flee else (), tuple(cards))
