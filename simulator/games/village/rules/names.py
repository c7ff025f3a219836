"""The things of the game, in the order that the engine numbers them."""

NONE = -1

COLOURS = ("brown", "pink", "orange", "green")
CUBES = (*COLOURS, "plague")
BROWN, PINK, ORANGE, GREEN, PLAGUE = range(5)
GOODS = ("scroll", "horse", "plow", "ox", "wagon")
WARES = (*GOODS, "grain")  # what customers ask for
SCROLL, HORSE, PLOW, OX, WAGON, GRAIN = range(6)

SPACES = ("harvest", "family", "crafts", "market", "travel", "council", "church")
AREAS = (*SPACES, "well")
HARVEST, FAMILY, CRAFTS, MARKET, TRAVEL, COUNCIL, CHURCH, WELL = range(8)

WORKSHOPS = ("wainwright", "stables", "office", "smithy")
WORKSHOP_OF = ("office", "stables", "smithy", "stables", "wainwright")  # the workshop of each good
CITIES = ("a", "b", "c", "d", "e", "f")
PATHS = ("village_a", "village_f", "a_b", "a_d", "b_c", "b_d", "c_d", "c_e", "d_e", "d_f", "e_f")
RANKS = ("1", "2", "3", "4")  # the names of the council's stages, and of the church's windows
CHAPTERS = ("farmyard", "crafts", "travel", "council", "church")  # of the chronicle

# Where a living member can be. They are numbered so that any set of places fits one int.
PLACES = (
    ("farmyard", ""),
    *(("crafts", name) for name in WORKSHOPS),
    *(("travel", name) for name in CITIES),
    *(("council", name) for name in RANKS),
    *(("church", name) for name in RANKS),
    ("bag", ""),
)
FARMYARD, FIRST_WORKSHOP, FIRST_CITY, FIRST_STAGE, FIRST_WINDOW, BAG = 0, 1, 5, 11, 15, 19
IN_CRAFTS, ON_THE_MAP = 0b1111 << FIRST_WORKSHOP, 0b111111 << FIRST_CITY
IN_COUNCIL, IN_CHURCH = 0b1111 << FIRST_STAGE, 0b1111 << FIRST_WINDOW
EMPLOYED = IN_CRAFTS | ON_THE_MAP | IN_COUNCIL | IN_CHURCH
VISIBLE = EMPLOYED | 1 << FARMYARD

NEXT_STARTER, FREE_CUBES, FREE_GOOD, BOUGHT_PRESTIGE = range(4)  # the council's privileges
EARLY = 1  # of the ways to end the game; the other is late

# Compiled code cannot take the length of a tuple of names for free.
COLOUR_COUNT = GENERATIONS = RANK_COUNT = WORKSHOP_COUNT = 4
GOOD_TYPES = CHAPTER_COUNT = 5
CITY_COUNT, SPACE_COUNT, PLACE_COUNT = 6, 7, 20

# The most that an edition may hold, so that sets and bundles fit their fields.
MAX_CUSTOMERS = 40
MAX_AT_MARKET = 10  # at the stalls, and in the queue
MAX_IN_TABLE = 12  # prestige by cities, or by members in the chronicle
MAX_OF_A_CUBE = 50
MAX_OF_A_WARE = 127
