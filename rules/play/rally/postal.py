"""Postal: one parcel to a vehicle."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from rules.edits import Refused
from rules.play.rally.module import Action, Module, city_of, earn, own, setting_up
from rules.play.tracker import Dial, Picker, Position

REWARD = 30


@dataclass(frozen=True, slots=True)
class Hold:
    parcel: Picker
    deliverable: bool
    reward: int = REWARD


class Postal(Module):
    id = part = "postal"
    uses_cities = True

    def player_dials(self) -> dict[str, Dial]:
        return {"parcel": Dial(len(self.board.colours)), "deliver": Action(1), "express": Action(1)}

    def settle(self, now: Position, seat: int, part: str, was: int) -> None:
        parcel = own(seat, "parcel")
        if part == "parcel":
            if was and not setting_up(now):
                raise Refused(_("A vehicle holds one parcel. Deliver this one first."))
            return
        if not now[parcel]:
            raise Refused(_("This vehicle has no parcel to deliver."))
        if part == "deliver" and city_of(now, seat) != now[parcel]:
            raise Refused(_("This parcel is for a city of another colour. Only an express delivery leaves it here."))
        now[parcel] = 0
        earn(now, seat, REWARD)

    def for_player(self, now: Position, seat: int) -> Hold:
        parcel = now.counter(own(seat, "parcel"), _("Parcel"))
        options = ((0, _("No parcel")), *self.board.colour_names().items())
        return Hold(Picker(parcel, options), deliverable=bool(parcel.value) and not setting_up(now))
