"""How large a list may grow: about four times what players bring.

The list format allows more, because earlier releases did. Such a list opens whole and can be made smaller, but no part
of it that is past its limit may grow.
"""

from django.utils.translation import gettext as _

from rules.document import MAX_NEW_NOTE, Document, NotAList

# Entries are members or tiles. Pieces are those, with all the gear, skills and options that they hold.
LIMITS = {"entries": 60, "pieces": 400, "house pieces": 400, "allies": 12, "note": MAX_NEW_NOTE}


def count_house_pieces(document: Document) -> int:
    return sum(len(rows) for pack in document.packs for rows in vars(pack).values() if isinstance(rows, tuple))


def measure(document: Document) -> dict[tuple[str, str | None], int]:
    """Each size that has a limit, by its kind and, for an entry's note, the entry's id."""
    sizes: dict[tuple[str, str | None], int] = {
        ("entries", None): len(document.entries),
        ("pieces", None): document.pieces,
        ("house pieces", None): count_house_pieces(document),
        ("allies", None): len(getattr(document, "players", ())),
        ("note", None): len(document.notes),
    }
    for entry in document.entries:
        sizes["note", entry.id] = len(getattr(entry, "notes", ""))
    return sizes


def explain_limit(kind: str, size: int) -> str:
    messages = {
        "entries": _("A list holds at most %(most)s men or tiles. This makes %(size)s."),
        "pieces": _("A list holds at most %(most)s men, tiles, options and items in all. This makes %(size)s."),
        "house pieces": _("A list’s packs hold at most %(most)s house pieces. This makes %(size)s."),
        "allies": _("An alliance has at most %(most)s players. This makes %(size)s."),
        "note": _("A note has at most %(most)s characters. This one has %(size)s."),
    }
    return messages[kind] % {"most": LIMITS[kind], "size": size}


def require_within_limits(document: Document, before: Document | None = None) -> None:
    """Raise `NotAList` if a size is past its limit, unless it was already as large `before`."""
    too_large = {key: size for key, size in measure(document).items() if size > LIMITS[key[0]]}
    earlier = measure(before) if too_large and before else {}
    for key, size in too_large.items():
        if size > earlier.get(key, 0):
            raise NotAList(explain_limit(key[0], size))
