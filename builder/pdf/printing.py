"""Print-ready pages, and the pool that turns them into PDFs."""

import contextlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from builder.pdf.cards import fit_cards, rules_left_over
from builder.pdf.errors import TooLarge
from builder.pdf.photos import length_without_photos
from builder.pdf.pool import Pool
from builder.pdf.text import clean_page
from builder.web.qr import qr_picture
from rules.document import Document
from rules.game import AnyGame
from rules.sheet import Sheet
from rules.ui import reference

POOL = Pool(settings.STATICFILES_DIRS[0])
# WeasyPrint holds every page in memory, so a longer page is left to the browser to print.
MAX_HTML_LENGTH = 400_000
# The scale at which a Letter page holds all that an A4 page does. static/css/print.css has the page that goes with it.
LETTER_ZOOM = "0.9375"


def warm_up() -> None:
    """Get a worker ready for someone who may soon print, without waiting for it."""
    if settings.PDF_WARM_UP:
        # A host with no room for another process can still serve the editor.
        with contextlib.suppress(OSError):
            POOL.warm_up()


@dataclass(frozen=True)
class PrintOptions:
    """What the player chose in the Print box."""

    paper: str = "a4"
    appendix: bool = True
    cards: bool = False
    aid: bool = False

    @classmethod
    def from_query(cls, query: Mapping[str, Any]) -> "PrintOptions":
        paper = "letter" if query.get("paper", "").lower() == "letter" else "a4"
        appendix, aid = query.get("appendix") not in ("0", "no", "false"), query.get("aid") in ("1", "yes", "true")
        return cls(paper, appendix, query.get("layout") == "cards", aid)


@dataclass(frozen=True)
class Printable:
    """A template that extends pdf/page.html, with what it shows."""

    title: str
    template: str
    context: Mapping[str, Any]
    # The template for the same content as cut-out cards.
    cards_template: str = ""
    # The list in JSON, which the PDF carries.
    attached: str = ""
    # Rosters are scaled down on Letter paper, so that they take no more pages than on A4.
    has_rosters: bool = False

    def with_attachment(self, document: Document) -> "Printable":
        """Attach the list, so that the PDF can be imported. A document holds no link, so no secret."""
        return replace(self, attached=document.as_text())

    def html(self, options: PrintOptions, *, link: str | None, in_browser: bool = False) -> str:
        """Fill the template. `link` is the address for the QR code."""
        page = {"title": self.title, "options": options, "link": link, "in_browser": in_browser}
        as_cards = options.cards and self.cards_template
        if self.has_rosters and options.paper == "letter" and not as_cards:
            page["zoom"] = LETTER_ZOOM
        template = self.cards_template if as_cards else self.template
        return render_to_string(template, {**page, "qr": link and qr_picture(link), **self.context})

    def pdf(self, options: PrintOptions, *, link: str | None) -> bytes:
        """Fill the template and have a worker turn it into a PDF. Raise `PdfError` if that cannot be done."""
        html = self.html(options, link=link)
        if length_without_photos(html) > MAX_HTML_LENGTH:
            raise TooLarge
        return POOL.print(clean_page(html), self.attached)


def roster(game: AnyGame, sheet: Sheet, photos: Mapping[str, str] | None = None) -> Printable:
    """Return the print of a list, as a roster or as cut-out cards. `photos` has their photos' addresses, by id."""
    context = {"frame": "pdf/page.html", "game": game, "sheet": sheet, "head": sheet.heading}
    context["aid"] = lambda: reference.play_aid(game)
    if deck := game.deck:
        # Functions, which only the cards' template calls.
        fitted = cache(lambda: fit_cards(sheet.heading, deck(sheet), photos or {}))
        context["fitted_cards"] = fitted
        context["rules_left_over"] = lambda: rules_left_over(sheet.rules, fitted())
    template, cards_template = f"{game.slug}/print.html", f"{game.slug}/print_cards.html"
    return Printable(sheet.heading.title, template, context, cards_template, has_rosters=True)


def play_aid(game: AnyGame) -> Printable:
    """Return the print of a game's one-page play aid."""
    context = {"game": game, "columns": reference.play_aid(game)}
    return Printable(f"{_('Play aid')} · {game.name}", "pdf/aid_alone.html", context)
