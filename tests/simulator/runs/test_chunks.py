from simulator.runs.chunks import FOLDER, Chunk, write_chunk


def test_a_chunk_is_sound_only_with_every_bit_as_it_was_written(tmp_path):
    (tmp_path / FOLDER).mkdir()
    chunk = Chunk.named(write_chunk(tmp_path, range(3, 9), b"rows").path)
    assert chunk.ids == range(3, 9) and chunk.is_sound()
    chunk.path.write_bytes(b"rowr")
    assert not chunk.is_sound()
    chunk.path.unlink()
    assert not chunk.is_sound()
