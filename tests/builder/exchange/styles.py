"""Writes a list as a player might, in a style drawn at random. It knows the catalogue, and nothing of the reader."""

from itertools import groupby

from django.utils import translation

COUNT_WORDS = {
    "en": ["two", "three", "four", "five", "six", "seven", "eight", "nine"],
    "fr": ["deux", "trois", "quatre", "cinq", "six", "sept", "huit", "neuf"],
}
WORDS = {
    "en": {
        "with": "with",
        "and": "and",
        "leader": "leader",
        "hello": "Hi all, here is my list:",
        "bye": "Thanks for any advice!",
        "heading": "Troops",
    },
    "fr": {
        "with": "avec",
        "and": "et",
        "leader": "chef",
        "hello": "Bonjour, voici ma liste :",
        "bye": "Merci pour vos avis !",
        "heading": "Troupes",
    },
}
NAMES = ["Adler", "Orlov", "Jean-Pierre", "O’Neill", "von Braun", "Le Gall", "Tanaka"]
PRICES = ["({})", "[{} pts]", "({} pts)", "- {} pts", "{}pts", "= {}"]


class Style:
    def __init__(self, dice):
        self.dice, self.language = dice, dice.choice(["en", "fr"])
        self.words, pick = WORDS[self.language], dice.choice
        self.count = pick(["{n} {it}", "{n}x {it}", "{n} × {it}", "{it} x{n}", "{word} {it}", "{it} (x{n})"])
        self.layout = pick(["colon", "with", "brackets", "comma", "dash", "bullets", "indent", "next line"])
        self.separator = pick([", ", " + ", "; ", f" {self.words['and']} "])
        self.prices = pick(["none", "line", "head", "goods", "goods and line", "own line"])
        self.price, self.bullet = pick(PRICES), pick(["", "", "- ", "• ", "* "])
        self.groups_gear, self.case = dice.random() < 0.25, pick([str, str, str, str.lower, str.upper])

    def counted(self, count, name):
        word = COUNT_WORDS[self.language][count - 2] if 1 < count < 10 else count
        return self.count.format(n=count, word=word, it=name) if count > 1 else name

    def entry(self, count, head, base, goods, cost, leader):
        """`goods` holds each one's name, copies and price for one man."""
        by_good = "goods" in self.prices
        head = self.counted(count, head) + (f" ({self.words['leader']})" if leader else "")
        head += f" ({base * count})" if by_good else f" {self.price.format(cost * count)}" * (self.prices == "head")
        pooled = count if self.groups_gear and self.prices != "none" else 1
        words = [
            self.counted(copies * pooled, name) + (f" ({price * count})" if by_good else "")
            for name, copies, price in goods
        ]
        end = (
            f" {self.price.format(cost * count)}" if "line" in self.prices.split() and self.prices != "own line" else ""
        )
        below = [f"{cost * count} points"] if self.prices == "own line" else []
        listed = self.separator.join(words)
        if self.layout in ("bullets", "indent", "next line") or not words:
            marker = {"bullets": "  - ", "indent": "    "}.get(self.layout)
            under = [marker + word for word in words] if marker else [listed] * bool(words)
            return [self.bullet + head + end, *under, *below]
        shape = {
            "colon": "{}: {}",
            "with": f"{{}} {self.words['with']} {{}}",
            "brackets": "{} ({})",
            "comma": "{}, {}",
            "dash": "{} - {}",
        }
        return [self.bullet + shape[self.layout].format(head, listed) + end, *below]

    def text(self, faction, budget, entries, total):
        chatty, headed = self.dice.random() < 0.3, self.dice.random() < 0.3
        title = self.dice.choice(
            ["Kestrel - {} - {}", "{1} pts, {0}", "Kestrel ({}, {} pts)", "Faction: {}\nBudget: {}"]
        )
        lines = (
            [self.words["hello"]] * chatty
            + [title.format(faction, budget), ""]
            + [f"== {self.words['heading']} =="] * headed
        )
        lines += [line for entry in entries for line in self.entry(*entry)]
        lines += [f"Total: {total} pts"] * (self.dice.random() < 0.5) + [self.words["bye"]] * chatty
        return self.case("\n".join(lines))


def warband_entries(reading, dice):
    for man in reading.sheet.force.fighters:
        kit, member = man.kit, man.member
        bought = groupby((held for held in kit.gear if not held.free), lambda held: held.item)
        goods = [(str(item.name), len(copies := list(held)), sum(one.price for one in copies)) for item, held in bought]
        goods += [(str(skill.name), 1, skill.price) for skill in kit.skills]
        name = f" {dice.choice(NAMES)}" if kit.faction_profile.section == "hero" and dice.random() < 0.6 else ""
        yield (
            f"{kit.faction_profile.profile.name}{name}",
            kit.faction_profile.profile.price,
            goods,
            kit.cost,
            member.leader,
        )


def army_entries(reading, _dice):
    for fielded in reading.sheet.force.tiles:
        load = fielded.contents
        yield (
            load.tile.name,
            load.tile.cost,
            [(one.name, 1, one.cost) for one in load.options.values()],
            load.cost,
            False,
        )


def written(reading, dice):
    style, document = Style(dice), reading.document
    with translation.override(style.language):
        entries = (warband_entries if hasattr(document, "members") else army_entries)(reading, dice)
        merged = [(len(list(alike)), *entry) for entry, alike in groupby(entries)]
        return style.text(
            reading.catalogue.faction_name(document.faction), document.budget, merged, reading.sheet.result.cost
        )
