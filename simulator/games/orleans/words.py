"""What the values and things of Orléans are called when they are typed or told."""

from simulator.declaration.board_game import Section
from simulator.games.orleans.rules.names import AREAS, GOODS, TRADES
from simulator.text.phrases import Words

SPELLINGS = {
    "orleans": "Orléans",
    "argenton": "Argenton-sur-Creuse",
    "chateaudun": "Châteaudun",
    "chateauroux": "Châteauroux",
    "chatellerault": "Châtellerault",
    "etampes": "Étampes",
    "la_chatre": "La Châtre",
    "st_amand": "St-Amand-Montrond",
    "vendome": "Vendôme",
    "defeating_the_plague": "Defeating the Plague",
}

WORDS = Words(
    either=(),
    nouns={
        **{trade: (trade, plural) for trade, plural in zip(TRADES, AREAS, strict=False)},
        **{good: (good, good) for good in GOODS},
        "coins": ("coin", "coins"),
    },
    word_lists=(
        *("followers", "start_followers", "replaces", "foods", "goods"),
        *("towns", "ends", "excluded_places"),
    ),
    sized=("track.*.*",),
    numerals={"i": "1", "ii": "2"},  # the categories of place tiles
    headings={"count": "Tiles", "ends": "Towns", "goods": "Goods spaces"},
)

SECTIONS = (
    Section("Place tile {}", "place.*", sheet="Place tiles", row="Place tile"),
    Section("Player board, {}", "action.*", sheet="Player board", row="Action"),
    Section("Set-up", ""),
    Section("Set-up, {} players", "players.*"),
    Section("Good {}", "good.*", sheet="Goods", row="Type of good"),
    Section("Event {}", "event.*", sheet="Events", row="Event"),
    Section("Track of the {}", "track.*", "coins citizen"),
    Section("Development track", "development"),
    Section("Deed {}", "deed.*", "followers", sheet="Deeds", row="Deed"),
    Section("Map", "map"),
    Section("Route {}", "map.route.*", sheet="Routes", row="Route"),
    Section("Rulings", "rulings"),
)
MATTER_MOST = ("place.*.followers", "place.*.category", "players.*.followers")


def title_of(name: str) -> str:
    """The printed title of a place, a deed or a town."""
    return SPELLINGS.get(name, name.replace("_", " ").title())
