from functools import partial

from hypothesis import given

from rules.assist.choices import ChoiceJudge
from rules.warband.checks import check
from rules.warband.edits import SetGear, SetSkill
from rules.warband.force import Force
from rules.warband.permissions import find_refusal, list_goods_on_sale
from tests.lists import loaded
from tests.rules.warband.strategies import warbands


@given(warbands())
def test_the_editors_short_cuts_judge_as_a_whole_check_does(content):
    _game, document, catalogue = loaded(content)
    band, result = Force(document, catalogue), check(document, catalogue)
    whole, quick = (ChoiceJudge(document, catalogue, way, result) for way in (check, partial(check, like=band)))
    for man in band.fighters[:2]:
        member, index = man.member, band.index
        offers = [
            (item, SetGear(member.id, name, 1)) for name, item in index.items.items() if name not in man.kit.gear_tags
        ]
        offers += [
            (skill, SetSkill(member.id, name, True))
            for name, skill in index.skills.items()
            if name not in member.skills
        ]
        for goods, edit in offers:
            verdict = whole(edit)
            assert quick(edit) == verdict
            why = find_refusal(band, man, goods)
            assert (goods.id in list_goods_on_sale(band, man)) == (why is None)
            if why and not document.waive:
                assert (verdict.state, verdict.reason) == ("aside", why.reason())
