"""A rally board for tests. Its figures are made up: the product has none."""

from rules.play.rally.board import Board, Weather

# Only November–December is entered.
NOVEMBER = (0, Weather.FUEL, Weather.MECHANICS, Weather.TRANSPORT, Weather.FUEL | Weather.MECHANICS, None)
BOARD = Board(
    funds=200,
    gauges=("Tank", "Engine", "Cabin"),
    bases=(6, 5, 5),
    weather=(None,) * 30 + NOVEMBER,
    colours=("Red", "Blue", "Green", "Yellow"),
    first_influence=2,
    diplomacy_prices=(None, None, 15, 25, None, None),
    politic_prices=(None, 10, 20, 30, 40, 50),
    track=(0, 0, 5, 10, 10, 15, 20, 35),
    starts=(2, 1, None, None, None),
)


def board_answers():
    """The set-up form's fields for that board."""
    answers = {}
    for name, value in BOARD.model_dump(mode="json").items():
        if name == "track":
            answers[name] = " ".join(map(str, value))
        elif isinstance(value, list):
            answers |= {f"{name}-{index}": str(item) for index, item in enumerate(value) if item is not None}
        else:
            answers[name] = str(value)
    return answers
