"""What the games for several players and no list have in common. Seats are numbered from 1, and 0 is nobody."""

from typing import Self

from django.utils.translation import gettext as _

from rules.document import Part
from rules.play.tracker import Terms


class Plan(Part):
    """All that is settled before the first tap. A game keeps it as its terms."""

    def as_terms(self) -> Terms:
        """Write the plan as the terms that a game stores."""
        return {"plan": self.model_dump_json()}

    @classmethod
    def from_terms(cls, terms: Terms) -> Self:
        """Read a plan back from a game's stored terms."""
        return cls.model_validate_json(terms["plan"])


def player_name(seat: int, given: str = "") -> str:
    """Return the name given for a seat, or "Player 2" and the like if there is none."""
    return given or _("Player %(number)s") % {"number": seat}
