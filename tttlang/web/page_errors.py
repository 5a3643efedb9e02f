"""The failures that the page shows to the user in place of an answer."""


class Problem(Exception):
    """Something to tell the user. `seat` is the number of the player that it is about."""

    def __init__(self, words: str, seat: int | None = None) -> None:
        super().__init__(words)
        self.seat = seat
