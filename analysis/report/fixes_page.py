"""The files of `rebalance`: its page, and each fix's edition and chart."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from analysis.report import fixes
from analysis.report.commands import published_commands
from analysis.report.exhibit import Exhibit
from analysis.report.finding import Finding
from analysis.report.house_rules import rule_sentences
from analysis.report.illustrations import illustrate, inline
from analysis.report.names import FIXES_TABLE, FRONT
from analysis.report.pages import Block, Bullets, Files, Paragraph, Part, page_on
from analysis.studies.rebalancing.proof import Finalist, offered
from analysis.tables import csv_file
from simulator.editions.worksheets.writing import WRITERS


def files_of(finalists: Sequence[Finalist], commands: Mapping[Path, str]) -> Files:
    no_fix, *others = offered(finalists)
    files = {FIXES_TABLE: csv_file(fixes.gaps_table(finalists))}
    found: dict[str, list[Finding]] = {}
    for finding in fixes.fix_findings(finalists):
        found.setdefault(finding.name, []).append(finding)
    answer, *figures = fixes.conclusion(finalists)
    fairness = f"{fixes.fairness_text(no_fix.margin)} All the players are programs."
    overview: list[Block] = [fixes.overview(finalists), Paragraph(fairness, style="basis")]
    overview += [] if others else [inline(Exhibit(found["fixes"]).chart)]
    blocks: list[Block] = [Paragraph(" ".join(figures), answer, style="answer"), Part("", overview)]
    for fix in others:
        exhibit, rule = Exhibit(found[fix.name]), rule_sentences(no_fix.edition, fix.fix.steps)
        head = "".join(
            f"# {line}\n" for line in [f"House rule (verdict: {fix.verdict}):", *rule, ""]
        )
        files[f"{fix.name}.toml"] = head.encode() + WRITERS[".toml"](fix.edition)
        use = f"{exhibit.lead.detail} To study it, give any command --edition {fix.name}.toml."
        own = [
            Bullets([Paragraph(lead=sentence) for sentence in rule]),
            illustrate(files, fix.name, exhibit.numbers, exhibit.chart),
            Paragraph(use.strip()),
            *_counts(found[fix.name], found[f"{fix.name}-moved"]),
        ]
        blocks.append(Part(f"{fix.name}: {fix.verdict}", own))
    page = page_on([no_fix.edition], "house rules", blocks, published_commands(commands))
    return files | {FRONT[0]: page.file(FRONT[0])}


def _counts(gaps: Sequence[Finding], side_effects: Sequence[Finding]) -> Iterator[Block]:
    for own, moved in zip(gaps, side_effects, strict=True):
        notes = Paragraph(" ".join(moved.notes), style="basis")
        blocks: list[Block] = [own.shown, Paragraph(" ".join(own.notes))]
        blocks.append(Paragraph(moved.detail, f"{moved.title}."))
        blocks.append(Part("What else moved", [moved.shown, notes], "fold"))
        yield Part(f"With {own.provenance.scope}", blocks, "section")
