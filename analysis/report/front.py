"""The first page: for each question its win rates, a chart and the answer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import pandas as pd

from analysis.charts.panels import Chart, Dots
from analysis.report import reasons
from analysis.report.exhibit import Exhibit
from analysis.report.finding import NAME, Column, Finding, Row
from analysis.report.footer import qualified
from analysis.report.illustrations import illustrate
from analysis.report.names import ALL_COUNTS, CHARTS, slug
from analysis.report.pages import Block, Bullets, Files, Paragraph, Part, Style
from analysis.report.ranking import RANGE, meaning_of, range_note, sentences_on, trait_columns
from analysis.studies.experiments.ranking import Ranking
from analysis.words import capital
from simulator.declaration.board_game import NONE

MAX_DRAWN = 6  # rows in one panel
IN_BRACKETS = "In brackets: the 90% range, where the true rate lies 9 times in 10."
MEANINGS = {
    "lead": "How far its player finishes ahead of the other players' average score.",
    "best_plan": "The way of playing that wins most with it. Free play follows no set plan.",
    "taken": "The share of ordinary games in which someone takes it.",
    "owners_win_rate": "The win rate of those who take it in ordinary games. That need not be its "
    "doing: a player who is ahead may simply buy more.",
}
CHOICE_MEANINGS = MEANINGS | {  # for what every player can choose, and nobody owns
    "taken": "The share of players who choose it in ordinary games.",
    "owners_win_rate": "The win rate of those who choose it in ordinary games. That need not be "
    "its doing: a player who is ahead may simply choose otherwise.",
}


def questions_of(findings: Sequence[Finding]) -> list[list[Finding]]:
    """The headline rankings of each question, one for each player count. Cards come first."""
    groups: dict[tuple[str, str, str], list[Finding]] = {}
    for each in sorted(findings, key=lambda finding: finding.provenance.plan.players):
        if each.ranking and each.headline and each.section == "Balance":
            key = each.provenance.plan.game.name, each.provenance.variant, each.name
            groups.setdefault(key, []).append(each)
    return list(groups.values())


def answer_to(question: Sequence[Finding]) -> str:
    rankings = [each.ranking for each in question if each.ranking]
    return qualified(sentences_on(rankings), question[0].provenance.plan.edition)


def front_blocks(questions: Sequence[Sequence[Finding]], files: Files) -> Iterator[Block]:
    articles, lines = [], []
    for own in questions:
        first, rankings = own[0], [each.ranking for each in own if each.ranking]
        variant = first.provenance.variant
        anchor = slug(f"{ALL_COUNTS} {variant} {first.name}")
        answer, exhibit = answer_to(own), Exhibit(own)
        picture = illustrate(
            files, f"{CHARTS}/{anchor}", exhibit.numbers, _chart(exhibit.chart, first)
        )
        blocks = [
            Paragraph(f"{meaning_of(rankings[0])}. {IN_BRACKETS}", style="basis"),
            _by_count(own, RANGE),
            picture,
            Paragraph(reasons.other_cards(rankings), answer, _labels(own), style="answer"),
            *_explanations(own, rankings),
        ]
        heading = first.question + (f" ({variant})" if variant else "")
        articles.append(Part(heading, blocks, anchor=anchor))
        lines.append(Paragraph(answer, heading, link=anchor))
    yield Bullets(lines, "short")
    yield from articles
    notes = dict.fromkeys(range_note(own[0].ranking) for own in questions if own[0].ranking)
    yield Paragraph(" ".join(["Computer players played all the games.", *notes]), style="basis")


def _labels(findings: Sequence[Finding]) -> list[str]:
    return [f"{each.provenance.scope}: {each.label}" for each in findings if each.label]


def _chart(chart: Chart, first: Finding) -> Chart:
    panels = [replace(p, dots=p.dots[:MAX_DRAWN]) for p in chart.panels if isinstance(p, Dots)]
    cut = f". Only the top {MAX_DRAWN} are drawn" if len(first.rows) > MAX_DRAWN else ""
    return replace(chart, panels=panels, subtitle=chart.subtitle + cut)


def _by_level(findings: Sequence[Finding]) -> list[list[Row]]:
    """Each level's row at each player count: the dealt in their order, and the rest best first."""
    own = [{row["level"]: row for row in each.rows} for each in findings]
    levels = list(dict.fromkeys(level for rows in own for level in rows))
    if findings[0].ranking and findings[0].ranking.factor.dealt:
        levels.sort()
    else:
        levels.sort(key=lambda level: (level == NONE, -sum(r[level]["win_rate"] for r in own)))
    return [[rows.get(level, {}) for rows in own] for level in levels]


def _by_count(findings: Sequence[Finding], column: Column) -> pd.DataFrame:
    headings = [f"{each.provenance.plan.players} players" for each in findings]
    cells = [[rows[-1][NAME], *map(column.text, rows)] for rows in _by_level(findings)]
    return pd.DataFrame(cells, columns=[findings[0].columns[0].heading, *headings])


def _explanations(findings: Sequence[Finding], rankings: Sequence[Ranking]) -> Iterator[Block]:
    items = [Paragraph(why, f"{card}.") for card, why in reasons.card_reasons(rankings).items()]
    items += [Paragraph(line) for each in rankings for line in reasons.surprises(each)]
    items += map(Paragraph, reasons.against_free_play(rankings))
    yield from [Bullets(items)] if items else []
    meanings = CHOICE_MEANINGS if rankings[0].factor.players_who else MEANINGS
    for column in trait_columns(rankings[0], findings[0].table):
        meaning = Paragraph(meanings[column.name], style="basis")
        style: Style = "open fold" if column.name == "lead" else "fold"
        yield Part(capital(column.heading), [meaning, _by_count(findings, column)], style)
