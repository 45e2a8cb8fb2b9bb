"""The form of a scenario's army in a pack. Its tiles are entered in the army editor, so here it is only named."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from rules.common.text import unnamed
from rules.stalingrad.piece_index import index_pieces
from rules.ui.pack_forms import RowForm


class ScenarioArmyForm(RowForm):
    section = "armies"
    title = _("Scenarios’ armies")
    adding = ""

    def to_row(self) -> dict[str, Any]:
        return {"name": self.cleaned_data["name"], "tiles": self.row.get("tiles", [])}

    def facts(self) -> dict[str, str]:
        """Describe the army by its tiles and its reinforcements, each with its options."""
        tiles = self.row.get("tiles", [])
        deployed = [self.describe_tile(tile) for tile in tiles if not tile.get("reinforcement")]
        arriving = [self.describe_tile(tile) for tile in tiles if tile.get("reinforcement")]
        return super().facts() | {str(_("Tiles")): ", ".join(deployed), str(_("Reinforcements")): ", ".join(arriving)}

    def describe_tile(self, tile: dict[str, Any]) -> str:
        """Name a tile and its options."""
        pieces = index_pieces(self.catalogue).pieces
        ids = [tile["tile"], *filter(None, tile.get("slots", ()))]
        return " + ".join(str(pieces[piece].name if piece in pieces else unnamed(piece)) for piece in ids)
