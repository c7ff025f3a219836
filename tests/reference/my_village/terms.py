"""The game's fixed vocabulary."""

PROFESSIONS = ("abbot", "councilman", "traveller", "craftsman", "merchant")
AREAS = ("travel", "crafts", "customers", "church", "fields")  # spaces of the area council
GOODS = ("horse", "beer", "plow", "scroll", "wagon")
BANNER_VALUES = tuple(range(2, 13))
TILE_VALUES = (2, 12)

ACCEPT = ("accept",)
DECLINE = ("decline",)
END = ("end",)


def banner_values(banner):
    """The dice sums that activate a printed banner, as a sorted tuple."""
    return BANNER_VALUES if banner == "any" else tuple(sorted(banner))
