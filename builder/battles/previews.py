"""What a chat shows for a battle and for its invitation: its terms, and nothing of either army."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from builder.battles.matchup import Matchup
from builder.models import Battle
from builder.pictures.posters import Poster, PosterRow
from builder.pictures.previews import Preview, page_preview, picture_path, preview_language, version_of
from builder.pictures.responses import picture_response


def terms_of(battle: Battle) -> Matchup:
    """Return the battle without its seats, to be worded in the active language."""
    return Matchup(battle, seats=[], visitor=None)


def battle_preview(request: HttpRequest, battle: Battle, *, inviting: bool = False) -> Preview:
    with translation.override(preview_language(request, battle.language)):
        terms = terms_of(battle)
        title = _("Invitation: %(name)s") % {"name": terms.title} if inviting else terms.title
        path = picture_path("battle-picture", battle.token, version_of((battle.name, battle.terms)))
        return page_preview(request, title, f"{terms.game.name} · {terms.briefing.text}", path)


def battle_poster(battle: Battle) -> Poster:
    terms = terms_of(battle)
    sides = [
        PosterRow(
            side.name, _("%(cost)s pts") % {"cost": side.budget} if side.budget else "", silhouette="tank", leads=True
        )
        for side in terms.briefing.sides
    ]
    facts = [PosterRow(label, text) for label, text in terms.briefing.facts]
    return Poster(
        kicker=terms.briefing.kind,
        title=terms.title,
        emblem="field-gun",
        rows=sides + facts,
        footer=str(terms.game.name),
    )


@require_safe
def picture(request: HttpRequest, token: str) -> HttpResponse:
    battle = get_object_or_404(Battle, token=token)
    standing = Battle.objects.filter(pk=battle.pk)
    with translation.override(preview_language(request, battle.language)):
        return picture_response(token, (battle.name, battle.terms), lambda: battle_poster(battle), standing.exists)
