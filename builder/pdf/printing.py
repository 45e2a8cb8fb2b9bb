"""The roster as a print-ready page, and as a PDF."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.template.loader import render_to_string

from builder.pdf.workers import Pool
from builder.qr import qr_picture
from rules.game import AnyGame
from rules.sheet import Sheet

POOL = Pool(settings.STATICFILES_DIRS[0])


@dataclass(frozen=True)
class PrintOptions:
    paper: str = "a4"
    appendix: bool = True

    @classmethod
    def from_query(cls, query: Mapping[str, Any]) -> "PrintOptions":
        paper = "letter" if query.get("paper", "").lower() == "letter" else "a4"
        return cls(paper, query.get("appendix") not in ("0", "no", "false"))


def print_page(
    game: AnyGame, sheet: Sheet, options: PrintOptions, *, link: str | None, in_browser: bool = False
) -> str:
    context = {
        "game": game,
        "sheet": sheet,
        "head": sheet.heading,
        "options": options,
        "link": link,
        "qr": qr_picture(link) if link else "",
        "in_browser": in_browser,
    }
    return render_to_string(f"{game.slug}/print.html", context)


def render_pdf(game: AnyGame, sheet: Sheet, options: PrintOptions, *, link: str | None) -> bytes:
    return POOL.print(print_page(game, sheet, options, link=link))
