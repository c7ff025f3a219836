"""An experiment's restrictions, and what docs/restrictions.md says of them in every game."""

NONE = "none"
LATE = "late_"
DEATHS_NEAR_THE_END = 3
DEATH_OF_LATE_GIFTS = 3


class Restrictions:
    """`restrictions` holds at most one tuple (verb, subject, value, at_leisure).

    verb        "reserve", "force", "ban" or "grant"
    subject     what stands before the = of the option, such as "church", "area" or "coins"
    value       what stands after it, always as a string, such as "cloister", "none" or "3"
    at_leisure  True or False with "reserve", and False with any other verb

    `tested` is the tested player's seat, counted from 0. Each look-up below gives the value, or
    None if there is no such restriction.
    """

    def __init__(self, restrictions=(), tested=0):
        self.tested = tested
        self._values = {}
        for verb, subject, value, at_leisure in restrictions:
            self._values[verb, subject] = value
            if verb == "reserve" and not at_leisure:
                self._values["force", subject] = value

    def reserved(self, subject):
        return self._values.get(("reserve", subject))

    def forced(self, seat, subject):
        return self._on(seat, "force", subject)

    def banned(self, seat, subject):
        return self._on(seat, "ban", subject)

    def granted(self, seat, subject):
        return self._on(seat, "grant", subject)

    def chosen(self, seat, subject):
        """What is reserved for the seat or forced on it, which may be `NONE`."""
        return self._on(seat, "reserve", subject) or self.forced(seat, subject)

    def gift(self, seat, subject):
        return int(self.granted(seat, subject) or 0)

    def threshold(self, seat, rule):
        """The N of a rule of thumb."""
        value = self.forced(seat, rule)
        return value and int(value)

    def closes(self, seat, subject, card):
        """Whether a ban, `none` or another player's reservation keeps the card from the seat."""
        if seat != self.tested:
            return card == self.reserved(subject)
        return card == self.banned(seat, subject) or self.chosen(seat, subject) == NONE

    def _on(self, seat, verb, subject):
        return self._values.get((verb, subject)) if seat == self.tested else None


def must(moves, meets_demand):
    """The moves that meet a demand. If none does, the decision is free."""
    return {move for move in moves if meets_demand(move)} or set(moves)


def time_lost(wanted, time_paid, life_track):
    """How far `lost_time` moves the marker, which stops short of the bridge."""
    return min(wanted, life_track - 1 - time_paid % life_track)


def steer_ending(moves, ending, time_of, time_paid, life_track):
    """The moves that `ending=early` or `ending=late` leaves."""

    def is_fatal(move):
        return time_paid % life_track + time_of(move) >= life_track

    return must(moves, lambda move: is_fatal(move) == (ending == "early"))
