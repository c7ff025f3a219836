"""Rules written as a generator, offered one move at a time."""


class SteppedGame:
    """`decisions` yields each set of legal moves and is sent the chosen one.

    `table` has `seat` and `snapshot()`. The turn in progress lives in the generator, so a game
    cannot be copied; replay its moves.
    """

    def __init__(self, table, decisions):
        self._table = table
        self._decisions = decisions
        self._moves = next(decisions, set())

    @property
    def seat(self):
        """Who decides now, or None once the game is over."""
        return self._table.seat

    @property
    def over(self):
        return self._table.seat is None

    def legal_moves(self):
        return set(self._moves)

    def apply(self, move):
        if move not in self._moves:
            raise ValueError(f"illegal move {move!r}")
        try:
            self._moves = self._decisions.send(move)
        except StopIteration:
            self._moves = set()

    def snapshot(self):
        return self._table.snapshot()
