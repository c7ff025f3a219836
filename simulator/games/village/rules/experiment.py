"""What an experiment imposes on the tested player, as the rules read it. `packing` fills it."""

from simulator.engine.records import Int8, Int16, Record


class Purse(Record):
    """What an experiment gives a player, at the start or late."""

    coins: Int16
    prestige: Int16
    cubes: Int8
    goods: Int8
    lost_time: Int8


class Habits(Record):
    """The ways to play that an experiment forces, which `habits` applies.

    Each is 0 unless forced, and else the place of its value among the habit's, counted from 1.
    """

    opening: Int8
    first_death: Int8
    ending: Int8
    family_until: Int8
    chronicle_until: Int8
    sell_at: Int8
    end_behind: Int8


class Terms(Record):
    """An experiment's restrictions. All zero in an ordinary game."""

    banned: Int16  # set of areas
    forced: Int16
    gift: Purse
    late_gift: Purse
    habits: Habits
    has_habit: bool  # whether a habit is forced, or a late gift is granted
