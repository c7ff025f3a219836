"""What an experiment imposes on the tested player, as the rules read it. `packing` fills it."""

from simulator.engine.records import Int8, Int16, Record


class Purse(Record):
    """What an experiment gives a player, at the start or late."""

    coins: Int16
    story: Int16
    prestige: Int16
    goods: Int8
    lost_time: Int8


class Choices(Record):
    """Sets of churches and of council chambers."""

    churches: Int16
    councils: Int16


class Habits(Record):
    """The ways to play that an experiment forces, which `habits` applies.

    Each is 0 unless forced, and else the place of its value among the habit's, counted from 1.
    """

    opening: Int8
    church_round: Int8
    council_round: Int8
    first_death: Int8
    ending: Int8
    bank_within: Int8
    bank_at: Int8
    black_die_saves: Int8
    bury_either: Int8
    end_tree: Int8


class Terms(Record):
    """An experiment's restrictions. All zero in an ordinary game."""

    banned: Choices  # for the tested player
    reserved: Choices  # banned for the others
    pursued: Choices
    granted: Choices
    gift: Purse
    late_gift: Purse
    habits: Habits
    banned_areas: Int8  # sets
    forced_areas: Int8
    has_habit: bool  # whether a habit or an area is forced, or a late gift is granted
