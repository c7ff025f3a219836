"""What My Village's values are called when they are typed or told."""

from simulator.text.phrases import Words

WORDS = Words(
    either=("banner", "banners"),
    nouns={
        "horse": ("horse", "horses"),
        "beer": ("beer", "beers"),
        "plow": ("plow", "plows", "plough", "ploughs"),
        "scroll": ("scroll", "scrolls"),
        "wagon": ("wagon", "wagons", "waggon", "waggons"),
        "any": ("any good", "any goods", "good", "goods", "of any good", "good of any type", "?"),
        "coins": ("coin", "coins"),
        "time": ("time", "time", "hourglass", "hourglasses"),
    },
    sized=("craft.*.banners",),
)
