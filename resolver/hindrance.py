"""What a rule raises when an action cannot be done."""

from resolver.orders import Action


class Hindrance(Exception):
    """`why` is a key of [words.why], about the fighter `of`; `instead` is the stated default.

    One that is `passing` is no fault of the declaration, and so is not put to the player.
    """

    def __init__(self, why: str, *instead: Action, passing: bool = False, of: str = "") -> None:
        self.why, self.instead, self.passing, self.of = why, instead, passing, of
