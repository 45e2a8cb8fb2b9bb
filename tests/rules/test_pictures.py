import re
from typing import get_args

from rules.fixtures.pictures import Emblem, FactionColour, Silhouette
from tests.serving import ROOT


def test_every_picture_and_colour_that_a_fixture_may_name_is_drawn_and_no_other():
    css = (ROOT / "static/css/pictures.css").read_text(encoding="utf-8")
    files = dict(re.findall(r"\.pic-([\w-]+) \{ mask-image: url\(\.\./(.*?)\)", css))
    assert set(files) == {*get_args(Silhouette), *get_args(Emblem)} - {""}
    held = [*ROOT.glob("static/vendor/game-icons/*.svg"), *ROOT.glob("static/img/emblems/*.svg")]
    assert {ROOT / "static" / file for file in files.values()} == set(held)
    assert set(re.findall(r"\.wears-([\w-]+)", css)) == set(get_args(FactionColour))
