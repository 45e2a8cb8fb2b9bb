"""Copying a list as a variant, and comparing two lists."""

from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from builder import links
from builder import services as list_services
from builder.links.access import handles_damage, shown_to
from builder.models import Link
from builder.reading import Reading
from builder.variants import services as variant_services
from builder.variants.plot import plot
from builder.web.owners import owner_for_writing
from builder.web.requests import one_use_key
from rules.differences.comparison import compared


@require_POST
@handles_damage
def copy(request: HttpRequest, link: Link) -> HttpResponse:
    """Make the visitor a variant of any list that he can read."""
    reading = shown_to(request, link)
    made = list_services.copy(
        document=reading.document,
        title=reading.sheet.heading.title,
        owner=owner_for_writing(request),
        key=one_use_key(request, link.token),
        own=links.is_own(request, link),
        original=link,
    )
    return redirect(reverse("editor", args=[made.token], query={"variant": 1}))


def column(request: HttpRequest, link: Link, reading: Reading) -> dict[str, Any]:
    view = "editor" if links.may_edit(request, link) else "share"
    return {"token": link.token, "view": view, "head": reading.sheet.heading, "frozen": link.record and link.created}


def side_by_side(request: HttpRequest, this: tuple[Link, Reading], other: tuple[Link, Reading]) -> dict[str, Any]:
    """Render the comparison of two lists.

    A variant stands to the right of what it came from, so that the gaps read as its changes.
    """
    original = variant_services.original_of(request, this[0])
    left, right = (other, this) if original == other[0] else (this, other)
    return {
        "left": column(request, *left),
        "right": column(request, *right),
        "comparison": compared(left[1].sheet, right[1].sheet),
        "plot": plot(left[1], right[1], {name: request.GET.get(name, "") for name in request.GET}),
    }


@require_safe
@never_cache
@handles_damage
def compare(request: HttpRequest, link: Link) -> HttpResponse:
    """Compare a list with another.

    `with` is the other list's token or share link. Without it, a variant meets its original.
    """
    reading = shown_to(request, link)
    kin, others = variant_services.candidates(request, link, reading.game)
    asked = request.GET.get("with", "").strip()
    context: dict[str, Any] = {"this": column(request, link, reading), "kin": kin, "others": others}
    if wanted := asked or (kin[0].token if kin else ""):
        try:
            other, theirs = variant_services.find_other_list(link, reading, wanted, partial(shown_to, request))
            context |= {"chosen": other.token, **side_by_side(request, (link, reading), (other, theirs))}
        except variant_services.Incomparable as error:
            context |= {"refusal": str(error), "asked": asked}
    return render(request, "variants/compare.html", context)
