"""What My Village's values are called when they are typed or told."""

from simulator.declaration.board_game import Section
from simulator.text.phrases import Words

WORDS = Words(
    either=("banner", "banners"),
    nouns={
        "horse": ("horse", "horses"),
        "beer": ("beer", "beers"),
        "plow": ("plow", "plows", "plough", "ploughs"),
        "scroll": ("scroll", "scrolls"),
        "wagon": ("wagon", "wagons", "waggon", "waggons"),
        "any": (
            "any good",
            "any goods",
            "good",
            "goods",
            "of any good",
            "good of any type",
            "?",
            "wild",
            "wild good",
            "wild goods",
        ),
        "coins": ("coin", "coins"),
        "story": ("story point", "story points"),
        "time": ("time", "time", "hourglass", "hourglasses"),
    },
    sized=("craft.*.banners",),
    headings={
        "banners": "Banner",
        "time": "Time to buy",
        "use_time": "Time to use",
        "coins": "Coins to buy",
        "gain": "Gained on buying",
        "uses": "Rat spaces",
        "good": "Makes",
        "onward": "Gray banner",
    },
)

SECTIONS = (
    Section("Village board {} (any order)", "board.*", sheet="Boards", row="Board"),
    Section("Any village board", "school"),
    Section("Any village board", "", "life_track window_prestige"),
    Section("Main board, {} players", "players.*", "rat_distance deaths_to_end"),
    Section("Main board", "", "chronicle_story"),
    Section("Steward's office", "steward", "banner time coins"),
    Section("{} church", "church.*", sheet="Churches", row="Church"),
    Section("{} council", "council.*", "ability", sheet="Councils", row="Council"),
    Section("Meeting place", "meeting_place"),
    Section("Field", "field"),
    Section(
        "Craft building: {}",
        "craft.*",
        "banners time goods coins_per_good coins use_time spaces",
        sheet="Craft buildings",
        row="Building",
    ),
    Section("Craft card", "craft.*.banners.*", sheet="Craft cards", row="Craft card"),
    Section("{} monk {} (any order)", "monk.*.*", sheet="Monks", row="Monk"),
    Section("Travel stack {}", "travel.*", sheet="Travel stacks", row="Travel stack"),
    Section(
        "Travel card {}{} (any order)", "travel.*.cards.*", sheet="Travel cards", row="Travel card"
    ),
    Section("Any customer", "customers"),
    Section("Customer {} (any order)", "customers.cards.*", sheet="Customers", row="Customer"),
    Section("Starting player hand", "hand"),
    Section("Rulebook", "", "start_coins day_laborer_prestige plague_die_time"),
    Section("Rulebook, {} players", "players.*", "white_dice black_dice turns_each"),
    Section("Ruling", "rulings"),
    Section("House rule, {} players", "players.*", "extra_coins extra_story extra_prestige"),
    Section("House rule, board {}", "board.*", "extra_coins extra_story extra_prestige"),
)
# These values set the price of what the balance report compares, or the pace of every game.
MATTER_MOST = (
    *("board.*.banner", "life_track", "players.*.rat_distance"),
    *("church.*.banner", "church.*.time", "church.*.prestige"),
    *("council.*.banner", "council.*.time", "council.*.use_time", "council.*.prestige"),
    *("craft.*.banners", "craft.*.time", "craft.*.use_time", "field.banner", "field.use_time"),
)
