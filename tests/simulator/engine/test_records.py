from enum import IntEnum
from typing import Annotated

import pytest

from simulator.engine.records import (
    Array,
    Int8,
    Int16,
    Record,
    blank,
    specialised,
    zeros,
)


class Mood(IntEnum):
    CALM = 0
    CROSS = 1


class Cow(Record):
    age: Int8
    mood: Mood


class PrizeCow(Cow):
    prizes: Int16


class Farm(Record):
    favourite: Cow
    herd: Annotated[Array[Cow], 3]
    yields: Annotated[Array[Int8], 2]


def test_views_share_their_array_s_memory_and_assignment_copies():
    farms = zeros(Farm, 2)
    farms[0].herd[2].mood = Mood.CROSS
    farms[1] = farms[0]
    farms[0].herd[2].age = 4
    assert farms.raw["herd"][:, 2].tolist() == [(4, 1), (0, 1)]


def test_arithmetic_on_a_field_is_not_narrow():
    cow = blank(Cow)
    cow.age = 100
    assert cow.age * cow.age == 10_000


@pytest.mark.parametrize("number", [128, -129])
def test_a_number_that_would_wrap_is_refused(number):
    farm = blank(Farm)
    with pytest.raises(OverflowError):
        farm.favourite.age = number
    with pytest.raises(OverflowError):
        farm.yields[0] = number


def test_a_specialised_record_keeps_its_order_and_is_made_once():
    kind = specialised(Farm, favourite=PrizeCow)
    farm = blank(kind)
    assert kind is specialised(Farm, favourite=PrizeCow)
    assert farm.raw.dtype.names == ("favourite", "herd", "yields")
    assert (type(farm.favourite), type(farm.herd[0]), type(farm.yields[0])) == (PrizeCow, Cow, int)
