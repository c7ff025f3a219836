import os
from contextlib import nullcontext
from pathlib import Path

import pytest

from simulator.files.saving import PAUSES, write_together, write_whole, writing


def test_no_file_is_replaced_unless_all_are_written(tmp_path):
    (first := tmp_path / "first").write_text("old")
    with pytest.raises(OSError, match=r"Cannot write .*second"):
        write_together({first: b"new", first / "second": b"new"})
    assert first.read_text() == "old" and list(tmp_path.iterdir()) == [first]


def test_an_interrupted_file_leaves_nothing(tmp_path):
    with pytest.raises(KeyboardInterrupt), writing(tmp_path / "file") as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert not any(tmp_path.iterdir())


def test_a_file_is_synced_before_it_gets_its_name_and_its_folder_after(tmp_path, monkeypatch):
    path, seen = tmp_path / "file", []
    monkeypatch.setattr(os, "fsync", lambda _: seen.append(path.exists()))
    write_whole(path, b"new")
    assert seen == [False, True]


def test_a_link_is_replaced_and_a_private_file_stays_private(tmp_path):
    (theirs := tmp_path / "theirs").write_text("old")
    theirs.chmod(0o600)
    (link := tmp_path / "link").symlink_to(theirs)
    write_whole(link, b"new")
    assert (theirs.read_text(), link.read_text()) == ("old", "new")
    assert link.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("refusals", [2, 100])
def test_a_file_that_another_program_holds_is_tried_again(tmp_path, monkeypatch, refusals):
    tries, replace = [], Path.replace

    def held(draft, path):
        tries.append(path)
        if len(tries) <= refusals:
            raise PermissionError(13, "Access is denied")
        replace(draft, path)

    (path := tmp_path / "file").write_text("old")
    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    with pytest.raises(OSError, match="denied") if refusals > len(PAUSES) else nullcontext():
        write_whole(path, b"new")
    assert path.read_text() == ("old" if refusals > len(PAUSES) else "new")
    assert list(tmp_path.iterdir()) == [path]
