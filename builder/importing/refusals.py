"""Says what a file is when it is no list, and where a list's fault is, in a player's words."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from rules.document import BadField, NotAList, at
from rules.exchange.words import labels

# BattleScribe's XML, and the same tree as New Recruit writes it in JSON.
ROSTER = re.compile(r'\s*(?:(?:<\?xml[^>]*>\s*)?<roster\b|\{\s*"roster"\s*:\s*\{)')
# The end of the name of a file in a ZIP's directory, which closes it.
ZIPPED_ROSTER = re.compile(rb"PK\x01\x02.{42,400}?\.ros(?![a-z])", re.DOTALL)


def is_zipped_roster(raw: bytes) -> bool:
    """Tell whether a file is BattleScribe's .rosz."""
    return raw.startswith(b"PK\x03\x04") and ZIPPED_ROSTER.search(raw[-1000:]) is not None


def foreign_roster() -> NotAList:
    """Build the refusal of a .ros, a .rosz or New Recruit's JSON."""
    return NotAList(
        _(
            "This is a BattleScribe or New Recruit roster file, which Muster does not read. "
            "Open it in that app, share or export it as text, and paste that text."
        )
    )


def refuse_other_formats(text: str) -> None:
    """Refuse a text that is another builder's file, or a web page."""
    if ROSTER.match(text):
        raise foreign_roster()
    if text.lstrip().startswith(("<!", "<?", "<html")):
        raise NotAList(_("This is a web page, not a list. Download the list as JSON or text, and import that."))


def name_field(field: str) -> str:
    """Return the word that exports have for a field, or nothing."""
    lexicons = (labels(section) for section in ("details", "columns", "lines"))
    return next((lexicon.name(field).lower() for lexicon in lexicons if field in lexicon.names), "")


def name_place(path: str) -> str:
    """Return the words for a path such as `members[0].name`: "Member 1, name"."""
    numbered = {"members": _("Member %(number)s"), "tiles": _("Tile %(number)s"), "players": _("Ally %(number)s")}
    steps = re.findall(r"\w+", path)
    owner = _("The list")
    if len(steps) > 1 and steps[0] in numbered and steps[1].isdecimal():
        owner, steps = numbered[steps[0]] % {"number": int(steps[1]) + 1}, steps[2:]
    return ", ".join(filter(None, [owner, *map(name_field, steps)]))


@contextmanager
def in_players_words() -> Iterator[None]:
    """Reword the refusal of a field. Its path stays at the end, for whoever mends the JSON."""
    try:
        yield
    except BadField as error:
        if error.path in ("format", "game"):
            fault = _("This JSON is not a list that this version of Muster reads.")
            raise NotAList(f"{fault} ({error})") from error
        raise NotAList(f"{at(name_place(error.path), error.cause)} ({error.path})") from error
