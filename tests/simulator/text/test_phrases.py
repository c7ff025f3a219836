import pytest

from simulator.editions.edition import built_in_edition, first_released
from simulator.editions.values import parse_typed
from simulator.errors import InputError
from simulator.games import find_game

GAME = find_game()
NUMBER, BANNER, LIST = "life_track", "school.banner", "chronicle_story"
BANNERS, GOODS, YES_NO = (
    "craft.smithy.banners",
    "travel.a.cards.1.onward",
    "travel.a.cards.1.chapel",
)

SPELLINGS = [
    (NUMBER, 3, ["3", " 3 ", "3.0", "3,0", "3,00", "+3", "03", "'3", "\u200b3\xa0"]),
    (NUMBER, -5, ["-5", "−5", "–5", "-5,0"]),
    (BANNER, [6, 8], ["6/8", "6 or 8", "6 OR 8", "6 / 8", "6,8", "6, 8", "6;8", "6 8", "6 and 8"]),
    (BANNER, [7], ["7", "7.0", "7,0"]),
    (BANNER, [4, 10], ["4,10", "4/10"]),
    (BANNER, [2, 7, 12], ["2/7/12", "2, 7 or 12"]),
    (BANNER, "any", ["any", "Any", "?"]),
    (LIST, [2, 0], ["2,0", "2, 0", "2/0", "2 0", "2.0, 0.0"]),
    (LIST, [], ["none"]),
    (BANNERS, [[5], [5], [8], [8]], ["5, 5, 8, 8", "5/5/8/8", "5 5 8 8"]),
    (BANNERS, [[5, 6], "any"], ["5 or 6, any", "5/6; ?"]),
    (GOODS, {"horse": 2, "beer": 1}, ["2 horses + 1 beer", "2 Horses, beer", "2 horse 1 beer"]),
    (GOODS, {"horse": 2}, ["horse + horse", "2x horse", "horse x2", "2horses", "2,0 horses"]),
    (GOODS, {"plow": 1, "coins": 1, "time": 3}, ["a plough and 1 coin & 3 hourglasses"]),
    (GOODS, {"any": 1}, ["any", "1 any", "1 any good", "1 good of any type"]),
    (GOODS, {}, ["none", "-", "0", "Nothing", "0 beer"]),
    (YES_NO, True, ["yes", "TRUE", "x", "1"]),
    (YES_NO, False, ["No", "false", "0"]),
    ("monk.quill.1.action", "school_twice", ["school_twice", "School twice"]),
]


@pytest.mark.parametrize(
    ("key", "value", "text"), [(key, value, text) for key, value, all in SPELLINGS for text in all]
)
def test_values_as_people_type_them(key, value, text):
    assert parse_typed(GAME, key, text) == value


@pytest.mark.parametrize(
    ("key", "text"),
    [
        *((NUMBER, text) for text in ("3.5", "3,5", "1,000", "three", "3 or 4")),
        *((BANNER, text) for text in ("6-8", "6.8", "6 to 8")),  # a range, or a lost digit
        *((BANNERS, text) for text in ("5/8", "5 or 8")),
        *((GOODS, text) for text in ("2", "2 cows", "1 wagon or 2 coins", "1.5 beer", "-1 beer")),
        (YES_NO, "maybe"),
    ],
)
def test_what_is_unclear_is_refused(key, text):
    with pytest.raises(InputError, match=key):
        parse_typed(GAME, key, text)


@pytest.mark.parametrize("key", [BANNER, LIST])
@pytest.mark.parametrize(
    "text",
    ["08-Jun", "Jun-08", "6. Aug", "6/8/2026", "02/01/26", "08.06.2026", "2026-06-08", "46181"],
)
def test_a_date_is_called_a_date(key, text):
    with pytest.raises(InputError, match="made a date of it"):
        parse_typed(GAME, key, text)


def test_every_value_is_read_back_as_it_is_said():
    edition = built_in_edition(GAME)
    assert {
        key: parse_typed(GAME, key, edition.format(key)) for key in edition.flat
    } == edition.flat
    assert edition.format("church.travel.banner") == "6 or 8"
    assert first_released(edition.game).format("customers.cards.14.goods") == "1 horse + 1 beer"
