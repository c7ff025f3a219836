import pytest

from simulator.runs.run_folder import Run

PLAN = "simulate --bots random --games 50 --seed 7"


@pytest.fixture(scope="module")
def shards(cli, tmp_path_factory):
    folder = tmp_path_factory.mktemp("shards")
    for number in (1, 2, 3):
        cli(f"{PLAN} --shard {number}/3 --out", folder / str(number))
    return sorted(folder.iterdir())


def test_merged_shards_equal_one_run(cli, shards, make_run, rows, tmp_path):
    cli("merge --out", tmp_path, *reversed(shards))
    assert rows(tmp_path).equals(rows(make_run(games=50, seed=7).path))
    assert Run.open(tmp_path).command.endswith(f"--out {tmp_path.name}")
    assert "--overwrite" in cli.refused("merge --out", tmp_path, *shards)
    cli("merge --overwrite --out", tmp_path, *shards)
    assert Run.open(tmp_path).games_played == 50


@pytest.mark.parametrize(
    ("left_out", "gap"), [(0, "games 0 to 15"), (1, "games 16 to 32"), (2, "games 33 to 49")]
)
def test_a_gap_is_named_and_can_be_filled(cli, shards, make_run, rows, left_out, gap, tmp_path):
    some, out = [shard for shard in shards if shard != shards[left_out]], tmp_path / "out"
    message = cli.refused("merge --out", out, *some)
    assert gap in message and f"shard {left_out + 1}/3" in message
    assert not out.exists()
    assert gap in cli("merge --allow-gaps --out", out, *some).stderr
    cli("simulate --resume --out", out)
    assert rows(out).equals(rows(make_run(games=50, seed=7).path))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--shard 3/3", "overlap in games 33 to 49"),
        ("--shard 1/5", "overlap in games 0 to 9"),
        ("--seed 8", "seed: 7, not 8"),
        ("--games 51", "games: 50, not 51"),
        ("--set church.cloister.prestige=41", "church.cloister.prestige"),
    ],
)
def test_overlaps_and_mismatches_are_refused(cli, shards, options, cause, tmp_path):
    cli(f"{PLAN} {options} --out", tmp_path / "odd")
    assert cause in cli.refused("merge --out", tmp_path / "out", *shards, tmp_path / "odd")
    assert not (tmp_path / "out").exists()


def test_a_shard_is_never_merged_over(cli, shards):
    assert "holds the shard" in cli.refused("merge --overwrite --out", shards[0], *shards)


def test_a_shard_resumes_from_its_folder_but_cannot_grow(cli, shards):
    assert "nothing left" in cli("simulate --resume --out", shards[1]).stderr
    assert "Merge the shards" in cli.refused("simulate --resume --games 99 --out", shards[1])
