"""What Village's values are called when they are typed or told."""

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
)
