import pytest

from tests.lists import member, sheet, warband
from tests.odds import actions
from tests.tabletop import Tabletop


@pytest.mark.parametrize(
    ("faction", "man", "item", "name"),
    [
        ("resistance", "instructor", "automatic-rifle", "Bren"),
        ("resistance", member("ffi", found=["automatic-rifle"]), "automatic-rifle", "Bren"),
        ("resistance", "ffi automatic-rifle", "automatic-rifle", "Automatic rifle"),
        ("germany", "schuetze bazooka", "bazooka", "Panzerschreck"),
        ("germany", "schuetze panzerfaust", "panzerfaust", "Panzerfaust"),
        ("usa", "commando bazooka", "bazooka", "Bazooka"),
        ("britain", "commando panzerfaust", "panzerfaust", "PIAT"),
    ],
)
def test_a_weapon_has_its_own_name_on_cards_in_play_and_in_the_odds(faction, man, item, name):
    band = warband(faction, man)
    computed = sheet(band)
    assert computed.cards[0].outfit.gear[0].name == name
    assert name in [weapon.name for weapon in computed.weapons]
    assert Tabletop(band).view().men[0].arms[0].line.short_name == name
    assert actions(band)[f"shoot-{item}"].name.startswith(name)


def test_the_bren_is_still_a_bren_in_the_stash():
    stash = [{"item": "automatic-rifle"}, {"item": "automatic-rifle", "paid": 20}]
    assert sheet(warband("resistance", stash=stash)).stash == ("Bren", "Automatic rifle")
