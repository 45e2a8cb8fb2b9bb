"""A game played on the rules alone."""

from rules.games import GAMES
from rules.play.tracker import Move
from tests.lists import sheet


class Tabletop:
    def __init__(self, content, **terms):
        kind, computed = GAMES[content["game"]].tracker, sheet(content)
        defaults = {question.name: question.default for question in kind.questions(computed)}
        self.tracker, self.state = kind.build(computed, defaults | terms), {}

    def tap(self, *moves):
        for move in moves:
            self.state = self.tracker.after(self.state, Move.parse(move))
        return self.view()

    def view(self, follower=False):
        return self.tracker.view(self.tracker.position(self.state), follower=follower)

    def casualties(self):
        return self.tracker.casualties(self.tracker.position(self.state))


class PlannedTabletop(Tabletop):
    """A table with no list."""

    def __init__(self, tracker, plan):
        self.tracker, self.state = tracker(plan.as_terms()), {}
