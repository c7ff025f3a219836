import json
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from simulator.editions.edition import Edition, built_in_edition
from simulator.editions.loading import load_edition
from simulator.editions.values import EditionError
from simulator.errors import InputError
from simulator.files.reading import MAX_FILE_BYTES
from simulator.games import find_game

GAME = find_game()
BUILT_IN = built_in_edition(GAME)


def with_settings(*settings):
    return load_edition(GAME, settings=settings)


def changes(edition):
    return {key: edition.flat.get(key) for key in edition.differences(BUILT_IN)}


@pytest.fixture
def read(tmp_path):
    def load(text, encoding="utf-8", settings=()):
        (tmp_path / "mine.toml").write_bytes(text.encode(encoding))
        return load_edition(GAME, tmp_path / "mine.toml", settings)

    return load


def test_tables_merge_by_key(read):
    edition = read("[church.cloister]\nprestige = 5\n[customers.cards.3]\nprestige = 9")
    assert changes(edition) == {"church.cloister.prestige": 5, "customers.cards.3.prestige": 9}


def test_a_table_spelled_in_two_ways_keeps_both_parts(read):
    edition = read("[Field]\ntime = 5\n[field]\nprestige = 9")
    assert changes(edition) == {"field.time": 5, "field.prestige": 9}


@pytest.mark.parametrize(
    ("key", "typed", "meant"),
    [
        ("place.hayrick.followers", "2 scholars + 1 any", ["scholar", "scholar", "any"]),
        ("place.hayrick.category", "II", 2),
        ("track.trader.categories", "I, I, II, II, II", [1, 1, 2, 2, 2]),
    ],
)
def test_orleans_values_as_they_are_printed(key, typed, meant):
    assert load_edition(find_game("orleans"), settings=[f"{key}={typed}"])[key] == meant


@pytest.mark.parametrize(
    ("game", "key"), [("orleans", "track.knight.draws"), ("village", "travel.prestige")]
)
def test_a_track_is_not_shortened_by_a_slip(game, key):
    with pytest.raises(InputError, match="are needed, not 2"):
        load_edition(find_game(game), settings=[f"{key}=5, 6"])


def test_lists_goods_and_onward_are_replaced_whole(read):
    edition = read(
        "chronicle_story = [3]\n"
        "travel.a.goods = { beer = 2 }\n"
        "travel.a.cards.3.onward = { time = 2 }\n"
        "travel.e.cards = [{ prestige = 1 }]"
    )
    assert edition["chronicle_story"] == [3]
    assert edition["travel.a.goods"] == {"beer": 2}
    assert edition["travel.a.cards.3.onward"] == {"time": 2}
    assert edition["travel.e.cards"] == [{"prestige": 1, "onward": {}, "chapel": False}]


def test_settings_come_after_the_file_and_in_order(read):
    edition = read("life_track = 8\nhand.prestige = 2", settings=["life_track=9", "life_track=11"])
    assert changes(edition) == {"life_track": 11, "hand.prestige": 2}
    assert built_in_edition(GAME)["life_track"] == 10


@pytest.mark.parametrize(
    ("setting", "expected"),
    [
        ("start_coins.4=7", {"start_coins": [1, 2, 3, 7]}),
        ("players.2.extra_coins.2=1", {"players.2.extra_coins": [0, 1]}),
        (" Church.Cloister.Time = 2.0 ", {"church.cloister.time": 2}),
        ("church.cloister={time=2}", {"church.cloister.time": 2}),
        ("school.banner=[12, 2, 7]", {"school.banner": [2, 7, 12]}),
        ("school.banner=7", {"school.banner": [7]}),
        ("school.banner=6/8", {"school.banner": [6, 8]}),
        ("school.banner=any", {"school.banner": "any"}),
        ('school.banner="any"', {"school.banner": "any"}),
        ("chronicle_story=3", {"chronicle_story": [3]}),
        ("chronicle_story=[]", {"chronicle_story": []}),
        ("craft.smithy.banners.1=4 or 10", {"craft.smithy.banners": [[4, 10], [5], [8], [8]]}),
        ("travel.a.goods.beer=1", {"travel.a.goods": {"wagon": 1, "beer": 1}}),
        ("travel.a.goods={}", {"travel.a.goods": {}}),
        ("travel.a.goods=2 beers", {"travel.a.goods": {"beer": 2}}),
        ("monk.quill.1.action=Steward", {"monk.quill.1.action": "steward"}),
        ("rulings.death_per_crossing=false", {"rulings.death_per_crossing": False}),
        ("travel.e.cards.*.prestige=9", {f"travel.e.cards.{n}.prestige": 9 for n in (1, 3)}),
    ],
)
def test_a_setting_changes_just_what_it_names(setting, expected):
    assert changes(with_settings(setting)) == expected


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("church.closter.prestige=5", "Did you mean 'church.cloister.prestige'?"),
        ("cloister.prestige=5", "Did you mean 'church.cloister.prestige'?"),
        ("church.cloister.cost=5", "church.cloister has: banner, time, goods, coins_per_good"),
        ("start_coins.0=5", "start_coins has items 1 to 4"),
        ("start_coins.5=5", "start_coins has items 1 to 4"),
        ("life_track.1=5", "life_track has no parts"),
        ("life_track", "KEY=VALUE"),
        ("travel.a.goods=''", "is empty"),
        ("travel.a.goods=+", "is empty"),
        ("craft.smithy.banners=5, 6", "four are needed"),
        ("life_track=9\nfield.time=1", "should be a whole number"),
        ("life_track=0", "life_track = 0: should be greater"),
        ("life_track=2.5", "life_track = 2.5: should be a whole number"),
        ("life_track=true", "should be a whole number"),
        ("life_track=nan", "should be a whole number"),
        ("life_track=[3]", "life_track = [3]"),
        ("school.banner=[1]", "from 2 to 12"),
        ("school.banner=2026-06-08", "date"),
        ("church.cloister=5", "church.cloister holds several values"),
        ("travel.a.goods={gold=1}", "travel.a.goods.gold"),
        ("travel.e.cards=[{prestig=1}]", "Unknown key 'travel.e.cards.1.prestig'"),
        ("players.3.white_dice=1", "a round needs 6 dice"),
    ],
)
def test_a_bad_setting_is_named(setting, message):
    with pytest.raises(InputError) as error:
        with_settings(setting)
    assert message in str(error.value)


def test_every_problem_of_a_file_is_listed_at_once(read):
    with pytest.raises(EditionError) as error:
        read("life_track = 0\n[church.cloister]\ntiem = 1\nprestig = 2\ntime = 'soon'")
    found = {key.removeprefix("church.cloister.") for key, _ in error.value.problems}
    assert found == {"life_track", "tiem", "prestig", "time"}
    assert "mine.toml" in str(error.value)


@given(
    st.sampled_from([*BUILT_IN.flat, "church", "monk.quill", "*", "*.*", "travel.a.goods.x", "."]),
    st.text('0123456789-+.,/[]{}=" anyhorse', min_size=1, max_size=12),
)
def test_any_setting_is_refused_or_gives_an_edition_that_packs(key, value):
    try:
        edition = with_settings(f"{key}={value}")
    except InputError:
        return
    assert GAME.pack(edition.values, 4, ()).players == 4


def test_built_in_evidence():
    assert BUILT_IN.evidence("church.cloister.prestige") == "rulebook"
    assert BUILT_IN.evidence("players.3.white_dice") == "rulebook"
    assert BUILT_IN.evidence("life_track") == "reported"
    assert BUILT_IN.evidence("church.travel.prestige") == "assumed"


def test_a_value_given_is_the_users_even_if_unchanged():
    edition = with_settings("church.travel.prestige=4", "start_coins.4=5", "life_track=10")
    assert edition.user_keys == {"church.travel.prestige", "start_coins", "life_track"}
    assert edition.evidence("life_track") == "user"


def test_a_copy_of_the_built_in_file_vouches_only_for_what_was_changed(tmp_path):
    copy = tmp_path / "copy.toml"
    shutil.copy(GAME.folder / "components.toml", copy)
    copy.write_text(copy.read_text().replace("plague_die_time = 2", "plague_die_time = 3"))
    edition = load_edition(GAME, copy)
    assert edition.user_keys == {"plague_die_time"}
    assert edition.evidence("hand.prestige") == "rulebook"


def test_a_file_may_confirm_a_stand_in_or_call_its_own_value_a_guess(read):
    edition = read(
        "life_track = 9\n[evidence]\nassumed = ['life_track']\nuser = ['board.*.banner']"
    )
    assert edition.evidence("life_track") == "assumed"
    assert edition.user_keys == {f"board.{board}.banner" for board in "abcd"}


def test_an_edition_survives_json():
    edition = with_settings("travel.e.cards=[{prestige=1}]", "field.time=2")
    assert Edition.from_json(GAME, json.loads(json.dumps(edition.to_json()))) == edition


def test_the_stand_ins_of_an_older_release_are_not_credited_to_the_user():
    stored = BUILT_IN.to_json() | {"school": {"banner": [3]}}
    assert Edition.from_json(GAME, stored).evidence("school.banner") == "assumed"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("customers.cards.3.goods = ''", "is empty, and should be .* none"),
        ("life_track = 8\nLife_Track = 9", "life_track is given twice"),
        ("format = 4", "has format 4"),
        ("format = 'new'", "not a version number"),
        ("game = 'orleans'", "is for orleans"),
        ("life_track = ", "not valid TOML"),
        ("evidence = 3", "may hold only lists"),
        ("evidence.user = ['chruch']", "'chruch', which is not a key"),
        pytest.param("#" * (MAX_FILE_BYTES + 1), "larger than 2 MB", id="large"),
    ],
)
def test_a_bad_file_is_refused(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_lone_minus_sign_does_not_pass_for_another_encoding(read, encoding):
    assert read("hand.prestige = '−2'", encoding)["hand.prestige"] == -2


def test_a_missing_file_or_a_folder_is_refused(tmp_path):
    for path in (tmp_path / "absent.toml", tmp_path):
        with pytest.raises(InputError, match="Cannot read"):
            load_edition(GAME, path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(read, encoding, newline):
    text = "# Jürgen’s café … €\nformat = 1\n[Church.Cloister]\nBanner =\xa0'5\xa0or 9'\n"  # noqa: RUF001
    assert changes(read(text.replace("\n", newline), encoding)) == {
        "church.cloister.banner": [5, 9]
    }
