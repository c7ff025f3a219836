"""What villagers, pupils and the headman's steps are worth."""

from simulator.engine.bits import has, members, size
from simulator.engine.jit import jit, subroutine
from simulator.engine.moves import kind_of, subject_of
from simulator.engine.weights import ramp
from simulator.games.my_village.bots.outlook import Outlook, time_cost
from simulator.games.my_village.rules import names
from simulator.games.my_village.rules.church import windows
from simulator.games.my_village.rules.council import unmarked
from simulator.games.my_village.rules.headman import HEADMAN_STORY, HEADMAN_TIME, next_spaces
from simulator.games.my_village.rules.moves import Kind
from simulator.games.my_village.rules.names import NONE
from simulator.games.my_village.rules.school import PLACING_TIME, RIGHT_PUPIL_STORY, vacancies
from simulator.games.my_village.rules.travel import journeys_left


@subroutine
def villager_worth(outlook: Outlook, profession: int) -> float:
    village, weights = outlook.village, outlook.weights
    if profession == names.ABBOT:
        worth = _abbot_worth(outlook)
    elif profession == names.COUNCILMAN:
        worth = _councilman_worth(outlook)
    elif profession == names.TRAVELLER:
        worth = weights.traveller + weights.traveller_per_journey * village.journeys
        worth *= int(journeys_left(outlook.game, outlook.edition, village) > 0)
    elif profession == names.CRAFTSMAN:
        worth = weights.craftsman + weights.craftsman_per_craft * size(village.crafts)
    else:
        worth = weights.merchant + weights.merchant_per_customer * size(village.market)
    is_marked = village.council_ability == names.POPULATION and has(village.marks, profession)
    marked = outlook.edition.councils[village.council].prestige_per_villager if is_marked else 0
    return worth * ramp(outlook.turns_left, 1.0) * (0.5 + 0.5 * outlook.future) + marked


@jit
def school_move_worth(outlook: Outlook, move: int) -> float:
    kind = kind_of(move)
    if kind == Kind.ENROL:
        return _pupil_worth(outlook)
    if kind == Kind.ADVANCE:
        return outlook.weights.pupil_advance * outlook.future
    if kind == Kind.DECLINE:
        return 0.0
    worth = _placing_worth(outlook, villager_worth(outlook, subject_of(move)))
    return worth + int(kind == Kind.PLACE_RIGHT_PUPIL) * RIGHT_PUPIL_STORY * outlook.story


@subroutine
def school_worth(outlook: Outlook) -> float:
    """The worth of the best thing that one visit to the school offers."""
    village = outlook.village
    best = 0.0 if village.left_pupil else _pupil_worth(outlook)
    if village.left_pupil and not village.right_pupil:
        best = outlook.weights.pupil_advance * outlook.future
    story = int(village.right_pupil) * RIGHT_PUPIL_STORY * outlook.story
    for profession in members(vacancies(village) * int(village.left_pupil | village.right_pupil)):
        best = max(best, _placing_worth(outlook, villager_worth(outlook, profession)) + story)
    return max(best, 0.0)


@jit
def walk_worth(outlook: Outlook, space: int) -> float:
    weights = outlook.weights
    if space == names.STORY_SPACE:
        return (HEADMAN_STORY * outlook.story + weights.headman_story) * ramp(
            outlook.turns_left, 3.0
        )
    anyway = weights.bank_later - weights.bank_rat * outlook.danger
    banking = outlook.village.tree * (1 - anyway * ramp(outlook.turns_left, weights.bank_horizon))
    if space == names.MAIN_HOUSE:
        return banking
    return outlook.coin + weights.bank_approach * banking * ramp(outlook.turns_left, 1.0)


@jit
def headman_worth(outlook: Outlook) -> float:
    """The worth of the headman's best step, less the cost of its time."""
    best = 0.0
    for space in members(next_spaces(outlook.village)):
        best = max(best, walk_worth(outlook, space))
    return best + outlook.weights.headman * outlook.future - time_cost(outlook, HEADMAN_TIME)


@jit
def _pupil_worth(outlook: Outlook) -> float:
    needed = outlook.weights.pupil_needed * size(vacancies(outlook.village))
    return (outlook.weights.pupil + needed) * outlook.future


@jit
def _placing_worth(outlook: Outlook, villager: float) -> float:
    weights = outlook.weights
    worth = weights.new_villager * outlook.future + weights.new_profession * villager
    spares_a_laborer = outlook.death * outlook.village.clock / outlook.edition.life_track
    return worth + spares_a_laborer - PLACING_TIME * outlook.time


@jit
def _abbot_worth(outlook: Outlook) -> float:
    village, edition, weights = outlook.village, outlook.edition, outlook.weights
    if village.church == NONE:
        return weights.abbot_to_build * int(outlook.game.churches & ~village.banned.churches != 0)
    filled = windows(edition, village)
    monks = weights.abbot_for_monks + weights.abbot_per_window * filled
    ability = weights.abbot_for_church * int(village.church_ability != names.CLOISTER)
    return monks * int(filled < edition.most_windows) + ability


@jit
def _councilman_worth(outlook: Outlook) -> float:
    village, weights = outlook.village, outlook.weights
    if village.council == NONE:
        on_offer = outlook.game.councils & ~village.banned.councils
        return weights.councilman_to_build * int(on_offer != 0)
    if village.council_ability in (names.MONETARY, names.GUILD):
        return weights.councilman_for_goods
    return weights.councilman_for_marks * int(unmarked(village) != 0)
