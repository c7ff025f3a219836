"""The things of the game, in the order that the engine numbers them."""

NONE = -1

FACES = 6  # of a die
MIN_SUM, MAX_SUM = 2, 12  # of two dice
VALUES = range(MIN_SUM, MAX_SUM + 1)

GOODS = ("horse", "beer", "plow", "scroll", "wagon")
HORSE, BEER, PLOW, SCROLL, WAGON = range(5)
WILD = ANY_GOOD = 5  # in a store, the guild council's markers; in a price, a good of any type

CRAFTS = ("stables", "brewery", "smithy", "office", "wainwright")  # numbered as their goods
PROFESSIONS = ("abbot", "councilman", "traveller", "craftsman", "merchant")
ABBOT, COUNCILMAN, TRAVELLER, CRAFTSMAN, MERCHANT = range(5)

# The built-in cards, which also name and number the abilities.
CHURCHES = ("sanatory", "cloister", "trading", "travel")
SANATORY, CLOISTER, TRADING_CHURCH, TRAVEL_CHURCH = range(4)
COUNCILS = ("monetary", "guild", "area", "population")
MONETARY, GUILD, AREA, POPULATION = range(4)
AREAS = ("travel", "crafts", "customers", "church", "fields")
TRAVEL_AREA, CRAFTS_AREA, CUSTOMERS_AREA, CHURCH_AREA, FIELDS_AREA = range(5)

MONK_STACKS = ("quill", "goblet", "rosary")
MONK_ACTIONS = ("story_2", "story_3", "school", "school_twice", "headman", "steward")
STORY_2, STORY_3, SCHOOL_ONCE, SCHOOL_TWICE, CALL_HEADMAN, CALL_STEWARD = range(6)

TRAVEL_STACKS = ("a", "b", "c", "d", "e")
BOARDS = ("a", "b", "c", "d")
HEADMAN_SPACES = ("house", "coin", "story")
MAIN_HOUSE, COIN_SPACE, STORY_SPACE = range(3)

# What an experiment can force or ban: the area council's areas, and the council itself.
ALL_AREAS = (*AREAS, "council")
COUNCIL_AREA, NO_AREA = 5, 6
# A player's first action, in the order of `Kind`, with a name for each craft building.
OPENINGS = (
    *("headman", "hand", "forfeit", "steward", "church", "council", "meeting_place", "field"),
    *CRAFTS,
    *("monk", "travel", "white_banners"),
)
EARLY = 1  # of the ways to end the game; the other is late

# Compiled code cannot take the length of a tuple of names for free.
GOOD_TYPES = CRAFT_TYPES = PROFESSION_COUNT = AREA_COUNT = JOURNEYS = 5
BOARD_COUNT = 4
MONK_STACK_COUNT = 3

# The most that an edition may hold, so that sets of cards fit their fields.
MAX_CUSTOMERS = 40
MAX_IN_DECK = 12  # the most churches, and the most council chambers
MAX_FIELDS = 14
MAX_GAINED = 9  # the most goods of one type in a gain
MAX_IN_STACK = 12
MAX_CRAFT_CARDS = 8
MAX_IN_TABLE = 12  # window prestige, chronicle spaces, the steward's prices
