"""The two actions of the village board that need decisions: the headman and the school."""

from . import restrictions
from .terms import DECLINE, PROFESSIONS

HEADMAN_TIME = 1
HEADMAN_PATH = {"house": ["coin"], "coin": ["house", "story"], "story": ["coin"]}


def walk_headman(table, village):
    village.time += HEADMAN_TIME
    moves = {("walk", space) for space in HEADMAN_PATH[village.headman]} | {DECLINE}
    move = yield restrictions.walks(table, moves)
    if move == DECLINE:
        return
    village.headman = move[1]
    if village.headman == "coin":
        village.coins += 1
    elif village.headman == "story":
        village.tree += 3
    else:
        village.house += village.tree
        village.tree = 0


def use_school(village):
    vacancies = set(PROFESSIONS) - village.villagers
    moves = {DECLINE}
    if village.left_pupil:
        moves |= {("school", "left", profession) for profession in vacancies}
        if not village.right_pupil:
            moves.add(("school", "advance"))
    else:
        moves.add(("school", "enrol"))
    if village.right_pupil:
        moves |= {("school", "right", profession) for profession in vacancies}

    match (yield moves):
        case ("school", "enrol"):
            village.left_pupil = True
        case ("school", "advance"):
            village.left_pupil = False
            village.right_pupil = True
        case ("school", "left", profession):
            village.left_pupil = False
            village.villagers.add(profession)
            village.time += 1
        case ("school", "right", profession):
            village.right_pupil = False
            village.villagers.add(profession)
            village.time += 1
            village.tree += 2
