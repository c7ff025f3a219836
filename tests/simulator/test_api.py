import re

import simulator


def test_the_example_in_the_docs_runs(checkout, monkeypatch, tmp_path, rows):
    page = (checkout / "docs" / "runs.md").read_text("utf-8")
    example = re.findall(r"```python\n(.*?)```", page, re.DOTALL)[-1]
    monkeypatch.chdir(tmp_path)
    exec(example, {})
    assert rows(tmp_path / "duel")["bot"].value_counts().to_dict() == {
        "heuristic": 100,
        "learned": 100,
    }
    assert all(name in example for name in set(simulator.__all__) - {"State", "env"})  # other pages


def test_the_docs_name_every_column(checkout, make_run):
    page = (checkout / "docs" / "runs.md").read_text("utf-8")
    names = [re.sub("^score_(?!church)", "_", column) for column in make_run().columns]
    assert [name for name in names if f"`{name}`" not in page] == []
