"""What Village's values are called when they are typed or told."""

from simulator.declaration.board_game import Section
from simulator.games.village.rules.names import CUBES
from simulator.text.phrases import Words

WORDS = Words(
    either=(),
    nouns={
        **{cube: (f"{cube} cube", f"{cube} cubes") for cube in CUBES},
        "scroll": ("scroll", "scrolls"),
        "horse": ("horse", "horses"),
        "plow": ("plow", "plows", "plough", "ploughs"),
        "ox": ("ox", "oxen"),
        "wagon": ("wagon", "wagons", "waggon", "waggons"),
        "grain": ("grain", "grain", "grains", "bag of grain", "bags of grain"),
        "coins": ("coin", "coins"),
        "time": ("time", "time"),
    },
    sized=("travel.prestige",),
    headings={"train_time": "Time to train", "produce_time": "Time to produce"},
)

SECTIONS = (
    Section("Farmyard", "", "life_track grain_limit"),
    Section("Setup card, {} players", "players.*.bag", sheet="Green bag", row="Bag for players"),
    Section(
        "Setup card, {} players",
        "players.*.spaces",
        sheet="Action spaces",
        row="Spaces for players",
    ),
    Section(
        "Chronicle, {} players",
        "players.*.chronicle",
        sheet="Chronicle",
        row="Chronicle for players",
    ),
    Section("Board, {} players", "players.*", "graves stalls"),
    Section("Board", "", "chronicle_prestige well_cubes"),
    Section("Grain harvest", "harvest"),
    Section("Crafts: {}", "craft.*", sheet="Workshops", row="Workshop"),
    Section("Crafts: mill", "mill"),
    Section("Market", "market"),
    Section("Travel map", "travel"),
    Section(
        "City {} (A north of the village, B top left, C top right, D centre, E right, F south)",
        "travel.city.*",
        sheet="Cities",
        row="City",
    ),
    Section("Path {}", "travel.path.*", sheet="Paths", row="Path"),
    Section("Council chamber", "council"),
    Section("Council chamber, stage {}", "council.stage.*", sheet="Council stages", row="Stage"),
    Section("Council chamber, privileges", "council.privilege"),
    Section("Church", "church"),
    Section(
        "Church, window {} from the right",
        "church.window.*",
        sheet="Church windows",
        row="Window from the right",
    ),
    Section("Mass overview card", "mass"),
    Section("Customer {} (any order)", "customers.cards.*", sheet="Customers", row="Customer"),
    Section("Supply", "supply"),
    Section("Rulebook", "", "generations start_coins plague_time coin_prestige"),
    Section("House rules, {} players", "players.*", "extra_coins extra_prestige"),
    Section("Rulings", "rulings"),
)
# The doubtful values, and those that set the length of every game.
MATTER_MOST = (
    *("church.window.4.grain", "travel.path.d_f", "life_track", "council.stage.*.time"),
    *("players.*.chronicle", "players.*.graves", "craft.office.price", "craft.smithy.price"),
)
