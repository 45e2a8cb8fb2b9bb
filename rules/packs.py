"""What a game offers for packs: their format, how they change a catalogue, and the forms that write them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic

from rules.document import Pack, Part
from rules.edits import C
from rules.ui.pack_forms import RowForm

if TYPE_CHECKING:
    pass


def given(patch: Part, *names: str) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(patch, name)) is not None}


@dataclass(frozen=True)
class Packing(Generic[C]):
    format: type[Pack]
    applied: Callable[[C, Any], C]
    forms: tuple[type[RowForm], ...]
