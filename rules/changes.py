"""What differs between two lists, in plain words."""

from collections import Counter
from collections.abc import Iterable, Iterator

from django.utils.translation import gettext as _

from rules.sheet import Listing, Sheet
from rules.text import signed


def counted(names: Iterable[str]) -> list[str]:
    return [f"{count} × {name}" if count > 1 else name for name, count in Counter(names).items()]


def described(listing: Listing) -> str:
    who = f"{listing.title} ({', '.join(listing.roles)})" if listing.roles else listing.title
    return (
        _("%(who)s with %(gear)s") % {"who": who, "gear": ", ".join(counted(listing.goods))} if listing.goods else who
    )


def comings(sign: str, listings: Iterable[Listing]) -> Iterator[str]:
    for (text, cost), count in Counter((described(listing), listing.cost) for listing in listings).items():
        yield f"{sign} {f'{count} × ' * (count > 1)}{text}, {cost * count}"


def altered(old: Listing, new: Listing) -> str:
    before, after = Counter(old.goods + old.roles), Counter(new.goods + new.roles)
    parts = [f"→ {new.title}"] * (old.title != new.title)
    parts += [f"+ {name}" for name in counted((after - before).elements())]
    parts += [f"− {name}" for name in counted((before - after).elements())]
    if not parts:
        return ""
    text = _("%(who)s: %(gear)s") % {"who": old.title, "gear": ", ".join(parts)}
    return f"{text} ({signed(new.cost - old.cost)})" if new.cost != old.cost else text


def entry_changes(before: Sheet, after: Sheet) -> list[str]:
    old, new = ({listing.id: listing for listing in sheet.listings()} for sheet in (before, after))
    return [
        *comings("+", (listing for name, listing in new.items() if name not in old)),
        *comings("−", (listing for name, listing in old.items() if name not in new)),
        *filter(None, (altered(old[name], listing) for name, listing in new.items() if name in old)),
    ]
