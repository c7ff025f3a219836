"""What one player has, and which follower may stand where."""

from collections import Counter

from .terms import BOARD, FOLLOWERS, GOODS, HALLS, NEUTRAL, PLACES, TRACKS, pile


class Player:
    def __init__(self, edition, seat):
        self.edition = edition
        self.seat = seat
        self.coins = edition["start_coins"]
        self.development = 0
        self.citizens = 0
        self.goods = Counter()
        self.tracks = dict.fromkeys(TRACKS, 0)

        self.bag = Counter()
        self.market = Counter(f"own_{kind}" for kind in edition["start_followers"])
        self.hand = Counter()  # drawn at the Bathhouse
        self.places = {}
        for place in BOARD:
            self.add_place(place)

        self.town = edition["map"]["capital"]
        self.stations = set()
        self.stations_left = edition["stations"]
        self.technology = 0  # unplaced
        self.has_placed_technology = False
        self.passed = False

    @property
    def status(self):
        spaces = self.edition["development"]["status_spaces"]
        return 1 + sum(space <= self.development for space in spaces)

    def printed(self, place):
        return self.edition["action" if place in BOARD else "place"][place]

    def needs(self, place):
        """What each of the place's spaces asks for."""
        if place in HALLS:
            return ["neutral"] * self.printed(place)["spaces"]
        if place == "bathhouse" and self.edition["rulings"].get("passive_bathhouse"):
            return []
        return self.printed(place).get("followers", [])

    def add_place(self, place):
        self.places[place] = [None] * len(self.needs(place))

    def fits(self, follower, place, space):
        need = self.needs(place)[space]
        kind = follower.removeprefix("own_")
        if need == "neutral":
            return follower in NEUTRAL
        if need in ("any", kind) or kind == "monk":
            return True
        tiles = [self.printed(tile) for tile in ("herb_garden", "school") if tile in self.places]
        return need != "monk" and any(
            kind == tile["stand_in"] and need in tile["replaces"] for tile in tiles
        )

    def is_active(self, place):
        filled = [held is not None for held in self.places.get(place, [])]
        return any(filled) if place in HALLS else bool(filled) and all(filled)

    def are_twins(self, place, space, other):
        return self.needs(place)[space] == self.needs(place)[other]

    def distinct_spaces(self):
        """Each (place, space, what it holds), but only the lowest of twins that hold the same."""
        return [
            (place, space, held)
            for place, spaces in self.places.items()
            for space, held in enumerate(spaces)
            if not any(
                spaces[lower] == held and self.are_twins(place, space, lower)
                for lower in range(space)
            )
        ]

    def vacate(self, place, destination):
        """Move the place's followers to the bag or the market. Technology stays."""
        for space, held in enumerate(self.places[place]):
            if held in FOLLOWERS:
                destination[held] += 1
                self.places[place][space] = None

    def snapshot(self):
        return {
            "coins": self.coins,
            "development": self.development,
            "citizens": self.citizens,
            "bag": pile(self.bag, FOLLOWERS),
            "market": pile(self.market, FOLLOWERS),
            "hand": pile(self.hand, FOLLOWERS),
            "goods": pile(self.goods, GOODS),
            "places": {place: list(spaces) for place, spaces in self.places.items()},
            "tracks": dict(self.tracks),
            "town": self.town,
            "stations": set(self.stations),
            "stations_left": self.stations_left,
            "technology": self.technology,
            "has_placed_technology": self.has_placed_technology,
            "passed": self.passed,
        }


def rank(place, space):
    """Sorts spaces by place, then by number."""
    return PLACES.index(place), space
