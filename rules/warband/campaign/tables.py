"""A campaign's tables: the figures that the adaptation leaves to the base game's rulebook."""

from typing import Annotated, Literal

from django.utils.translation import gettext as _
from pydantic import Field, StrictBool, StrictInt

from rules.common.text import Text
from rules.document import ById, Id, Name, Part, Small, Some
from rules.warband.catalogue import WarbandCatalogue

Stat = Literal["move", "shoot", "fight", "strength", "grit", "attacks", "wounds", "pluck", "fame", "fortune"]
StatChange = Annotated[StrictInt, Field(ge=-9, le=9)]
Thresholds = Some[Annotated[StrictInt, Field(ge=1, le=9999)]]
# The id of Muster's own tables, which are not the game's.
HOUSE = "house"


class InjuryEffect(Part):
    """What one result of a fallen hero's roll does to him."""

    stat: Stat | None = None
    # This is added to the figure as written, so a worse Shoot is +1.
    by: StatChange = 0
    misses: Small = 0
    experience: Small = 0
    robbed: StrictBool = False


class Tables(Part):
    """A set of tables. A pack holds those typed from a rulebook, and a campaign keeps a copy of those it uses."""

    id: Id
    name: Name = ""
    for_surviving: Small = 0
    for_kill: Small = 0
    for_winning_leader: Small = 0
    # The totals of experience that earn an advance. A single figure means "each time he has earned so many more".
    hero_advances: Thresholds = ()
    soldier_advances: Thresholds = ()
    # The best figure of each stat. One that is not named can improve by `most_steps`, or without limit.
    maximums: dict[Stat, Small] = {}
    most_steps: Small | None = None
    hero_dice: Small = 0
    victory_dice: Small = 0
    # With none, the player says whether he found a rare item.
    rarity_dice: Small = 0
    # By the lowest D66 roll that gives the result.
    effects: ById[InjuryEffect] = {}

    @property
    def is_house(self) -> bool:
        """Whether these are Muster's own tables, which must be labelled so wherever they show."""
        return self.id == HOUSE


def name_tables(tables: Tables) -> Text:
    """Name a set of tables in both languages."""
    return Text.worded(lambda: _("Muster’s house tables") if tables.is_house else tables.name or _("My rulebook"))


def find_house_tables(catalogue: WarbandCatalogue) -> Tables | None:
    """Return Muster's own tables, or None if the catalogue is from before it had any."""
    return next((Tables.read({"id": HOUSE, **row.figures}) for row in catalogue.house_tables), None)
