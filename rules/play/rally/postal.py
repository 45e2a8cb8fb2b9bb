"""Postal: one parcel to a vehicle."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from rules.edits import Refused
from rules.play.rally.module import Action, Module, earn, is_setting_up, player_dial, require_city
from rules.play.tracker import Dial, Picker, Position

REWARD = 30


@dataclass(frozen=True, slots=True)
class ParcelView:
    parcel: Picker
    deliverable: bool
    reward: int = REWARD


class Postal(Module):
    id = part = "postal"
    uses_cities = True

    def player_dials(self) -> dict[str, Dial]:
        """Give each player a parcel's colour, and buttons for a normal and an express delivery."""
        return {"parcel": Dial(len(self.board.colours)), "deliver": Action(1), "express": Action(1)}

    def react_to_move(self, now: Position, seat: int, part: str, was: int) -> None:
        """Refuse a second parcel, or deliver the one on board and pay its reward."""
        parcel = player_dial(seat, "parcel")
        if part == "parcel":
            if was and not is_setting_up(now):
                raise Refused(_("A vehicle holds one parcel. Deliver this one first."))
            return
        if not now[parcel]:
            raise Refused(_("This vehicle has no parcel to deliver."))
        if part == "deliver" and require_city(now, seat) != now[parcel]:
            raise Refused(_("This parcel is for a city of another colour. Only an express delivery leaves it here."))
        now[parcel] = 0
        earn(now, seat, REWARD)

    def for_player(self, now: Position, seat: int) -> ParcelView:
        """Show a player's parcel, and whether he can deliver it."""
        parcel = now.counter(player_dial(seat, "parcel"), _("Parcel"))
        options = ((0, _("No parcel")), *self.board.colour_names().items())
        return ParcelView(Picker(parcel, options), deliverable=bool(parcel.value) and not is_setting_up(now))
