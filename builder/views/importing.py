"""The import page: a file or pasted text, what was understood of it, and only then a new list."""

import base64

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from builder import limits, services
from builder.importing import MAX_UPLOAD, is_zip, understand
from builder.owners import owner_for_writing
from builder.reading import Reading
from builder.views.forms import one_use_key
from rules.document import NotAList
from rules.exchange.decoding import text_of

# A longer file is not put in the box for correcting.
MAX_SHOWN = 50_000


def editable_text(raw: bytes) -> str:
    try:
        return text_of(raw) if len(raw) <= MAX_SHOWN and not raw.startswith(b"%PDF") else ""
    except NotAList:
        return ""


def save(request: HttpRequest) -> HttpResponse:
    """Saves the list that was shown. It travels in base 64, which a form cannot change or triple in size."""
    try:
        raw = base64.urlsafe_b64decode(request.POST["list"])
    except ValueError:
        raw = b""
    document = understand(raw).document
    link = services.create(document=document, owner=owner_for_writing(request), key=one_use_key(request))
    return redirect("editor", link.token)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "import.html")
    limits.IMPORTS.spend()
    upload, typed = request.FILES.get("file"), request.POST.get("text", "")
    raw = upload.read(MAX_UPLOAD + 1) if upload else typed.encode()
    context = {"text": editable_text(raw) if upload else typed, "file_name": upload.name if upload else ""}
    try:
        if "list" in request.POST:
            return save(request)
        imported = understand(raw)
    except NotAList as error:
        refused = {"error": str(error), "archive": is_zip(raw) and "/account/" in str(error)}
        return render(request, "import.html", context | refused, status=413 if len(raw) > MAX_UPLOAD else 400)
    reading = Reading(imported.document)
    understood = {
        "notes": imported.notes,
        "list": base64.urlsafe_b64encode(imported.document.as_text().encode()).decode(),
        "game": reading.game,
        "sheet": reading.sheet,
        "head": reading.sheet.heading,
    }
    return render(request, "import.html", context | understood)
