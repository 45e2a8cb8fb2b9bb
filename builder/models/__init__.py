from builder.models.battles import Battle, Seat
from builder.models.campaigns import Line
from builder.models.events import Entry, Event, Match, Organiser, Round
from builder.models.lists import Filing, Grant, Link, Revision, Roster
from builder.models.owners import KeyUse, Owner
from builder.models.pack_sets import PackSet
from builder.models.packs import OwnPack, PackVersion
from builder.models.photos import Photo, PhotoHold
from builder.models.play import Play, Tap
from builder.models.site import LastForm, SiteKey, Usage
from builder.models.tokens import new_token

__all__ = [
    "Battle",
    "Entry",
    "Event",
    "Filing",
    "Grant",
    "KeyUse",
    "LastForm",
    "Line",
    "Link",
    "Match",
    "Organiser",
    "OwnPack",
    "Owner",
    "PackSet",
    "PackVersion",
    "Photo",
    "PhotoHold",
    "Play",
    "Revision",
    "Roster",
    "Round",
    "Seat",
    "SiteKey",
    "Tap",
    "Usage",
    "new_token",
]
