"""Finding the list that a player is up against."""

from django.http import Http404
from django.utils.translation import gettext as _

from builder import links
from builder.reading import Reading, shown
from builder.variants.services import TOKEN
from rules.document import NotAList
from rules.edits import Refused


def find_opposing_list(wanted: str, ours: Reading) -> tuple[str, Reading]:
    """Return the token and the list that a share link names. Raises `Refused` if it names none for our game."""
    found = TOKEN.search(wanted)
    token = found[1] if found else ""
    try:
        theirs = Reading(shown(links.find_readable(token)).document)
    except Http404:
        message = _("That is not the share link of a list on this site. It may be cut short, or its list deleted.")
        raise Refused(message) from None
    except NotAList:
        raise Refused(_("That list is damaged, and its targets cannot be read.")) from None
    if theirs.game is not ours.game:
        raise Refused(_("That list is for another game (%(game)s).") % {"game": theirs.game.name})
    return token, theirs
