"""A `State` that starts from a seed under any restrictions, and what tests ask of one."""

from zlib import crc32

from simulator.engine.interface import note_end, score, share_the_win, tiebreak
from simulator.engine.kernels import bound
from simulator.engine.luck import Luck, below, seed_luck, splitmix
from simulator.engine.records import blank, copy_of, zeros
from simulator.state.state import State


def _fill_rows(game, edition, rows, shares):
    share_the_win(game, edition, shares)
    for seat in range(game.players):
        row = rows[seat]
        row.score, row.tiebreak = score(game, edition, seat), tiebreak(game, edition, seat)
        row.win = shares[seat]
        note_end(game, edition, seat, row)


class Playthrough(State):
    """`position` and `luck` are the engine's own records, and may be edited."""

    def __init__(self, edition, players, seed, *, compiled=True, **terms):
        self._compiled = compiled
        super().__init__(edition, players, luck_for(seed), compiled=compiled, **terms)

    def pick(self, choose):
        """The move that `choose` picks from the engine's numbers."""
        moves = {code: move for move, code in self.move_codes.items()}
        return moves[choose(list(moves))]

    def codes(self):
        """The legal moves as the engine lists them, so that a repeat shows."""
        kernels = self.rules.kernels
        return kernels.moves[: kernels.list_moves(self.memory) - 1].tolist()

    def rows(self):
        """Each seat's row of a run, were the game to end now."""
        rows = zeros(self.edition.game.row, self.players)
        arguments = self.position, self.packed, rows, zeros(float, self.players)
        bound(_fill_rows, arguments, compiled=self._compiled)()
        return [dict(zip(rows.raw.dtype.names, row, strict=True)) for row in rows.raw.tolist()]

    def check(self):
        """A sound position is unchanged by `complete`, and passes the notation's `check`."""
        twin = copy_of(self.position)
        self.notation.complete(twin)
        assert twin.raw.tobytes() == self.position.raw.tobytes(), _changes(
            self.position.raw, twin.raw
        )
        self.notation.check(twin)


def _changes(old, new, path=""):
    if not old.dtype.names:
        return (
            f"{path} is {old.tolist()}, not {new.tolist()}. "
            if old.tolist() != new.tolist()
            else ""
        )
    return "".join(_changes(old[name], new[name], f"{path}.{name}") for name in old.dtype.names)


def luck_for(seed):
    luck = blank(Luck)
    seed_luck(luck, seed, 0)
    return luck


def signature_of(edition):
    """A checksum of the legal moves and results of a dozen seeded games."""
    story = []
    for seed in range(12):
        play = Playthrough(edition, 2 + seed % 3, seed)
        while not play.is_over:
            story.append(play.codes())
            moves = play.legal_moves()
            play.apply(moves[below(splitmix(seed, len(story)), len(moves))])
        story.append([(row["score"], row["tiebreak"]) for row in play.rows()])
    return crc32(repr(story).encode())
