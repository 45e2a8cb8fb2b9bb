"""A league, played through its pages."""

from tests.campaigns import Campaign, maquis
from tests.events import Evening
from tests.shared_games import Phone


class League(Evening):
    def __init__(self, organiser=None, **fields):
        super().__init__(organiser, **{"pairing": "league", "budget": 300, **fields})

    def band(self, name, content=None, player=None):
        """A player with his own browser, whose campaign is entered."""
        player = self.join(name, player)
        band = Campaign(player, content or maquis(name=f"Maquis {name[::-1].lower()}"))
        band.name = name
        assert player.post(f"{self.path}hand-in/", {"list": band.token}).url == self.path
        return band

    def propose(self, band, other):
        band.player.post(f"{self.path}battles/", {"opponent": self.entry(other.name).pk})
        return self.row.matches.last().pk

    def report(self, band, match, first, second):
        return band.player.post(f"{self.path}matches/{match}/", {"first": first, "second": second})

    def agree(self, band, other):
        match = self.propose(band, other)
        other.player.post(f"{self.path}battles/{match}/", {"accept": ""})
        return match

    def start_game(self, band, other):
        """Both bands pay their upkeep. Returns the match and its two phones."""
        match = self.agree(band, other)
        for one in (band, other):
            one.step("camp")
        return match, *(Phone(one.player, f"{self.path}matches/{match}/play/") for one in (band, other))

    def fight(self, band, other, first, second):
        match = self.agree(band, other)
        for one in (band, other):
            assert self.report(one, match, first, second).status_code == 302
        return match
