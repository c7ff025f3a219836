"""The things of the game, in the order that the engine numbers them."""

NONE = -1

TRADES = ("farmer", "boatman", "craftsman", "trader", "knight", "scholar", "monk")
FARMER, BOATMAN, CRAFTSMAN, TRADER, KNIGHT, SCHOLAR, MONK, ANY = range(8)  # what a space asks for
FOLLOWERS = (*TRADES, *(f"own_{trade}" for trade in TRADES[:KNIGHT]))
FIRST_OWN, NO_FOLLOWER, TECHNOLOGY = 7, 11, 12  # a space holds a follower or one of the last two

GOODS = ("grain", "cheese", "wine", "wool", "brocade")
NO_GOOD = 5
EVENTS = ("pilgrimage", "income", "harvest", "taxes", "trading_day", "plague")
PILGRIMAGE, INCOME, HARVEST, TAXES, TRADING_DAY, PLAGUE = range(6)
WAYS = ("road", "water")
ROAD, WATER = range(2)

BOARD = (
    *("farm_house", "village", "university", "castle", "monastery"),
    *("ship", "wagon", "guildhall", "scriptorium", "town_hall"),
)
TILES = (
    *("hayrick", "cheese_factory", "winery", "wool_manufacturer", "tailor_shop"),
    *("brewery", "windmill", "library", "hospital", "sacristy"),
    *("herb_garden", "bathhouse", "shipping_line", "pharmacy", "cellar"),
    *("office", "laboratory", "horse_wagon", "school", "gunpowder_tower"),
)
PLACES = (*BOARD, *TILES)
FARM_HOUSE, VILLAGE, UNIVERSITY, CASTLE, MONASTERY = range(5)
SHIP, WAGON, GUILDHALL, SCRIPTORIUM, TOWN_HALL = range(5, 10)
HAYRICK, CHEESE_FACTORY, WINERY, WOOL_MANUFACTURER, TAILOR_SHOP = range(10, 15)
BREWERY, WINDMILL, LIBRARY, HOSPITAL, SACRISTY = range(15, 20)
HERB_GARDEN, BATHHOUSE, SHIPPING_LINE, PHARMACY, CELLAR = range(20, 25)
OFFICE, LABORATORY, HORSE_WAGON, SCHOOL, TOWER = range(25, 30)
FIRST_TILE = HAYRICK
BOARD_PLACES = (1 << FIRST_TILE) - 1
TILE_PLACES = (1 << len(PLACES)) - 1 - BOARD_PLACES
HALLS = 1 << TOWN_HALL | 1 << TOWER  # where followers wait to be sent to the deeds
VEHICLES = 1 << SHIP | 1 << WAGON | 1 << HORSE_WAGON

# What an experiment can force or ban. The recruits come first, in the order of their trades.
AREAS = (
    *("farmers", "boatmen", "craftsmen", "traders", "knights", "scholars", "monks"),
    *("stations", "travel", "deeds"),
)
STATIONS, TRAVEL, DEEDS, NO_AREA = range(7, 11)
# The places of the printed board where the first technology can go.
TECHNOLOGY_SITES = ("village", "university", "castle", "ship", "wagon", "guildhall")

# Compiled code cannot take the length of a tuple of names for free.
TRADE_COUNT, GOOD_TYPES, EVENT_TYPES, PLACE_COUNT = 7, 5, 6, 30

# The most that an edition may hold, so that sets and crowds fit their fields.
MAX_SPACES = 3  # of a place
MAX_FOLLOWERS = 120  # the most neutral followers, of all trades together
MAX_STEPS = 12  # of a follower track
MAX_DEVELOPMENT = MAX_TOWNS = MAX_ROUTES = 60
MAX_DEEDS = 8
MAX_GOODS_ON_ROUTE = MAX_BATHERS = 2
