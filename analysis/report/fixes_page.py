"""The files of `rebalance`: its page, and each fix's edition and chart."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from analysis.charts.figure import draw, render
from analysis.report import fixes
from analysis.report.commands import published_commands
from analysis.report.exhibit import Exhibit
from analysis.report.house_rules import ENDINGS, PAGE, TABLE, rule_sentences
from analysis.report.lone_page import lone_page, picture
from analysis.report.pictures import companions
from analysis.studies.rebalancing.proof import Finalist, offered
from analysis.tables import csv_file
from simulator.editions.worksheets.writing import WRITERS


def fix_files(finalists: Sequence[Finalist], commands: Mapping[Path, str]) -> dict[str, bytes]:
    nothing, *others = offered(finalists)
    findings = list(fixes.fix_findings(finalists))
    files, parts = {TABLE: csv_file(fixes.gaps_table(finalists))}, []

    def named(name: str) -> Exhibit:
        return Exhibit([each for each in findings if each.name == name])

    for fix in others:
        exhibit, rule = named(fix.name), rule_sentences(nothing.edition, fix.fix.steps)
        head = [f"House rule (verdict: {fix.verdict}):", *rule, ""]
        edition = "".join(f"# {line}\n" for line in head).encode() + WRITERS[".toml"](fix.edition)
        figure = draw(chart := exhibit.chart)
        pictures = [render(figure, kind) for kind in ("png", "svg")]
        contents = [edition, *pictures, *companions(chart, exhibit.numbers)]
        files |= {fix.name + end: each for end, each in zip(ENDINGS, contents, strict=True)}
        tables = zip(exhibit.findings, named(f"{fix.name}-moved").findings, strict=True)
        parts.append((fix, rule, picture(figure, chart.alt_text), list(tables)))
    gaps = named("fixes").chart
    files[PAGE] = lone_page(
        "fixes",
        nothing.edition,
        "house rules",
        commands=published_commands(commands),
        conclusion=fixes.conclusion(finalists),
        overview=fixes.overview(finalists),
        fairness=fixes.fairness_text(nothing.margin),
        gaps=None if others else picture(draw(gaps), gaps.alt_text),
        parts=parts,
    )
    return files
