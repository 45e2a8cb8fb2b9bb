"""What a game offers for packs: their format, and how they change a catalogue."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic

from rules.document import Pack, Part
from rules.edits import C


def given(patch: Part, *names: str) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(patch, name)) is not None}


@dataclass(frozen=True)
class Packing(Generic[C]):
    format: type[Pack]
    applied: Callable[[C, Any], C]
    # Subclasses of `rules.ui.pack_forms.RowForm`.
    forms: tuple[Any, ...]
