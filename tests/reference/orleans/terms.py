"""The game's nouns, each in the order that is meant wherever order matters."""

NEUTRAL = ("farmer", "boatman", "craftsman", "trader", "knight", "scholar", "monk")
FOLLOWERS = (*NEUTRAL, *(f"own_{kind}" for kind in NEUTRAL))
TRACKS = tuple(kind for kind in NEUTRAL if kind != "monk")
GOODS = ("grain", "cheese", "wine", "wool", "brocade")
EVENTS = ("pilgrimage", "income", "harvest", "taxes", "trading_day", "plague")

BOARD = (
    "farm_house", "village", "university", "castle", "monastery",
    "ship", "wagon", "guildhall", "scriptorium", "town_hall",
)  # fmt: skip
TILES = (
    "hayrick", "cheese_factory", "winery", "wool_manufacturer", "tailor_shop",
    "brewery", "windmill", "library", "hospital", "sacristy", "herb_garden", "bathhouse",
    "shipping_line", "pharmacy", "cellar", "office", "laboratory", "horse_wagon", "school",
    "gunpowder_tower",
)  # fmt: skip
PLACES = BOARD + TILES
HALLS = ("town_hall", "gunpowder_tower")
RECRUITS = {
    "farm_house": ["farmer"],
    "village": ["boatman", "craftsman", "trader"],
    "university": ["scholar"],
    "castle": ["knight"],
    "monastery": ["monk"],
}

PASS = ("pass",)


def pile(counts, order):
    """One entry for each piece, in order."""
    return [piece for piece in order for _ in range(counts[piece])]
