"""The editor's form has no fixed fields: each one is named after the edit that it makes."""

from django.http import HttpRequest

from rules import edits
from rules.game import AnyGame


def posted_edits(request: HttpRequest, game: AnyGame) -> list[edits.AnyEdit]:
    """Fields named `set:<edit>` come first, then the button's `op`, whose further arguments are named `with:…`."""
    fields = request.POST.dict()
    found = [
        edits.parse(name.removeprefix("set:"), {"value": str(value)}, game.edits)
        for name, value in fields.items()
        if name.startswith("set:")
    ]
    if operation := request.POST.get("op"):
        extra = {name.removeprefix("with:"): str(value) for name, value in fields.items() if name.startswith("with:")}
        found.append(edits.parse(operation, {name: value for name, value in extra.items() if value}, game.edits))
    return found
