"""What a round of an event may be played for."""

from dataclasses import dataclass

from rules.play.tracker import Terms


@dataclass(frozen=True)
class RoundScenario:
    """A scenario, a set-up or a mission card, with the terms that start a game of it on two phones."""

    id: str
    name: str
    text: str
    terms: Terms
