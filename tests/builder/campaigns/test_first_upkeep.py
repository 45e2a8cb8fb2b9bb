import pytest

from tests.campaigns import maquis
from tests.player import soup


@pytest.mark.django_db
@pytest.mark.parametrize(("budget", "warned"), [(126, True), (127, True), (128, False), (None, False)])
def test_the_editor_tells_a_founding_band_that_it_could_not_pay_its_first_upkeep(player, budget, warned):
    token = player.own(maquis(budget=budget))
    hints = [hint.text for hint in soup(player.get(f"/l/{token}/edit/")).select("#first-upkeep p")]
    expected = f"For a campaign, keep 2 points for the first upkeep. You have {(budget or 0) - 126} left."
    assert hints == [expected] * warned
    assert player.stored(token)["result"]["findings"] == []
