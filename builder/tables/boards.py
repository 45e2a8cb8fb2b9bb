"""The figures of an owner's rally board, kept among his belongings."""

from django.db import transaction

from builder.models import Owner
from rules.rally.board import Board

BOARD_KEY = "rally"


def remembered(owner: Owner | None) -> Board:
    return Board.read(owner.belongings.get(BOARD_KEY, {})) if owner else Board()


@transaction.atomic
def remember(*, owner: Owner, board: Board) -> None:
    """A blank is not stored, so that it hides no figure when two owners are merged."""
    owner = Owner.objects.select_for_update(no_key=True).get(pk=owner.pk)
    owner.belongings[BOARD_KEY] = board.model_dump(mode="json", exclude_defaults=True)
    owner.save(update_fields=["belongings"])
