"""Writes a report's pages and charts."""

import re
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined

from analysis import defaults, tables
from analysis.charts.figure import draw, render
from analysis.report import front, summary
from analysis.report.assessment import players_text
from analysis.report.commands import published_commands
from analysis.report.exhibit import Exhibit, figure_columns
from analysis.report.finding import HOW_TO_PLAY, Finding, by_scope
from analysis.report.folders import Folders
from analysis.report.footer import games_text, values_texts
from analysis.report.pictures import chart_files, companions
from analysis.studies.folders import REPORT, routes
from analysis.studies.record import StudyRecord
from analysis.words import listed
from simulator.errors import InputError
from simulator.runs.output import OutputFolder
from simulator.runs.settings import Settings

PAGES, CHARTS = ("index.html", "report.md"), "charts"
DETAILS, PLAY = ("details.html", "details.md"), ("how-to-play.html", "how-to-play.md")
HEADINGS = {PAGES: "What wins", PLAY: HOW_TO_PLAY, DETAILS: "Details"}
ALL_COUNTS = "all"  # begins the names of the first page's charts
Files = dict[str, bytes]  # by their paths in the report's folder


@dataclass(frozen=True)
class RenderedExhibit:
    """An exhibit, with the content of its files."""

    exhibit: Exhibit | front.QuestionSummary
    anchor: str
    csv: bytes
    svg: bytes = b""
    alt_text: str = ""
    shape: float = 0.0  # height over width


@dataclass(frozen=True)
class Tab:
    scope: str
    anchor: str
    findings: Sequence[Finding]
    sections: dict[str, list[RenderedExhibit]]

    @property
    def provenance_text(self) -> str:
        plain = [each for each in self.findings if not each.ranking]
        provenance = (plain or self.findings)[0].provenance
        text = f"played by {provenance.players_text}: {games_text(provenance)}."
        if any(finding.provenance.games != provenance.games for finding in self.findings):
            text += " Each experiment states its own games."
        return text + (f" Only rows where {provenance.where}." if provenance.where else "")

    def anchor_of(self, finding: Finding) -> str:
        cards = (card for section in self.sections.values() for card in section)
        return next(card.anchor for card in cards if finding in card.exhibit.findings)


def report_on(
    paths: Sequence[Path],
    out: Path,
    margin: float = defaults.MARGIN,
    where: Sequence[str] = (),
    overwrite: bool = False,
) -> list[Finding]:
    """Write the report of some folders into a folder of its own."""
    folders = Folders.open(paths)
    for source in folders.paths:
        if source.resolve().is_relative_to(out.resolve()):
            raise InputError(f"{out} holds the games to report on. Choose another --out.")
    options = ["--margin", f"{margin:g}"] if margin != defaults.MARGIN else []
    options += [word for text in where for word in ("--where", text)]
    record = StudyRecord(kind=REPORT, sources=routes(folders.paths, out))
    with OutputFolder(out, Settings(overwrite=overwrite), record) as folder:
        findings = folders.findings(margin, where)
        commands = published_commands(folders.commands, out, options)
        folder.publish(report_files(findings, commands, margin, players_text(folders.studies)))
        folder.finish()
    return findings


def report_into(folder: OutputFolder, margin: float, is_quick: bool) -> list[Finding]:
    """Write the report of a study that was just played into its own folder."""
    folders = Folders.open([folder.path])
    findings = folders.findings(margin)
    commands, players = published_commands(folders.commands), players_text(folders.studies)
    folder.publish(report_files(findings, commands, margin, players, is_quick))
    return findings


def possible_files(scopes: Sequence[str], names: Sequence[str]) -> list[str]:
    """What a report writes at most, if its tabs and its findings are among these."""
    anchors = [
        _anchor(f"{scope} {name}", set()) for scope in [*scopes, ALL_COUNTS] for name in names
    ]
    pictures = [Path(CHARTS, anchor + kind) for anchor in anchors for kind in (".png", ".svg")]
    pages = [*PAGES, *DETAILS, *PLAY]
    return [*pages, *(file.as_posix() for picture in pictures for file in chart_files(picture))]


def report_files(
    findings: Sequence[Finding],
    commands: Sequence[str],
    margin: float = defaults.MARGIN,
    players: str = "",
    is_quick: bool = False,
) -> Files:
    """A report's files. `commands` reproduce it, and `players` says how good its players are.

    A quick report draws only the first page's charts.
    """
    files: Files = {}
    taken: set[str] = set()
    answers = front.answers(findings, margin)
    game = listed(list(dict.fromkeys(each.provenance.plan.game.title for each in findings)))
    said = [each for each in findings if len(each.table)]
    playing = [each for each in said if each.section == HOW_TO_PLAY and answers]
    pages = {
        DETAILS if answers else PAGES: [each for each in said if each not in playing],
        **({PLAY: playing} if playing else {}),
    }
    links = {page: text for page, text in HEADINGS.items() if answers and page in (PAGES, *pages)}

    shared = {
        "game": game,
        "values": values_texts(finding.provenance for finding in findings),
        "cautions": front.cautions(findings),
        "players": players,
        "has_ranges": bool(answers),
        "commands": [tables.printable(command) for command in commands],
        "version": version("villagesim"),
        "charts": CHARTS,
    }

    def write(page: tuple[str, str], template: str, **content: object) -> None:
        for kind, name in enumerate(page):
            others = {other[kind]: text for other, text in links.items() if other != page}
            own = {"heading": HEADINGS[page].lower(), "links": others}
            source = templates(not kind).get_template(f"{template}{Path(name).suffix}.jinja")
            files[name] = source.render(shared | own | content).encode(errors="replace")

    for page, own in pages.items():
        tabs = [_tab(s, each, files, taken, not is_quick) for s, each in by_scope(own).items()]
        first = max(tabs, key=lambda tab: tab.findings[0].provenance.plan.players)
        write(page, "findings", tabs=tabs, first_tab=first, lists_all=page == PLAY)
    if answers:
        anchors = [_anchor(f"{ALL_COUNTS} {each.name}", taken) for each in answers]
        cards = [_card(each, anchor, files) for each, anchor in zip(answers, anchors, strict=True)]
        write(PAGES, "front", cards=cards, is_quick=is_quick)
    return dict(sorted(files.items()))


def _tab(
    scope: str, findings: Sequence[Finding], files: Files, taken: set[str], has_charts: bool
) -> Tab:
    tab = Tab(scope, _anchor(scope, taken), findings, {})
    for group in summary.in_order(findings):
        anchor, exhibit = _anchor(f"{_anchor(scope, set())}-{group[0].name}", taken), Exhibit(group)
        card = _card(exhibit, anchor, files, has_charts and exhibit.has_chart)
        tab.sections.setdefault(group[-1].section, []).append(card)
    return tab


def _card(
    exhibit: Exhibit | front.QuestionSummary, anchor: str, files: Files, is_drawn: bool = True
) -> RenderedExhibit:
    png, csv, alt = (file.as_posix() for file in chart_files(Path(CHARTS, f"{anchor}.png")))
    if not is_drawn:
        files[csv] = numbers = tables.csv_file(exhibit.numbers)
        return RenderedExhibit(exhibit, anchor, numbers)
    chart = exhibit.chart
    figure, (numbers, words) = draw(chart), companions(chart, exhibit.numbers)
    svg = render(figure, "svg")
    files |= {png: render(figure, "png"), f"{CHARTS}/{anchor}.svg": svg, csv: numbers, alt: words}
    shape = figure.get_figheight() / figure.get_figwidth()
    figure.clear()  # frees its pixels now, and not at some later collection
    return RenderedExhibit(exhibit, anchor, numbers, svg, chart.alt_text, shape)


def _anchor(text: str, taken: set[str]) -> str:
    """A name for a file and a link that is not yet taken."""
    stem = anchor = "-".join(re.findall("[a-z0-9]+", text.lower()))[:100]
    copies = 1
    while anchor in taken:
        copies += 1
        anchor = f"{stem}-{copies}"
    taken.add(anchor)
    return anchor


def _markdown_table(shown: pd.DataFrame) -> str:
    head, _, *rows = tables.to_markdown(shown).splitlines(keepends=True)
    rule = " | ".join("--:" if is_figure else "---" for is_figure in figure_columns(shown))
    return "".join([head, f"| {rule} |\n", *rows])


def templates(is_html: bool) -> Environment:
    pages = Environment(
        loader=PackageLoader(__package__),
        autoescape=is_html,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    pages.filters.update(
        base64=lambda content: b64encode(content).decode(),
        text=tables.markdown_text,
        markdown=_markdown_table,
        rows=tables.worded_rows,
        figure_columns=figure_columns,
        headlines=summary.headlines,
        tags=summary.tags,
    )
    return pages
