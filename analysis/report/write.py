"""Writes a report's pages and charts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, groupby
from pathlib import Path

from analysis.margin import USUAL_MARGIN, Margin
from analysis.report import playing
from analysis.report.assessment import players_text
from analysis.report.commands import published_commands
from analysis.report.exhibit import Exhibit
from analysis.report.finding import HOW_TO_PLAY, Finding, by_scope
from analysis.report.folders import Folders
from analysis.report.footer import games_text
from analysis.report.front import front_blocks, questions_of
from analysis.report.illustrations import illustrate
from analysis.report.names import CHARTS, DETAILS, FRONT, PLAY, slug
from analysis.report.pages import Block, Bullets, Files, Paragraph, Part, page_on
from analysis.report.reasons import unused_areas
from analysis.report.summary import headlines
from analysis.studies.folders import REPORT, routes
from analysis.studies.record import StudyRecord
from simulator.errors import InputError
from simulator.runs.output import OutputFolder
from simulator.runs.settings import Settings

HEADINGS = {FRONT: "What wins", PLAY: HOW_TO_PLAY, DETAILS: "Details"}
QUICK = "This is a quick first look, with about a twentieth of the usual games."
GLOSSARY = {
    "Win rate": "The share of games won. A shared win counts in part. Two players of one row in "
    "the same game count as two games.",
    "Fair share": "What a row would win if it made no difference: one over the number of players, "
    "or with mixed players what those players win on average.",
    "Percentage points": "A difference of win rates: from 25% to 28% is 3.",
    "90% range": "Where the figure lies, nine times in ten, allowing both for luck and for "
    "the differences between the trained players.",
    "95% interval": "What luck alone leaves open. It does not cover weak play.",
    "Better, worse": "The difference is more than chance, allowing for the number of rows "
    "compared. These words are kept for effects: what was dealt, or set by an experiment.",
    "Higher, lower": "The same for an observed pattern. A card that leaders tend to buy looks good "
    "even if it does nothing.",
    "Equivalent": "The difference is too small to matter: all of its interval is in the margin.",
    "Unsure": "These games cannot tell. More games would.",
    "Capped": "Stopped at the limit on moves, and scored as it stood.",
}


def report_on(
    paths: Sequence[Path],
    out: Path,
    margin: Margin = USUAL_MARGIN,
    where: Sequence[str] = (),
    overwrite: bool = False,
) -> list[Finding]:
    """Write the report of some folders into a folder of its own."""
    folders = Folders.open(paths)
    for source in folders.paths:
        if source.resolve().is_relative_to(out.resolve()):
            raise InputError(f"{out} holds the games to report on. Choose another --out.")
    options = ["--margin", f"{margin.points:g}"] if margin != USUAL_MARGIN else []
    options += [word for text in where for word in ("--where", text)]
    record = StudyRecord(kind=REPORT, sources=routes(folders.paths, out))
    with OutputFolder(out, Settings(overwrite=overwrite), record) as folder:
        findings = folders.findings(margin, where)
        commands = published_commands(folders.commands, out, options)
        folder.publish(files_of(findings, commands, players_text(folders.studies)))
        folder.finish()
    return findings


def files_of(
    findings: Sequence[Finding], commands: Sequence[str], players: str = "", is_quick: bool = False
) -> Files:
    """A report's files. `commands` reproduce it, and `players` says how good its players are.

    A quick report draws only the first page's charts.
    """
    files: Files = {}
    said, questions = [each for each in findings if len(each.table)], questions_of(findings)
    unused = [Paragraph(line) for line in unused_areas(findings)]
    terms = [Paragraph(meaning, f"{term}.") for term, meaning in GLOSSARY.items()]
    key = Part("How to read this", [Bullets(terms, "notes")], "section")
    pages: dict[tuple[str, str], list[Block]] = {
        FRONT: [_basis(said), *unused, *_tabs(said, files, not is_quick), key]
    }
    if questions:
        pages[DETAILS], pages[FRONT] = pages[FRONT], [*front_blocks(questions, files)]
        if unused:
            pages[FRONT].append(Part("Areas that go unused", unused, "section"))
        if players:
            pages[FRONT].append(Part("How good the players are", [Paragraph(players)], "section"))
    if tabs := list(playing.page_blocks(said)):
        pages[PLAY] = tabs
    editions = [each.provenance.plan.edition for each in findings]
    cautions = [c for each in findings for other in each.provenance.others for c in other.cautions]
    cautions += [QUICK] if is_quick else []
    for names, blocks in pages.items():
        page = page_on(editions, HEADINGS[names].lower(), blocks, commands, cautions)
        for kind, name in enumerate(names):
            links = {o[kind]: text for o, text in HEADINGS.items() if o in pages and o != names}
            files[name] = replace(page, links=links, embeds_pictures=names == FRONT).file(name)
    return dict(sorted(files.items()))


def _basis(findings: Sequence[Finding]) -> Bullets:
    lines = []
    for scope, own in by_scope(findings).items():
        first = min(own, key=lambda finding: finding.provenance.runs).provenance
        text = f"{scope}, played by {first.players_text}: {games_text(first)}."
        if any(each.provenance.runs > first.runs for each in own):
            text += " Each experiment states its own games."
        lines.append(Paragraph(text + (f" Only rows where {first.where}." if first.where else "")))
    return Bullets([*lines, Paragraph("All games were played by computer players.")], "basis")


def _tabs(findings: Sequence[Finding], files: Files, has_charts: bool) -> Iterator[Part]:
    taken: set[str] = set()
    for scope, own in by_scope(findings).items():
        stems = (slug(scope) + (f"-{n}" if n > 1 else "") for n in count(1))
        taken.add(tab := next(stem for stem in stems if stem not in taken))
        anchors = {each: f"{tab}-{slug(each.name)}" for each in own}
        short = [Paragraph(f.detail, f"{f.claim}.", f.tags, anchors[f]) for f in headlines(own)]
        every = [Paragraph(f"{f.title}.", f.question, f.tags, anchors[f]) for f in own]
        blocks: list[Block] = [Bullets(short, "short")]
        blocks.append(Part("Every question and its answer", [Bullets(every)], "fold"))
        order = list(dict.fromkeys(each.section for each in own))
        own.sort(key=lambda finding: order.index(finding.section))
        for section, group in groupby(own, lambda finding: finding.section):
            articles = [_article(each, anchors[each], files, has_charts) for each in group]
            blocks.append(Part(section, articles, "section"))
        yield Part(scope, blocks, "tab", tab)


def _article(finding: Finding, anchor: str, files: Files, has_chart: bool) -> Part:
    exhibit = Exhibit([finding])
    chart = exhibit.chart if has_chart and exhibit.has_chart else None
    notes = Bullets([Paragraph(note) for note in (*finding.notes, finding.footer)], "notes")
    table: list[Block] = [finding.shown, notes] if finding.rows else [notes]
    blocks: list[Block] = [
        illustrate(files, f"{CHARTS}/{anchor}", exhibit.numbers, chart),
        Paragraph(finding.detail, f"{finding.title}.", finding.tags),
        Part("Table and notes", table, "open fold" if finding.headline else "fold"),
    ]
    return Part(finding.question, blocks, anchor=anchor, name=finding.name)
