"""What one player owns."""

from dataclasses import dataclass, field

from .terms import GOODS, PROFESSIONS


@dataclass
class Village:
    board: str
    coins: int
    tree: int  # story points that the rats can reach
    house: int  # story points that are safe
    time: int = 0  # all time ever paid
    villagers: set = field(default_factory=lambda: set(PROFESSIONS))
    headman: str = "house"
    left_pupil: bool = False
    right_pupil: bool = False
    church: str | None = None
    sanatory_used: int = 0
    monks: int = 0
    council: str | None = None
    marks: set = field(default_factory=set)  # on the area or population council
    wild: int = 0  # goods on the guild council
    meeting_place: bool = False
    markers: int = 0  # on the meeting place
    tile: str | tuple | None = None  # the white banner that the 2/12 tile lies beside
    fields: list = field(default_factory=list)  # whether each has a plow
    crafts: dict = field(default_factory=dict)  # building -> its banner values
    goods: dict = field(default_factory=lambda: dict.fromkeys(GOODS, 0))
    travel: list = field(default_factory=list)
    market: set = field(default_factory=set)
    served: set = field(default_factory=set)
    deaths: int = 0
    laborers: int = 0

    def white_banners(self):
        """Every white banner in the village, active or not."""
        banners = ["play", "school"]
        if self.council:
            banners.append("council")
        if self.meeting_place:
            banners.append("meeting_place")
        banners += [("craft", name) for name in self.crafts]
        banners += [("field", i) for i in range(len(self.fields))]
        banners += [("customer", index) for index in self.market]
        return banners

    def snapshot(self):
        return {
            "board": self.board,
            "time": self.time,
            "villagers": sorted(self.villagers),
            "coins": self.coins,
            "tree": self.tree,
            "house": self.house,
            "headman": self.headman,
            "school": (self.left_pupil, self.right_pupil),
            "church": self.church,
            "sanatory_used": self.sanatory_used,
            "monks": self.monks,
            "council": self.council,
            "marks": sorted(self.marks),
            "wild": self.wild,
            "meeting_place": self.meeting_place,
            "markers": self.markers,
            "tile": self.tile,
            "fields": list(self.fields),
            "crafts": dict(self.crafts),
            "goods": dict(self.goods),
            "travel": list(self.travel),
            "market": sorted(self.market),
            "served": sorted(self.served),
            "deaths": self.deaths,
            "laborers": self.laborers,
        }
