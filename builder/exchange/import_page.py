"""The import page: each line beside what Muster made of it, and a text that can be corrected until it is saved."""

import base64
import hashlib
import json
from collections import defaultdict
from typing import Any, NamedTuple

from django.db.models import Value
from django.db.models.functions import StrIndex
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from builder import links
from builder import services as list_services
from builder.importing import MAX_UPLOAD, is_zip, too_large, understand, understand_text
from builder.models import Revision
from builder.reading import Reading
from builder.web import rate_limits
from builder.web.owners import owner_for_writing, owner_of
from builder.web.requests import one_use_key
from rules.document import Document, NotAList
from rules.exchange.decoding import plain_lines, text_of
from rules.exchange.outline import Imported, LineExplanation, Remark

# A longer file is not put in the box for correcting, and a longer line is cut where it is shown.
MAX_SHOWN, LONGEST_LINE, MOST_LINES = 50_000, 200, 600


class Doubt(NamedTuple):
    message: str
    # Each match, and what its button sends.
    fixes: list[tuple[str, str]]


class ShownLine(NamedTuple):
    number: int
    text: str
    gloss: LineExplanation | None
    doubts: list[Doubt]
    # What the button sends that takes it out of the text, if it has one.
    removal: str


def editable_text(raw: bytes) -> str:
    try:
        return plain_lines(text_of(raw)) if len(raw) <= MAX_SHOWN and not raw.startswith(b"%PDF") else ""
    except NotAList:
        return ""


def digest(text: str) -> str:
    """Return a short digest of a text. It ignores line ends and outer spaces, which a form changes."""
    return hashlib.sha256(text.replace("\r\n", "\n").strip().encode()).hexdigest()[:16]


def digests(imported: Imported) -> set[str]:
    """Return what the player must have seen before the list is saved: its doubts, and any miniatures or boxes."""
    doubts = {digest(remark.message) for remark in imported.remarks}
    owned = imported.document.belongings
    return doubts | {digest(json.dumps(owned))} if owned else doubts


def doubt(remark: Remark, line: str, *, editable: bool) -> Doubt:
    matches = remark.matches if editable and remark.word and remark.word in line else ()
    return Doubt(remark.message, [(match, json.dumps([remark.line, remark.word, match])) for match in matches])


def removal_button(number: int, line: str, gloss: LineExplanation | None, remarks: list[Remark]) -> str:
    """Return what the button that removes a line sends. Only a line that puts an unknown word in the list has one."""
    kept = gloss is not None and any(remark.word and remark.word in gloss.meaning for remark in remarks)
    return json.dumps([number, line, ""]) if kept else ""


def shown_lines(imported: Imported) -> list[ShownLine]:
    remarks = defaultdict(list)
    for remark in imported.remarks:
        remarks[remark.line].append(remark)
    editable = len(imported.text) <= MAX_SHOWN
    lines = [
        ShownLine(
            number,
            line[:LONGEST_LINE],
            imported.glosses.get(number),
            [doubt(one, line, editable=editable) for one in remarks[number]],
            removal_button(number, line, imported.glosses.get(number), remarks[number]) if editable else "",
        )
        for number, line in enumerate(imported.text.split("\n"), 1)
        if number in remarks or any(sign.isalnum() for sign in line[:LONGEST_LINE])
    ]
    return [line for place, line in enumerate(lines) if place < MOST_LINES or line.doubts]


def apply_fix(text: str, fix: str) -> str:
    """Return the text with the word that a button offered. If the text has changed meanwhile, it stays as it is."""
    lines = text.split("\n")
    try:
        number, word, match = json.loads(fix)
        lines[number - 1] = lines[number - 1].replace(word, match.encode().decode(), 1)
    except (ValueError, TypeError, IndexError, AttributeError, RecursionError):
        return text
    return "\n".join(lines)


def has_unknown_belongings(request: HttpRequest, document: Document) -> bool:
    """Tell whether a file holds miniatures or boxes that are neither this player's nor in one of his lists.

    A friend may have sent it, or it may be his own from another browser. Only he can say.
    """
    owner = owner_of(request)
    if not document.belongings or (owner and owner.belongings.get(document.game) == document.belongings):
        return False
    as_stored = document.model_dump_json(include=set(document.BELONGINGS))[1:-1]
    # Not `contains`: SQLite limits the length of its pattern.
    his_lists = links.editable_by(request).alias(place=StrIndex("roster__head__document", Value(as_stored)))
    return not his_lists.filter(place__gt=0).exists()


def has_unknown_paint(request: HttpRequest, document: Document) -> bool:
    """Tell whether a file has painted figures that none of this player's lists has ever had."""
    if not document.has_paint:
        return False
    as_stored = document.model_dump_json(include={document.ENTRIES}, exclude_unset=True)[1:-1]
    his_revisions = Revision.objects.filter(roster__in=links.owned_by(request).values("roster"))
    return not his_revisions.alias(place=StrIndex("document", Value(as_stored))).filter(place__gt=0).exists()


def save(request: HttpRequest, document: Document) -> HttpResponse:
    key = one_use_key(request, document.as_text(), request.POST.get("mine", ""))
    if "mine" not in request.POST and has_unknown_belongings(request, document):
        document = document.without_belongings()
    if "mine" not in request.POST and has_unknown_paint(request, document):
        document = document.without_paint()
    link = list_services.create(document=document, owner=owner_for_writing(request), key=key)
    return redirect("editor", link.token)


def previewed_list(request: HttpRequest) -> bytes:
    """Return the list that the page previewed. It travels in base 64, which a form cannot change or triple in size."""
    try:
        return base64.urlsafe_b64decode(request.POST["list"])
    except ValueError:
        return b""


def preview(request: HttpRequest, imported: Imported, text: str) -> dict[str, Any]:
    reading, lines = Reading(imported.document), shown_lines(imported)
    if asks_whose := has_unknown_belongings(request, imported.document):
        reading = reading.public
    text = (imported.text or text) if len(imported.text) <= MAX_SHOWN else ""
    return {
        "text": text,
        "shown": digest(text),
        "seen": " ".join(sorted(digests(imported))),
        "asks_whose": asks_whose,
        "lines": lines,
        "doubts": len(imported.remarks),
        "passed_over": sum(line.gloss is None or line.gloss.passed_over for line in lines),
        "list": base64.urlsafe_b64encode(imported.document.as_text().encode()).decode(),
        "game": reading.game,
        "sheet": reading.sheet,
        "head": reading.sheet.heading,
        "errors": [remark.message for remark in reading.sheet.heading.remarks if remark.severity == "error"][:3],
    }


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def import_page(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "exchange/import.html")
    rate_limits.IMPORTS.spend()
    upload, typed = request.FILES.get("file"), request.POST.get("text", "").replace("\r\n", "\n")
    if "fix" in request.POST:
        typed = apply_fix(typed, request.POST["fix"])
    raw = upload.read(MAX_UPLOAD + 1) if upload else typed.encode()
    text, saving = editable_text(raw) if upload else typed, "list" in request.POST and not upload
    context = {"text": text, "file_name": upload.name if upload else "", "accented_file": upload and not text.isascii()}
    try:
        if saving and request.POST.get("shown", digest(typed)) == digest(typed):
            return save(request, understand(previewed_list(request)).document)
        imported = understand(raw) if upload else understand_text(typed)
        # The text was corrected since it was shown. It is saved as it now reads, unless that raises a new doubt.
        if saving and digests(imported) <= set(request.POST.get("seen", "").split()):
            return save(request, imported.document)
    except NotAList as error:
        refused = {"error": str(error), "archive": is_zip(raw) and "/account/" in str(error)}
        return render(request, "exchange/import.html", context | refused, status=413 if too_large(raw) else 400)
    return render(request, "exchange/import.html", context | preview(request, imported, text) | {"reread": saving})
