"""What the page shows of a game, as JSON. The page itself knows no rule and no game."""

from collections.abc import Sequence
from itertools import groupby, islice, takewhile
from typing import Any

from analysis.jobs.match import Match
from analysis.report.board import (
    Board,
    Option,
    cheapest_way,
    describe,
    options,
    price_of,
    targets_of,
)
from analysis.report.board_html import layouts, marks_of, turn_text
from simulator.advice.turns import Turn
from simulator.declaration.board import Token, things_in
from simulator.declaration.notation import require
from simulator.state.game import HUMAN, Game
from simulator.state.state import State

STRENGTHS = {"random": "Random", "heuristic": "Easy", "learned": "Strong", "mcts:256": "Strongest"}
MAX_LOGGED_TURNS = 12
Json = dict[str, Any]


def position(match: Match) -> Json:
    game, state = match.game, match.state
    board, turns = describe(state, game.seats), _last_turns(game)
    done = [turn for turn in turns if not _is_under_way(game, turn)]
    unseen = list(takewhile(lambda turn: not _had_a_say(game, turn), done))
    marks: list[str] = []
    if unseen:
        board, marks = _marked(board, game, range(unseen[-1].start, unseen[0].stop))
    choices = options(state, board) if match.is_persons_decision else []
    return {
        "title": board.title,
        "status": board.status,
        "turn": board.turn,
        "layouts": layouts(board),
        "choices": [_choice([each.move], each) for each in choices],
        "log": [_log_entry(game, turn) | {"is_new": turn in unseen} for turn in turns],
        "marks": marks,
        "scores": state.scores() if match.is_over else None,
        "strengths": sorted({*game.seats} - {HUMAN}),
        "is_thinking": match.is_bots_decision,
        "may_undo": match.last_input() is not None,
    }


def hints(match: Match) -> list[Json]:
    found, state = [], match.state
    for row in match.hint().to_dict("records"):
        moves = row["turn"].split("; ")
        chance = f"Wins {row['win_chance']:.0%} ({row['low']:.0%} to {row['high']:.0%})"
        targets = tuple(marks_of(checked_turn(state, moves)))
        option = Option("", targets, "The best turns", *price_of(state, *moves))
        note = f"{chance}: {row['verdict']}. {row['why']}"
        found.append(_choice(moves, option) | {"note": note})
    return found


def ways(state: State, moves: Sequence[str]) -> list[Json]:
    """Each of one card's moves with each way to pay, so that its dice can be clicked next."""
    own = [each for each in options(state, describe(state)) if each.move in moves]
    by_payment: dict[str, list[Option]] = {}
    # Moves under several headings, such as "activate" and "prepare", are chosen from the list.
    for option in own if len({each.group for each in own}) == 1 else []:
        end = (turn := Turn.at(state).then(option.move)).end
        codes = list(end.move_codes.values())
        if not turn.is_whole and end.notation.cheapest(end.position, codes) is not None:
            for payment in end.legal_moves():
                targets = option.targets + targets_of(end, payment)
                price = price_of(state, option.move, payment)
                way = Option(option.move, targets, option.group, *price)
                by_payment.setdefault(payment, []).append(way)
    found = []
    for payment, own in by_payment.items():
        best = cheapest_way(own)
        found += [_choice([each.move, payment], each) for each in own if best in (None, each)]
    return found


def checked_turn(state: State, moves: Sequence[str]) -> Turn:
    turn = Turn.at(state)
    for move in moves:
        require(not turn.is_whole, "Those moves are more than one turn.")
        turn = turn.then(move)
    return turn


def _choice(moves: Sequence[str], option: Option) -> Json:
    return option._asdict() | {"move": "; ".join(moves), "moves": moves}


def _last_turns(game: Game) -> list[range]:
    """The indexes of each turn's moves, with the latest turn first."""
    turns = groupby(reversed(range(len(game.entries))), lambda n: game.states[n].told_turn())
    backwards = [list(own) for _, own in islice(turns, MAX_LOGGED_TURNS)]
    return [range(own[-1], own[0] + 1) for own in backwards]


def _is_under_way(game: Game, turn: range) -> bool:
    after = game.states[turn.stop]
    return not after.is_over and after.told_turn() == game.states[turn.start].told_turn()


def _had_a_say(game: Game, turn: range) -> bool:
    """Whether that was a turn of the seat that decides now, with something to choose in it."""
    states, seat = game.states[turn.start : turn.stop], game.state.seat
    return states[0].seat == seat and any(len(each.legal_moves()) > 1 for each in states)


def _log_entry(game: Game, turn: range) -> Json:
    entries, states = game.entries[turn.start : turn.stop], game.states[turn.start : turn.stop + 1]
    moves = [entry.move for entry in entries]
    text = f"So far: {'; '.join(moves)}." if _is_under_way(game, turn) else turn_text(states, moves)
    notes = " ".join(entry.note for entry in entries if entry.note)
    return {"seat": states[0].seat, "text": text, "note": notes}


def _marked(board: Board, game: Game, moves: range) -> tuple[Board, list[str]]:
    """The ids of what some moves changed or used, with the board on which all of it has an id."""
    before, after = (
        [(region.id, card) for region in describe(game.states[n]).regions for card in region.cards]
        for n in (moves.start, moves.stop)
    )
    changed = [each for each in after if each not in before]
    used = {id for n in moves for id in targets_of(game.states[n], game.entries[n].move)}
    # Tokens are left out, since a die that is still there only looks like the one that was taken.
    things = [thing for region in board.regions for thing in things_in(region)]
    marks = [each.id for each in things if each.id in used and not isinstance(each, Token)]
    regions = []
    for region in board.regions:
        cards = list(region.cards)
        for number, card in enumerate(cards):
            if (region.id, card) in changed:
                cards[number] = card._replace(id=card.id or f"{region.id}-card-{number}")
                marks.append(cards[number].id)
        regions.append(region._replace(cards=cards))
    return board._replace(regions=regions), marks
