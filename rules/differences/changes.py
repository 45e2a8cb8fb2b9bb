"""What differs between two lists, in plain words."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from rules.common.text import signed, times
from rules.sheet import Listing, Sheet


class Figure(NamedTuple):
    """One value of the catalogue that a list depends on, such as a price."""

    name: str
    value: int | str


# The key is the table, the piece and what is measured. A piece's price measures "".
Figures = dict[tuple[str, str, str], Figure]


def group_repeats(names: Iterable[str]) -> list[str]:
    """List each name once, with its count if it repeats."""
    return [times(count, name) for name, count in Counter(names).items()]


def described(listing: Listing) -> str:
    """Describe an entry in one line, with its roles and its gear."""
    who = f"{listing.title} ({', '.join(listing.roles)})" if listing.roles else listing.title
    return (
        _("%(who)s with %(gear)s") % {"who": who, "gear": ", ".join(group_repeats(listing.goods))}
        if listing.goods
        else who
    )


def describe_entries(sign: str, listings: Iterable[Listing]) -> Iterator[str]:
    """Describe entries that joined or left, after a plus or minus sign. Identical ones share a line."""
    for (text, cost), count in Counter((described(listing), listing.cost) for listing in listings).items():
        yield f"{sign} {times(count, text)}, {cost * count}"


def describe_entry_change(old: Listing, new: Listing) -> str:
    """Describe what one entry gained and lost, or return "" if nothing changed."""
    before = Counter(old.goods + old.roles)
    after = Counter(new.goods + new.roles)
    parts = [f"→ {new.title}"] if old.title != new.title else []
    parts += [f"+ {name}" for name in group_repeats((after - before).elements())]
    parts += [f"− {name}" for name in group_repeats((before - after).elements())]
    if not parts:
        return ""
    text = _("%(who)s: %(gear)s") % {"who": old.title, "gear": ", ".join(parts)}
    return f"{text} ({signed(new.cost - old.cost)})" if new.cost != old.cost else text


def entry_changes(before: Sheet, after: Sheet) -> list[str]:
    """Describe the members or tiles that were added, removed or changed between two sheets."""
    old, new = ({listing.id: listing for listing in sheet.listings()} for sheet in (before, after))
    return [
        *describe_entries("+", (listing for name, listing in new.items() if name not in old)),
        *describe_entries("−", (listing for name, listing in old.items() if name not in new)),
        *group_repeats(
            filter(None, (describe_entry_change(old[name], listing) for name, listing in new.items() if name in old))
        ),
    ]


def describe_look_change(old: Listing, new: Listing) -> Iterator[str]:
    """Describe what became of one entry's photo and paint."""
    who = {"who": new.title}
    if old.photo and not new.photo:
        yield _("%(who)s: photo removed") % who
    elif old.photo != new.photo:
        yield _("%(who)s: new photo") % who
    if old.painted != new.painted:
        yield (_("%(who)s: painted") if new.painted else _("%(who)s: not painted")) % who


def describe_look_changes(before: Sheet, after: Sheet) -> list[str]:
    """Describe the changes to the banner, and to the photos and paint of the entries that stay."""
    lines = []
    if before.heading.banner != after.heading.banner:
        lines.append(_("New banner") if after.heading.banner else _("Banner removed"))
    old = {listing.id: listing for listing in before.listings()}
    for listing in after.listings():
        lines += describe_look_change(old.get(listing.id, listing), listing)
    return group_repeats(lines)


def describe_setting_changes(before: Sheet, after: Sheet) -> list[str]:
    """Describe the changes to a list's name, faction, budget, options, house rules, packs and notes."""
    old, new = before.heading, after.heading
    lines = [_("Renamed “%(name)s”") % {"name": new.title}] if old.title != new.title else []
    if old.faction != new.faction:
        lines.append(f"{old.faction} → {new.faction}")
    if old.budget != new.budget:
        budgets = [_("No limit") if head.budget is None else str(head.budget) for head in (old, new)]
        lines.append(f"{_('Budget')} {' → '.join(budgets)}")
    for pattern, was, now in (
        ("%(name)s", old.facts, new.facts),
        (_("Waived rule: %(name)s"), old.house_rules, new.house_rules),
        (_("House pieces: %(name)s"), old.packs, new.packs),
    ):
        lines += [f"+ {pattern % {'name': name}}" for name in now if name not in was]
        lines += [f"− {pattern % {'name': name}}" for name in was if name not in now]
    if old.notes != new.notes:
        lines.append(_("Notes changed"))
    return lines


def describe_detail_changes(before: Sheet, after: Sheet) -> list[str]:
    """Describe the changes to the counts and aspects that a game's sheet declares."""
    old_ids = {listing.id for listing in before.listings()}
    new_ids = {listing.id for listing in after.listings()}
    # An empty id stands for the list itself.
    staying = (old_ids & new_ids) | {""}
    old = before.counts()
    new = after.counts()
    lines = []
    for key, detail in (old | new).items():
        was, now = (side[key].value if key in side else detail.unset for side in (old, new))
        if was != now and detail.entry in staying:
            lines.append(_("%(what)s: %(old)s → %(new)s") % {"what": detail.label, "old": was, "new": now})
    old = before.aspects()
    return lines + [one.label for key, one in after.aspects().items() if key in old and old[key].value != one.value]


def changes(before: Sheet, after: Sheet) -> list[str]:
    """Describe what differs between two sheets, one change a line."""
    lines = [
        *describe_setting_changes(before, after),
        *entry_changes(before, after),
        *describe_look_changes(before, after),
        *describe_detail_changes(before, after),
    ]
    reordered = [listing.id for listing in before.listings()] != [listing.id for listing in after.listings()]
    return [_("Reordered")] if reordered and not lines else lines


def drift(before: Sheet, after: Sheet, old: Figures, new: Figures) -> list[str]:
    """Describe what an update of the catalogue has done to one list's figures, cost and legality."""
    lines = []
    for key, figure in old.items():
        if key not in new and not key[2]:
            lines.append(_("%(name)s is no longer in the catalogue") % {"name": figure.name})
        elif key in new and new[key].value != figure.value:
            lines.append(f"{figure.name} {figure.value} → {new[key].value}")
    was, now = before.heading, after.heading
    if was.cost != now.cost:
        total = f"{_('Total')} {was.cost} → {now.cost}"
        over = {"change": total, "excess": now.cost - (now.budget or 0)}
        lines.append(_("%(change)s: now %(excess)s over") % over if now.over else total)
    if was.legal != now.legal:
        lines.append(f"{was.verdict} → {now.verdict}")
    return list(dict.fromkeys(lines))
