"""What every feature that shows or exports a list starts from."""

from django.conf import settings
from django.template.loader import render_to_string

from builder.models import Link
from builder.reading import Reading
from builder.services import ledger
from rules.document import Document


def sheet_html(reading: Reading, drift: list[str] | None = None, photos: str = "photos/") -> dict[str, str]:
    """Return the HTML and the titles of a list's share page. `photos` leads from the page to the list's photos."""
    head = reading.sheet.heading
    context = {"game": reading.game, "sheet": reading.sheet, "head": head, "anchored": True, "drift": drift}
    context["photos"] = photos if settings.PHOTOS else ""
    return {
        "title": head.title,
        "diary": "1" if ledger.in_campaign(reading.document) else "",
        "summary": " · ".join([head.faction, head.points, head.full_verdict, *head.house_rules, *head.packs]),
        "top": render_to_string("lists/top.html", context),
        "body": render_to_string(f"{reading.game.slug}/sheet.html", context),
    }


def document_to_export(link: Link, reading: Reading) -> Document:
    """Return the document that a link exports, given what it shows. A live one comes with its campaign."""
    document = reading.document
    return ledger.with_ledger(link.roster, document) if link.kind == Link.Kind.LIVE else document
