"""An experiment's restrictions, as the cross-check hands them to each game's `Game`."""


class Restrictions:
    """`restrictions` holds at most one tuple (verb, subject, value, at_leisure).

    verb        "reserve", "force", "ban" or "grant"
    subject     what stands before the = of the option, such as "church", "area" or "coins"
    value       what stands after it, always as a string, such as "cloister", "none" or "3"
    at_leisure  True or False with "reserve", and False with any other verb

    `tested` is the tested player's seat, counted from 0.
    """

    def __init__(self, restrictions=(), tested=0):
        self.restrictions = tuple(restrictions)
        self.tested = tested
