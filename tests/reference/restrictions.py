"""An experiment's restrictions, as every game reads them."""


class Restrictions:
    """Tuples of (verb, kind, name) that bind the seat `tested`.

    With True as a fourth item, a reserved card need not be bought: it is wanted, but not pursued.
    """

    def __init__(self, restrictions=(), tested=0):
        self.restrictions = tuple(each[:3] for each in restrictions)
        self.at_leisure = {each[1:3] for each in restrictions if any(each[3:])}
        self.tested = tested

    def _names(self, kind, *verbs):
        return [name for verb, of, name in self.restrictions if of == kind and verb in verbs]

    def wanted(self, seat, kind):
        return self._names(kind, "reserve", "force") if seat == self.tested else []

    def pursued(self, seat, kind):
        return [name for name in self.wanted(seat, kind) if (kind, name) not in self.at_leisure]

    def granted(self, seat, kind):
        return self._names(kind, "grant") if seat == self.tested else []

    def gift(self, seat, kind):
        return sum(map(int, self.granted(seat, kind)))

    def banned(self, seat, kind, name):
        return seat == self.tested and name in self._names(kind, "ban")

    def reserved(self, kind, name):
        return name in self._names(kind, "reserve")

    def closed(self, seat, kind, name):
        """Whether a card is banned to this seat, or reserved for another."""
        return self.banned(seat, kind, name) or (seat != self.tested and self.reserved(kind, name))

    def diverts(self, seat, kind, name):
        """Whether the seat pursues something else of this kind, or "none"."""
        wanted = self.wanted(seat, kind)
        return bool(wanted) and name not in wanted
