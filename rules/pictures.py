"""The pictures and colours that fixtures may name. static/css/pictures.css draws them."""

from typing import Literal

# fmt: off
Silhouette = Literal[
    "", "airplane", "ak47", "ammo-box", "apc", "armor-upgrade", "artillery-shell", "bagpipes", "bayonet", "binoculars",
    "bowie-knife", "bundle-grenade", "corporal", "crosshair", "domino-mask", "dynamite", "eye-target", "field-gun",
    "flamethrower", "fn-fal", "hidden", "jeep", "katana", "kevlar-vest", "knapsack", "land-mine", "lee-enfield",
    "luger", "machine-gun", "medal", "medical-pack", "molotov", "mortar", "mp-40", "muscle-up", "musket", "panzerfaust",
    "person", "rank-3", "sawed-off-shotgun", "sergeant", "smoke-bomb", "sprint", "star-medal", "steering-wheel",
    "stick-grenade", "tank", "teller-mine", "three-leaves", "treasure-map", "walkie-talkie", "winchester-rifle",
    "window",
]
# fmt: on
Emblem = Literal["shield", "star", "ringed-star", "roundel", "cross-of-lorraine", "v", "disc"]
FactionColour = Literal[
    "olive", "field-grey", "brick", "olive-drab", "khaki", "horizon-blue", "forest", "ochre", "plum"
]
