"""The import page: each line beside what Muster made of it, to be corrected until the list is saved."""

import base64
from collections import defaultdict
from dataclasses import replace
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.db.models import Value
from django.db.models.functions import StrIndex
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from builder import links
from builder import services as list_services
from builder.exchange.answers import Answer, AnsweredText
from builder.exchange.shown_lines import role_labels, shown_lines
from builder.importing import MAX_UPLOAD, is_zip, too_large, understand, understand_text
from builder.importing.workbooks import is_office_file
from builder.models import Revision
from builder.reading import Reading
from builder.web import rate_limits
from builder.web.owners import owner_for_writing, owner_of
from builder.web.requests import one_use_key, path_in_query
from rules.document import Document, NotAList
from rules.exchange.decoding import plain_lines, text_of
from rules.exchange.outline import Imported, Tie

# A longer text is not put in the box for correcting.
MAX_SHOWN = 50_000


def editable_text(raw: bytes) -> str:
    try:
        return plain_lines(text_of(raw)) if len(raw) <= MAX_SHOWN and not raw.startswith(b"%PDF") else ""
    except NotAList:
        return ""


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
    return redirect(path_in_query(request) or reverse("editor", args=[link.token]))


def previewed_list(request: HttpRequest) -> bytes:
    """Return the list that the page previewed. It travels in base 64, which a form cannot change or triple in size."""
    try:
        return base64.urlsafe_b64decode(request.POST["list"])
    except ValueError:
        return b""


def preview(request: HttpRequest, imported: Imported, typed: AnsweredText, **extra: object) -> HttpResponse:
    """Show the list as it would be saved, and each of its lines."""
    document = imported.document
    reading = Reading(document.without_paint() if has_unknown_paint(request, document) else document)
    if asks_whose := has_unknown_belongings(request, document):
        reading = reading.public
    text = imported.text or typed.text
    is_editable = len(text) <= MAX_SHOWN
    lines = shown_lines(imported, typed.answers)
    context: dict[str, Any] = {
        "typed": AnsweredText(text if is_editable else "", typed.answers),
        "is_editable": is_editable,
        "takes_choices": is_editable and imported.takes_choices,
        "roles": role_labels(reading.game),
        "understood": imported.understood,
        "lines": lines,
        "doubted_lines": [line for line in lines if line.doubts],
        "passed_over": sum(line.is_passed_over for line in lines),
        "asks_whose": asks_whose,
        "list": base64.urlsafe_b64encode(document.as_text().encode()).decode(),
        "game": reading.game,
        "sheet": reading.sheet,
        "head": reading.sheet.heading,
        "errors": list(dict.fromkeys(one.message for one in reading.sheet.heading.remarks if one.severity == "error")),
    }
    return render(request, "exchange/import.html", context | extra)


def refuse(request: HttpRequest, error: NotAList, raw: bytes, typed: AnsweredText, **extra: object) -> HttpResponse:
    context = {
        "typed": typed,
        "error": str(error),
        "archive": is_zip(raw) and "/account/" in str(error),
        "lines_to_add": error.lines if isinstance(error, Tie) and typed.text else {},
    }
    return render(request, "exchange/import.html", context | extra, status=413 if too_large(raw) else 400)


def file_doubts(imported: Imported) -> dict[int, Answer]:
    """Return the doubts about a workbook that its text alone would not raise, so that they outlast a tap."""
    from_text = understand_text(imported.text).remarks
    messages = defaultdict(list)
    for remark in imported.remarks:
        if remark not in from_text:
            messages[remark.line].append(remark.message)
    return {number: Answer(file_doubts=tuple(doubts)) for number, doubts in messages.items()}


def understand_answered(typed: AnsweredText) -> Imported:
    imported = understand_text(typed.text, choices=typed.choices)
    return replace(imported, remarks=(*typed.file_remarks, *imported.remarks))


def read_file(request: HttpRequest, upload: UploadedFile, typed: AnsweredText) -> HttpResponse:
    """Show a file. Its text takes the place of what was typed, and later taps read that text."""
    raw = upload.read(MAX_UPLOAD + 1)
    text = editable_text(raw)
    about_file = {"file_name": upload.name, "accented_file": not text.isascii()}
    try:
        imported = understand(raw)
        answers = file_doubts(imported) if is_office_file(raw) else {}
    except NotAList as error:
        return refuse(request, error, raw, AnsweredText(text, {}) if text else typed, **about_file)
    return preview(request, imported, AnsweredText(text or typed.text, answers), **about_file)


def read_text(request: HttpRequest, typed: AnsweredText, untapped: AnsweredText) -> HttpResponse:
    """Show a text. A tap that would leave no list is not taken, since its line would be gone from the page."""
    try:
        imported = understand_answered(typed)
    except NotAList as error:
        if typed == untapped:
            raise
        return preview(request, understand_answered(untapped), untapped, refused_tap=str(error))
    tapped = [
        number
        for number in typed.answers | untapped.answers
        if typed.answers.get(number) != untapped.answers.get(number)
    ]
    return preview(request, imported, typed, tapped=tapped, reread="list" in request.POST)


def posted_text(request: HttpRequest, field: str) -> str:
    return request.POST.get(field, "").replace("\r\n", "\n")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def import_page(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "exchange/import.html")
    rate_limits.IMPORTS.spend()
    answers = "" if "forget" in request.POST else request.POST.get("answers", "")
    shown = AnsweredText.from_form(posted_text(request, "shown"), answers)
    text, taps = posted_text(request, "text"), [tap for tap in request.POST.getlist("tap") if tap]
    if "add" in request.POST:
        # At the end, it leaves the other lines their numbers.
        text = f"{text.rstrip()}\n{request.POST['add']}"
    untapped = shown.after_edit(text, [])
    if files := request.FILES.getlist("file"):
        return read_file(request, files[0], untapped)
    try:
        # Only what the page showed is saved. Anything else is shown first.
        if "list" in request.POST and not taps and text.strip() == shown.text.strip():
            return save(request, understand(previewed_list(request)).document)
        return read_text(request, shown.after_edit(text, taps), untapped)
    except NotAList as error:
        return refuse(request, error, text.encode(), untapped)
