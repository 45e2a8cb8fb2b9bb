"""Print-ready pages, and the pool that turns them into PDFs."""

import contextlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from builder.pdf.cards import fitted_cards
from builder.pdf.effort import bounded
from builder.pdf.pool import Pool
from builder.web.qr import qr_picture
from rules.document import Document
from rules.game import AnyGame
from rules.sheet import Sheet
from rules.ui import reference

POOL = Pool(settings.STATICFILES_DIRS[0])


def warm_up() -> None:
    """Has a worker ready for someone who may soon print. It never waits for one."""
    if settings.PDF_WARM_UP:
        # A host with no room for another process can still serve the editor.
        with contextlib.suppress(OSError):
            POOL.warm_up()


@dataclass(frozen=True)
class PrintOptions:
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
    # The same, as cut-out cards.
    cards_template: str = ""
    attached: str = ""

    def carrying(self, document: Document) -> "Printable":
        """Its PDF can then be imported. A document holds no link, so no secret."""
        return replace(self, attached=document.as_text())

    def html(self, options: PrintOptions, *, link: str | None, in_browser: bool = False) -> str:
        page = {"title": self.title, "options": options, "link": link, "in_browser": in_browser}
        template = self.cards_template if options.cards and self.cards_template else self.template
        return render_to_string(template, {**page, "qr": link and qr_picture(link), **self.context})

    def pdf(self, options: PrintOptions, *, link: str | None) -> bytes:
        with POOL.drawing.turn():
            POOL.require_open()
            html = bounded(self.html(options, link=link))
        return POOL.print(html, self.attached)


def roster(game: AnyGame, sheet: Sheet) -> Printable:
    context = {"frame": "pdf/page.html", "game": game, "sheet": sheet, "head": sheet.heading}
    context["aid"] = lambda: reference.play_aid(game)
    if deck := game.deck:
        # A function, which only the cards' template calls.
        context["fitted_cards"] = lambda: fitted_cards(sheet.heading, deck(sheet))
    return Printable(sheet.heading.title, f"{game.slug}/print.html", context, f"{game.slug}/print_cards.html")


def play_aid(game: AnyGame) -> Printable:
    context = {"game": game, "columns": reference.play_aid(game)}
    return Printable(f"{_('Play aid')} · {game.name}", "pdf/aid_alone.html", context)
