"""What a score sheet starts from: the player's warbands, and the figures of his rally board."""

import re

from django.db import transaction
from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _

from builder import links
from builder.models import Owner
from builder.reading import shown
from builder.reading.overview import lists_to_choose_from
from builder.services.locks import lock_owner
from rules.document import NotAList
from rules.edits import Refused
from rules.games import GAMES
from rules.play.missions.plan import WARBAND_GAME, FieldedWarband, fielded
from rules.play.rally.board import Board

BOARD_KEY = "rally"


def stored_board(owner: Owner | None) -> Board:
    return Board.read(owner.belongings.get(BOARD_KEY, {})) if owner else Board()


@transaction.atomic
def store_board(*, owner: Owner, board: Board) -> None:
    """Keep the figures of the owner's rally board.

    A blank is not stored, so that it hides no figure when two owners are merged.
    """
    owner = lock_owner(owner)
    owner.belongings[BOARD_KEY] = board.model_dump(mode="json", exclude_defaults=True)
    owner.save(update_fields=["belongings"])


SHARE_LINK = re.compile(r"/l/([A-Za-z0-9]+)")


def own_warbands(request: HttpRequest) -> list[tuple[str, str]]:
    """The token and the label of each of the player's warbands."""
    bands = lists_to_choose_from(links.editable_by(request), GAMES[WARBAND_GAME])
    return [(band.token, f"{band.head.title} · {band.points}") for band in bands if band.head]


def token_in(link: str) -> str:
    """Return the token of a share link.

    The address is only read, never opened. Its host is ignored, since one Muster may answer at several.
    """
    if not (found := SHARE_LINK.search(link)):
        raise Refused(_("This is not a list’s share link. Copy it from the list’s “Share” button."))
    return found[1]


def warband_at(token: str) -> FieldedWarband:
    try:
        link = links.find_readable(token)
        return fielded(lambda: shown(link).sheet)
    except Http404 as error:
        raise Refused(_("No list on this site has that link. If it is from another site, import it first.")) from error
    except NotAList as error:
        raise Refused(str(error)) from error
