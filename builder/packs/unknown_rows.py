"""The page that fills in all the figures which a list lacks."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from builder.links.access import for_editors
from builder.links.header import header_for
from builder.models import Link
from builder.packs import services as pack_services
from builder.packs.unknown_form import ask_for_figures
from builder.reading import read
from builder.web.owners import key_hash, owner_for_writing


@require_http_methods(["GET", "HEAD", "POST"])
def fill_in(request: HttpRequest, token: str, section: str) -> HttpResponse:
    """Show the form, or save all its rows as one revision of the list."""
    return for_editors(partial(fill_in_for_list, section))(request, token)


def fill_in_for_list(section: str, request: HttpRequest, link: Link) -> HttpResponse:
    listed = read(link.roster.latest)
    return ask_for_figures(
        request,
        game=listed.game,
        section=section,
        sheets=[listed.sheet],
        find_pack=partial(pack_services.pack_to_correct, listed.document, key_hash(request)),
        save=lambda changes: pack_services.correct_list(
            roster=link.roster, owner=owner_for_writing(request), changes=changes
        ),
        back=reverse("editor", args=[link.token]),
        header=header_for(request, link, "list", listed),
    )
