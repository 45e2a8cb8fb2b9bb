"""The score of a battle on two phones. It is kept turn by turn, since a turn's taps may arrive after it has ended."""

from collections.abc import Sequence

from rules.play.tracker import Dial, Move, Position, State
from rules.stalingrad.play.scoring import MOST_POINTS, Scoreboard
from rules.stalingrad.play.terms import SIDES, Battle

# These hold the turn in which the battle was declared over, and the one in which the initiative was last set, or 0.
LAST_TURN, INITIATIVE_TURN = "over.turn", "initiative.turn"
# This leaves room for any turn's points, and is not a rule of the game.
MOST_IN_A_TURN = 999_999


def scored(side: str, turn: int) -> str:
    """Return the name of the dial that holds the points that a side gained or lost in a turn."""
    return f"scored.{side}.{turn}"


class SharedScoreboard(Scoreboard):
    """A scoreboard that judges each turn on the taps that were made up to its end."""

    def __init__(self, battle: Battle) -> None:
        super().__init__(battle)
        self.dials["us.broken"] = Dial(MOST_POINTS)
        # The dials that only the opponent's taps move.
        self.opponent_dials = {"us.broken", *(dial for dial in self.dials if dial.startswith("them."))}
        self.all_turns = range(1, self.turns + 1)
        self.score_dials = {scored(side, turn) for side in SIDES for turn in self.all_turns}
        self.hidden_dials = {LAST_TURN, INITIATIVE_TURN, *self.score_dials}
        self.dials |= dict.fromkeys((LAST_TURN, INITIATIVE_TURN), Dial(self.turns))
        self.dials |= dict.fromkeys(sorted(self.score_dials), Dial(MOST_IN_A_TURN, least=-MOST_IN_A_TURN))

    def totals_after(self, now: Position, conceded: int, turn: int) -> Sequence[int]:
        """Return both sides' points at the end of a turn, ours first."""
        return [sum(now[scored(side, past)] for past in range(1, turn + 1)) for side in SIDES]

    def find_outcome(self, now: Position, conceded: int) -> tuple[int, int]:
        """Return the deciding turn and the winner, or two zeros while the battle goes on."""
        if not self.size:
            return 0, 0
        last_ended = now[LAST_TURN] or now["turn"] - 1
        return self.find_deciding_turn(now, conceded, range(1, last_ended + 1))

    def last_turn(self, now: Position) -> int:
        """Return the present turn, or the one in which the battle was declared over."""
        return now[LAST_TURN] or now["turn"]

    def settle(self, now: Position, conceded: int, turn: int) -> None:
        """Give this turn the points that no turn has yet, and judge the battle again."""
        counted = self.totals_after(now, conceded, self.turns)
        for side, score, points in zip(SIDES, self.scores(now, conceded), counted, strict=True):
            now[scored(side, turn)] += score.total - points
        now[LAST_TURN] = (now[LAST_TURN] or now["turn"]) if now["over"] else 0
        now[INITIATIVE_TURN] = min(now[INITIATIVE_TURN], now["turn"])
        now["judged"], now["winner"] = self.find_outcome(now, conceded)

    def react_to_move(self, now: Position, dial: str, was: int, conceded: int) -> None:
        """Refuse too many objectives. The rest waits for `settle`, when the game is back in its present turn."""
        self.require_free_objective(now, dial, was)

    def is_overtaken(self, now: Position, move: Move) -> bool:
        """Tell whether a move sets the initiative, which has since been set in a later turn."""
        return move.dial == "initiative" and now["turn"] < now[INITIATIVE_TURN]

    def note_turn(self, now: Position, move: Move) -> None:
        """Remember in which turn the initiative was set or the battle ended. Of two endings, the earlier counts."""
        if move.dial == "initiative":
            now[INITIATIVE_TURN] = now["turn"]
        elif move.dial == "over":
            now[LAST_TURN] = min(now[LAST_TURN] or now["turn"], now["turn"])

    def restore(self, now: Position, move: Move, before: State) -> None:
        """Put back the dials that a move changed, but for those that `settle` works out."""
        if move.dial == "initiative":
            if not self.is_overtaken(now, move):
                now[INITIATIVE_TURN] = before.get(INITIATIVE_TURN, now[INITIATIVE_TURN])
                if "initiative" in before:
                    # The stored value is that of the turn in which the tap arrived, so the move is reversed instead.
                    now["initiative"] = int(move.amount < 1)
            return
        for dial in before.keys() - self.score_dials - {"initiative", "judged", "winner"}:
            was, now[dial] = now[dial], before[dial]
            self.require_free_objective(now, dial, was)

    def copy_from_opponent(self, now: Position, theirs: Position, won: int) -> None:
        """Copy the opponent's score, the initiative and the ending. `won` is what his broken pieces are worth."""
        now.update({dial: theirs[dial] for dial in ("over", LAST_TURN, INITIATIVE_TURN)})
        now.update({f"them.{kind}": theirs[f"us.{kind}"] for kind in ("points", *self.objectives)})
        now["initiative"], now["us.broken"] = 1 - theirs["initiative"], won
        for turn in self.all_turns:
            now[scored("us", turn)] = theirs[scored("them", turn)]
            now[scored("them", turn)] = theirs[scored("us", turn)]
