"""What every game's `Scene` is built on."""

from tests.simulator.games.playthrough import Playthrough


class Stage(Playthrough):
    """A game that is played in the reference rules' words: tuples such as ("take", "brown")."""

    in_words = None  # from the game's `translation`
    is_sound = True  # whether what is staged keeps the invariants

    @property
    def seat(self):
        """From 0, as the reference counts."""
        return None if self.is_over else self.position.seat

    @property
    def moves(self):
        return set(map(self.in_words, self.legal_moves()))

    def offered(self, word):
        """What follows `word` in the legal moves that start with it."""
        return {move[1] if len(move) == 2 else move[1:] for move in self.moves if move[0] == word}

    def make(self, *moves):
        for words in moves:
            legal = {self.in_words(move): move for move in self.legal_moves()}
            assert words in legal, f"{words} is not among {sorted(legal, key=str)}"
            self.apply(legal[words])
            if self.is_sound:
                self.check()
