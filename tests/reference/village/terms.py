"""The game's fixed vocabulary."""

COLOURS = ("brown", "pink", "orange", "green")
CUBES = (*COLOURS, "plague")
GOODS = ("scroll", "horse", "plow", "ox", "wagon")
SPACES = ("harvest", "family", "crafts", "market", "travel", "council", "church")
CHAPTERS = ("farmyard", "crafts", "travel", "council", "church")  # of the chronicle
WORKSHOP = {
    "scroll": "office",
    "horse": "stables",
    "plow": "smithy",
    "ox": "stables",
    "wagon": "wainwright",
}
AMPLE_GOODS = 127  # of each, where the supply is not limited to the printed counts
TOP_STAGE = 4
TOP_WINDOW = 4

FARMYARD = ("farmyard", 0)
BAG = ("bag", 0)

PASS = ("pass",)


def optional(moves):
    """Offers the moves and a pass. With no moves, passes without asking."""
    if not moves:
        return PASS
    return (yield {*moves, PASS})
