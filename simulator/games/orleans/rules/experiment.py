"""What an experiment imposes on the tested player, as the rules read it. `packing` fills it."""

from simulator.engine.records import Int8, Int16, Int32, Record


class Orders(Record):
    """What an experiment imposes on a player. All zero in an ordinary game."""

    banned_tiles: Int32  # sets of places
    pursued_tiles: Int32
    banned_sites: Int32  # the places banned for the first technology
    banned: Int16  # sets of areas
    forced: Int16


class Purse(Record):
    """What an experiment gives a player, at the start or late."""

    coins: Int16
    points: Int16
    development: Int8
    monks: Int8
    technology: Int8


class Habits(Record):
    """The ways to play that an experiment forces, which `habits` applies.

    Each is 0 unless forced, and else the place of its value among the habit's, counted from 1.
    """

    opening: Int8
    knights_until: Int8
    farmers_from: Int8
    boatmen_from: Int8
    travel_from: Int8


class Terms(Record):
    """An experiment's restrictions. All zero in an ordinary game."""

    orders: Orders  # for the tested player
    reserved_tiles: Int32  # sets of places
    granted_tiles: Int32
    granted_sites: Int32  # the places that start with a technology
    gift: Purse
    late_gift: Purse
    habits: Habits
    has_habit: bool  # whether a habit is forced, or a late gift is granted
