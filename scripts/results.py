"""Remakes results/ from fixed seeds. Runs are kept in a work folder, so it can be resumed."""

import argparse
import os
from pathlib import Path

from scripts.study import advice, article
from scripts.study.board_game import Article
from scripts.study.workspace import Workspace
from simulator.games import PACKAGES

RESULTS = Path(__file__).parents[1] / "results"
PARTS = [*PACKAGES, "advice", "article"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)}; by default all")
    parser.add_argument("--work", type=Path, default=Path("results-work"), help="for the runs")
    parser.add_argument("--out", type=Path, help="in place of results/")
    parser.add_argument("--quick", action="store_true", help="every step, with very few games")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"unknown part: {', '.join(sorted(unknown))}")
    if options.quick and not options.out:
        parser.error("--quick needs --out, so that it leaves the published study alone")

    out = (options.out or RESULTS).resolve()
    work = options.work / "quick" if options.quick else options.work
    work.mkdir(parents=True, exist_ok=True)
    os.chdir(work)
    for name in options.parts or PARTS:
        workspace = Workspace(out / name, options.quick)
        if name in PACKAGES:
            Article(name, workspace).write()
        elif name == "advice":
            advice.study(workspace)
        else:
            article.write(out)


if __name__ == "__main__":
    main()
