"""Each kind of move in words. See `declaration.wording`."""

from collections.abc import Sequence
from typing import Any

from simulator.declaration.wording import Move, MoveTable, Part, Wording, amount, by_subject
from simulator.engine.bits import members
from simulator.games.my_village.rules import dice, names
from simulator.games.my_village.rules.moves import Kind
from simulator.games.my_village.rules.packed import Packed, banner_of
from simulator.games.my_village.rules.position import FIRST_CUSTOMER, FIRST_FIELD, Phase
from simulator.games.my_village.words import WORDS
from simulator.text.fields import numbered
from simulator.text.phrases import Form

STOCK = (*names.GOODS, "wild good")
WHITE_BANNERS = (
    *("play banner", "school", "council chamber", "meeting place", *names.CRAFTS),
    *(f"field {number}" for number in numbered(names.MAX_FIELDS)),
    *(f"customer {number}" for number in numbered(names.MAX_CUSTOMERS)),
)
BANNER_KINDS = (
    *("play_banner", "school", "council", "meeting_place", *names.CRAFTS),
    *["field"] * names.MAX_FIELDS,
    *["customer"] * names.MAX_CUSTOMERS,
)
MONK_ACTIONS = (
    *("2 story points", "3 story points", "one use of the school", "two uses of the school"),
    *("a move of the headman", "a visit to the steward"),
)

ROWS: dict[int | tuple[int, int], Wording] = {
    Kind.HEADMAN: Wording("headman", 'Activates the "?" banner', "{own} headman"),
    Kind.HAND: Wording("take the hand with {extra}", "Takes the starting player hand", "hand"),
    Kind.FORFEIT_HAND: Wording(
        "leave the hand with {extra}", "Activates the starting player hand, but leaves it", "hand"
    ),
    Kind.STEWARD: Wording("steward with {extra}", "Visits the steward", "steward"),
    Kind.CHURCH: Wording(
        "{church} church with {extra}",
        "Builds the {church} church",
        "church {church}",
        what="{church}",
    ),
    Kind.COUNCIL: Wording(
        "{council} council with {extra}",
        "Builds the {council} council",
        "council {council}",
        what="{council}",
    ),
    Kind.MEETING_PLACE: Wording(
        "meeting place with {extra}", "Builds a meeting place", "meeting place"
    ),
    Kind.FIELD: Wording("field with {extra}", "Adds a field", "field"),
    Kind.CRAFT: Wording(
        "{craft} ({design}) with {extra}",
        "Builds the {craft} with banner {printed_design}",
        "craft {craft}",
        what="{craft}",
    ),
    Kind.MONK: Wording(
        "{monk} monk with {extra}",
        "Adds a {monk} monk, who brings {monk_action}",
        "monk {monk}",
        what="{monk}",
    ),
    Kind.TRAVEL: Wording(
        "travel with {extra}", "Travels, and draws {travel_card}", "travel {stack}", what="{stack}"
    ),
    Kind.WHITE_BANNERS: Wording("white banners with {extra}", "", "{own}"),
    Kind.DICE: Wording(
        "take {die} and {other_die}{turning}",
        "Takes {told_dice}",
        "die {die}, die {other_die}",
        "{dice_group}",
        what="{short_dice}",
    ),
    Kind.PAY_GOOD: Wording("pay {good}", "", "{own} {good}", what="{good_kind}"),
    Kind.PAY_FIELD_PLOW: Wording(
        "pay the plow on field {nth_subject}", "", "{own} field {nth_subject}"
    ),
    Kind.PAY_COINS: Wording("pay coins", "", "{own} coin"),
    Kind.USE: Wording(
        "{use} {banner}", "{uses} {told_banner}", "{at_banner}", what="{banner_kind}"
    ),
    Kind.PLOW: Wording(
        "move {good} to field {nth_detail}",
        "Moves a {good} onto field {nth_detail}",
        "{own} field {nth_detail}, {own} {good}",
        what="{good_kind}",
    ),
    Kind.ENROL: Wording("enrol a pupil", "Enrols a pupil", "{own} left pupil"),
    Kind.ADVANCE: Wording(
        "advance the pupil", "Moves the pupil to the right space", "{own} right pupil"
    ),
    **{
        kind: Wording(
            f"{side} pupil becomes {{villager}}",
            "Makes a pupil the new {villager}",
            f"{{own}} {{villager}}, {{own}} {side} pupil",
            what="{villager}",
        )
        for kind, side in ((Kind.PLACE_LEFT_PUPIL, "left"), (Kind.PLACE_RIGHT_PUPIL, "right"))
    },
    Kind.WALK: Wording(
        "walk to {space}", "Walks the headman {walk}", "{own} path {space}", what="{space}"
    ),
    Kind.TAKE: Wording(
        "attract customer {nth_subject}",
        "Attracts {attracted}",
        "customer {nth_subject}",
        what="{nth_subject}",
    ),
    Kind.MARK: Wording(
        "mark {mark}",
        "Marks {told_mark} on the {own_council} council",
        "{own} mark {mark}",
        what="{mark}",
    ),
    Kind.TILE: Wording(
        "lay the tile at {banner}",
        "Lays the 2/12 tile beside {told_banner}",
        "{at_banner}",
        what="{banner_kind}",
    ),
    Kind.BURY: Wording(
        "bury {villager}", "The {villager} passes away", "{own} {villager}", what="{villager}"
    ),
    Kind.HIRE: Wording(
        "hire {villager}",
        "Hires a day laborer as {villager}",
        "{own} {villager}",
        what="{villager}",
    ),
}
ANSWERS = {  # their text, and how they are told
    (Kind.ACCEPT, Phase.MONK_ACTION): ("take the monk's action", "Takes the monk's action"),
    (Kind.ACCEPT, Phase.REDRAW): (
        "use {own_church}",
        "Uses {own_church} to swap it for {travel_card}",
    ),
    (Kind.ACCEPT, Phase.SANATORY): ("use {own_church}", "Seat {seat} uses {own_church}"),
    (Kind.DECLINE, Phase.MONK_ACTION): ("decline", "Forfeits the monk's action"),
    (Kind.DECLINE, Phase.REDRAW): ("decline", "Keeps it"),
    (Kind.DECLINE, Phase.SANATORY): ("decline", "Seat {seat} does not use {own_church}"),
    (Kind.DECLINE, Phase.SCHOOL): ("decline", "Leaves the school as it is"),
    (Kind.DECLINE, Phase.HEADMAN): ("decline", "Leaves the headman where he is"),
    (Kind.DECLINE, Phase.TILE): ("decline", "Leaves the 2/12 tile where it is"),
    (Kind.END, Phase.STEWARD): ("leave the steward", "{pays_steward}"),
    (Kind.END, Phase.WHITE_BANNERS): ("end the turn", ""),
}
ROWS |= {key: Wording(*texts, what=key[1].name.lower()) for key, texts in ANSWERS.items()}


def marker_spaces(edition: Packed, council: int) -> Sequence[str]:
    is_area = council != names.NONE and edition.councils[council].ability == names.AREA
    return names.AREAS if is_area else names.PROFESSIONS


def banner_text(sums: int | list[int] | str, if_any: str = "?") -> str:
    """A banner, from the engine's set of values or as an edition lists them."""
    values = sums if isinstance(sums, int) else banner_of(sums)
    return if_any if values == dice.EVERY_VALUE else "/".join(map(str, members(values)))


def _village(move: Move) -> Any:
    return move.before.villages[move.before.seat]


def _design(move: Move) -> int:
    return int(move.edition.crafts[move.subject].banners[move.detail])


def _die(die: int, white: str = "white ", black: str = "black ") -> str:
    return f"{black if die >= dice.FIRST_BLACK else white}{dice.pips_of(die)}"


def _customer(move: Move, number: int) -> str:
    card = move.values["customers"]["cards"][number]
    wants = WORDS.format(Form.BUNDLE, card["goods"])
    return f"the customer [{banner_text(card['banner'])}: {wants} for {card['prestige']}]"


def _told_banner(move: Move) -> str:
    if move.subject >= FIRST_CUSTOMER:
        return _customer(move, move.subject - FIRST_CUSTOMER)
    return move.format("{banner}" if move.subject >= FIRST_FIELD else "the {banner}")


def _walk(move: Move) -> str:
    if move.subject != names.MAIN_HOUSE:
        return "to the coin" if move.subject == names.COIN_SPACE else "to the story space"
    tree = _village(move).tree
    banking = f", banking {amount(tree, 'story point')}" if tree else ""
    return f"home to the main house{banking}"


def _monk_action(move: Move) -> str:
    monk = move.edition.monks[move.subject].cards[move.before.monk_tops[move.subject]]
    return MONK_ACTIONS[int(monk.action)]


def _travel_card(move: Move) -> str:
    stack, after = _village(move).journeys, move.after
    is_kept = after.phase != Phase.REDRAW
    index = after.villages[move.before.seat].travel_cards[stack] if is_kept else after.turn.drawn
    letter = names.TRAVEL_STACKS[stack]
    card = move.values["travel"][letter]["cards"][index]
    text = (
        f"the {'chapel' if card['chapel'] else letter.upper() + ' card'} worth {card['prestige']}"
    )
    gray = WORDS.format(Form.BUNDLE, card["onward"])
    return text if gray == "none" else f"{text}, with a gray banner of {gray}"


def _marks_areas(move: Move) -> bool:
    return bool(_village(move).council_ability == names.AREA)


PARTS: dict[str, Part] = {
    "church": lambda m: list(m.values["church"])[m.subject],
    "council": lambda m: list(m.values["council"])[m.subject],
    "own_church": lambda m: f"the {list(m.values['church'])[_village(m).church]} church",
    "own_council": lambda m: list(m.values["council"])[_village(m).council],
    "craft": by_subject(names.CRAFTS),
    "design": lambda m: banner_text(_design(m), "any"),
    "printed_design": lambda m: banner_text(_design(m)),
    "monk": by_subject(names.MONK_STACKS),
    "monk_action": _monk_action,
    "stack": lambda m: names.TRAVEL_STACKS[_village(m).journeys],
    "travel_card": _travel_card,
    "die": lambda m: _die(m.subject),
    "other_die": lambda m: _die(m.detail),
    "told_dice": lambda m: f"{_die(m.subject, '')} and {_die(m.detail, '')}",
    "short_dice": lambda m: f"{_die(m.subject, 'w', 'b')} {_die(m.detail, 'w', 'b')}",
    "dice_group": lambda m: ("no plague", "one plague", "two plague")[dice.plague_dice(m.code)],
    "turning": lambda m: f", turning {m.extra}" if m.extra else "",
    "good": by_subject(STOCK),
    "good_kind": by_subject((*names.GOODS, "wild")),
    "use": lambda m: "serve" if m.subject >= FIRST_CUSTOMER else "use",
    "uses": lambda m: "Serves" if m.subject >= FIRST_CUSTOMER else "Uses",
    "banner": by_subject(WHITE_BANNERS),
    "banner_kind": by_subject(BANNER_KINDS),
    "told_banner": _told_banner,
    "at_banner": lambda m: m.format(
        "{banner}" if m.subject >= FIRST_CUSTOMER else "{own} {banner}"
    ),
    "villager": by_subject(names.PROFESSIONS),
    "space": by_subject(names.HEADMAN_SPACES),
    "walk": _walk,
    "attracted": lambda m: (
        _customer(m, m.subject) + (", free of charge" if m.before.turn.free_customer_due else "")
    ),
    "pays_steward": lambda m: "Pays the steward" if m.before.turn.paid_customers else "",
    "mark": lambda m: (names.AREAS if _marks_areas(m) else names.PROFESSIONS)[m.subject],
    "told_mark": lambda m: m.format("{mark}" if _marks_areas(m) else "the {mark}"),
    "seat": lambda m: m.before.seat + 1,
}
MOVES = MoveTable(ROWS, PARTS)
