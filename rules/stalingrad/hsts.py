"""Rewrites what the HSTS builder exports, as the lines that a player would type."""

import base64
import json
import re
from functools import cache
from typing import Annotated, Any

from django.conf import settings
from django.utils.translation import gettext as _
from pydantic import BaseModel, Field, ValidationError

from rules import fixtures
from rules.document import MAX_BUDGET, MAX_ENTRIES, Id, Name, NotAList
from rules.exchange.syntax import EMPTY_SLOT, compact, quoted
from rules.exchange.words import key, labelled
from rules.stalingrad.catalogue import ArmyCatalogue
from rules.stalingrad.piece_index import PieceIndex, index_pieces

LINK = re.compile(r"https?://[^\s#]{1,500}#b=([\w=-]*)")
EXPORT = re.compile(r'^ *\{\s*"(?:n|l|nm|a)"\s*:', re.MULTILINE)
LONGEST_EXPORT = 100_000
# Its German army holds other games' pieces too, and marks Stalingrad's.
PREFIX = "gs:"
PRICE = re.compile(r"\t(?:[0-9]{1,4}|SP)\s*$")


class Export(BaseModel):
    n: Id
    nm: Name = ""
    limit: Annotated[int | None, Field(alias="l", ge=0, le=MAX_BUDGET)] = None
    a: Annotated[list[tuple[Id, Annotated[list[Id | None], Field(max_length=20)]]], Field(max_length=MAX_ENTRIES)]


@cache
def read_hsts_names() -> dict[str, Any]:
    """Read the table that maps the HSTS builder's ids to ours, once per process."""
    return fixtures.read(settings.FIXTURES_DIR / "hsts.yaml")


def find_export(text: str) -> Export | None:
    """Read the HSTS export in a text, as JSON or inside a link, or return None. Nothing is fetched."""
    link = LINK.search(text[:LONGEST_EXPORT])
    if not link and not (len(text) < LONGEST_EXPORT and EXPORT.search(text)):
        return None
    try:
        return Export.model_validate(
            json.loads(base64.urlsafe_b64decode(link[1] + "==") if link else text[text.index("{") :])
        )
    except (ValueError, RecursionError, ValidationError) as error:
        raise NotAList(_("This army from the HSTS builder is damaged or cut short. Copy it again, whole.")) from error


def place_aircraft(lines: list[str], aircraft: list[str]) -> list[str]:
    """Put each aircraft in a placeholder's slot. One too many goes last, where the check will flag it."""
    marks = {key(word) for row in read_hsts_names()["placeholders"] for word in (row["id"], row["name"])}
    seated = []
    for line in lines:
        is_placeholder = key(PRICE.sub("", line).removeprefix("- ")) in marks
        seated.append(f"- {aircraft.pop(0)}" if is_placeholder and aircraft else line)
    return seated + [f"- {name}" for name in aircraft]


def rewrite_export(export: Export, piece_index: PieceIndex) -> str:
    """Rewrite an HSTS export as the lines that a player would type."""
    faction = next((row["id"] for row in read_hsts_names()["nations"] if export.n in row["aliases"]), None)
    if faction is None:
        raise NotAList(_("This army from the HSTS builder is for another game than Heroes of Stalingrad."))
    own = (
        row
        for row in read_hsts_names()["pieces"]
        if row["id"] in piece_index.pieces and piece_index.pieces[row["id"]].faction == faction
    )
    rows = {alias: row for row in own for alias in row["aliases"]}

    def word(their_id: str | None) -> str:
        """Return our name for one of their ids, or the mark of an empty slot."""
        if their_id is None:
            return EMPTY_SLOT
        row = rows.get(their_id.removeprefix(PREFIX))
        return piece_index.pieces[row["id"]].name if row else f"@{compact(their_id.removeprefix(PREFIX))}"

    lines, aircraft = [], []
    for tile, slots in export.a:
        row = rows.get(tile.removeprefix(PREFIX), {})
        if row.get("id") in piece_index.options:
            aircraft.append(word(tile))
            continue
        width = len(piece_index.slots.get(row.get("id", ""), ()))
        ordered = [*slots, *[None] * (width - len(slots))][::-1] if row.get("mirrored") else slots
        lines += [word(tile), *(f"- {word(slot)}" for slot in ordered if any(ordered))]
    name = piece_index.catalogue.faction_name(faction)
    title = [export.nm.strip() and quoted(export.nm.strip()), name, f"{export.limit} pts" if export.limit else ""]
    game = labelled("lines", "game", _("Heroes of Stalingrad"))
    return "\n".join([" - ".join(filter(None, title)), *place_aircraft(lines, aircraft), game])


def rewrite_copied_page(text: str, piece_index: PieceIndex) -> str:
    """Rewrite a roster copied from the HSTS page as typed lines, without its subtitles, units and tables."""
    above, _title, rest = re.split(r"^(Roster)\s*$", text, maxsplit=1, flags=re.MULTILINE)
    names = {key(piece.name.partition(" (")[0].removesuffix(" I")): piece for piece in piece_index.pieces.values()}
    lines = list[str]()
    aircraft = list[str]()
    first = ""
    for line in filter(str.strip, rest.split("\n")):
        first = first or line
        if line.startswith("Total"):
            lines.append(line)
            break
        if price := PRICE.search(line):
            words = PRICE.sub("", first).partition("■")[0].split()[:12]
            starts = (" ".join(words[:length]) for length in range(len(words), 0, -1))
            name = next((start for start in starts if key(start) in names), " ".join(words))
            first = ""
            is_aircraft = key(name) in names and names[key(name)].kind == "aircraft"
            (aircraft if is_aircraft else lines).append(name + price[0].rstrip())
    total = [lines.pop()] if lines and lines[-1].startswith("Total") else []
    return "\n".join([above.strip().replace(" (Stalingrad)", ""), *place_aircraft(lines, aircraft), *total])


def as_typed(text: str, catalogue: ArmyCatalogue) -> str | None:
    """Rewrite an HSTS link, export or copied page as typed lines. Return None for any other text."""
    if export := find_export(text):
        return rewrite_export(export, index_pieces(catalogue))
    copied = len(text) < LONGEST_EXPORT and re.search(r"^Roster\s*$", text, re.MULTILINE) and re.search("■|\tSP", text)
    return rewrite_copied_page(text, index_pieces(catalogue)) if copied else None
