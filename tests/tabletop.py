"""A game played on the rules alone."""

from rules.play.kinds import TABLE_KINDS
from rules.play.tracker import Move
from tests.lists import sheet


class Tabletop:
    def __init__(self, content, **terms):
        kind, computed = TABLE_KINDS[content["game"]], sheet(content)
        defaults = {question.name: question.default for question in kind.questions(computed)}
        self.table, self.state = kind.lay(computed, defaults | terms), {}

    def tap(self, *moves):
        for move in moves:
            self.state = self.table.after(self.state, Move.parse(move))
        return self.view()

    def view(self, follower=False):
        return self.table.view(self.table.position(self.state), follower=follower)

    def casualties(self):
        return self.table.casualties(self.table.position(self.state))


class PlannedTabletop(Tabletop):
    """A table with no list."""

    def __init__(self, table, plan):
        self.table, self.state = table(plan.as_terms()), {}
