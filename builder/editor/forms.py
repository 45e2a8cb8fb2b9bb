"""The editor's form has no fixed fields: each one is named after the edit that it makes."""

from typing import NamedTuple

from django.http import QueryDict
from django.utils.translation import gettext as _
from pydantic import ValidationError

from builder.reading import Reading
from builder.services import apply_edits, differ
from rules import edits
from rules.document import Document, NotAList, at, cause_of
from rules.edits import MAX_STEPS, AnyEdit, Refused, TooManySteps, steps_in
from rules.game import AnyGame

# Sifting reads the whole list back for each change. This is how many bytes of that one request may take.
SIFTED_BYTES = 5_000_000


class Refusal(NamedTuple):
    message: str
    # For a field: its name, and what was typed in it.
    field: str = ""
    typed: str = ""


class Change(NamedTuple):
    """A field or a button, as it was sent."""

    text: str
    arguments: dict[str, str]
    field: str = ""

    def edit(self, game: AnyGame) -> AnyEdit:
        return edits.parse(self.text, self.arguments, game.edits)

    def refusal(self, error: Exception, game: AnyGame) -> Refusal:
        """Word an error for the player. The format's own messages name fields that he has never seen."""
        message = str(error)
        if isinstance(error.__cause__, ValidationError):
            detail, name = error.__cause__.errors()[0], self.text.partition("?")[0]
            label = next((kind.label for kind in game.edits if kind.name == name), "")
            if detail["type"] == "too_long":
                message = _("That is more than a list can hold: at most %(max_length)s.") % detail["ctx"]
            else:
                message = at(str(label) or _("Nothing was changed"), cause_of(detail))
        return Refusal(message, self.field, self.arguments["value"] if self.field else "")


def posted_changes(posted: QueryDict) -> list[Change]:
    """Return the changes that the editor's form asks for.

    Fields named `set:<edit>` come first, then the button's `op`, whose further arguments are named `with:…`.
    """
    fields = {name: str(value) for name, value in posted.dict().items()}
    changes = [
        Change(name.removeprefix("set:"), {"value": value}, name)
        for name, value in fields.items()
        if name.startswith("set:")
    ]
    if operation := fields.get("op"):
        more = {
            name.removeprefix("with:"): value for name, value in fields.items() if name.startswith("with:") and value
        }
        changes.append(Change(operation, more))
    return changes


def require_few_steps(changes: list[Change]) -> None:
    if sum(steps_in(change.text) for change in changes) > MAX_STEPS:
        raise TooManySteps


def split_changes(
    changes: list[Change], document: Document, game: AnyGame
) -> tuple[list[tuple[Change, AnyEdit]], list[Refusal]]:
    """Try the changes one by one.

    Return those that can be made and change something, and the refusals of the others.
    """
    sound, refusals, reading = [], [], Reading(document)
    readings = SIFTED_BYTES // len(document.as_text())
    for change in changes:
        try:
            edit = change.edit(game)
            if differ(reading.document, changed := apply_edits(reading, [edit])):
                if (readings := readings - 1) < 0:
                    raise TooManySteps
                reading = Reading(type(document).read(changed.as_json()))
                sound.append((change, edit))
        except (Refused, NotAList) as error:
            refusals.append(change.refusal(error, game))
    return sound, refusals
