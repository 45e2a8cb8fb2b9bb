"""The pictures and colours that fixtures may name. static/css/pictures.css draws them."""

from typing import Literal

# fmt: off
Silhouette = Literal[
    "", "ak47", "bagpipes", "bayonet", "binoculars", "bowie-knife", "bundle-grenade", "corporal", "crosshair",
    "dynamite", "flamethrower", "fn-fal", "katana", "kevlar-vest", "land-mine", "lee-enfield", "luger", "machine-gun",
    "medical-pack", "molotov", "mortar", "mp-40", "musket", "panzerfaust", "person", "rank-3", "sawed-off-shotgun",
    "sergeant", "smoke-bomb", "star-medal", "stick-grenade", "teller-mine", "three-leaves", "walkie-talkie",
    "winchester-rifle",
]
# fmt: on
Emblem = Literal["shield", "star", "ringed-star", "roundel", "cross-of-lorraine", "v", "disc"]
FactionColour = Literal[
    "olive", "field-grey", "brick", "olive-drab", "khaki", "horizon-blue", "forest", "ochre", "plum"
]
