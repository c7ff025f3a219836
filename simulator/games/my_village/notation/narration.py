"""Turns in words. What a deed cost and brought is read from the positions around it."""

from collections.abc import Sequence

from simulator.declaration.narrator import Narrator, Step, deeds_in
from simulator.engine.bits import members, size
from simulator.engine.bundles import counts_in
from simulator.engine.interface import score
from simulator.engine.moves import detail_of, kind_of, subject_of
from simulator.games.my_village.rules import dice, names
from simulator.games.my_village.rules.goods import stock_of
from simulator.games.my_village.rules.moves import Kind, number_of
from simulator.games.my_village.rules.packed import Packed, banner_of
from simulator.games.my_village.rules.position import (
    COUNCIL_BANNER,
    FIRST_CRAFT,
    FIRST_CUSTOMER,
    FIRST_FIELD,
    MEETING_BANNER,
    PLAY_BANNER,
    SCHOOL_BANNER,
    Phase,
    Position,
    Village,
)
from simulator.games.my_village.words import WORDS
from simulator.text.phrases import Form

Deed = Step[Position]  # a decision, up to the end of any payment that it leads to

STOCK = (*names.GOODS, "wild good")
BOARD_BANNERS = {
    PLAY_BANNER: "the play banner",
    SCHOOL_BANNER: "the school",
    COUNCIL_BANNER: "the council chamber",
    MEETING_BANNER: "the meeting place",
}
MONK_ACTIONS = (
    *("2 story points", "3 story points", "one use of the school", "two uses of the school"),
    *("a move of the headman", "a visit to the steward"),
)
WALKS = ("home to the main house", "to the coin", "to the story space")
PLAIN_ACTIONS = {
    Kind.HEADMAN: 'Activates the "?" banner',
    Kind.HAND: "Takes the starting player hand",
    Kind.FORFEIT_HAND: "Activates the starting player hand, but leaves it",
    Kind.STEWARD: "Visits the steward",
    Kind.MEETING_PLACE: "Builds a meeting place",
    Kind.FIELD: "Adds a field",
}
REFUSALS = {
    Phase.SCHOOL: "Leaves the school as it is",
    Phase.HEADMAN: "Leaves the headman where he is",
    Phase.MONK_ACTION: "Forfeits the monk's action",
    Phase.TILE: "Leaves the 2/12 tile where it is",
}


class MyVillageNarrator(Narrator[Position]):
    edition: Packed

    def holdings(self, game: Position, seat: int) -> str:
        village = game.villages[seat]
        banner = self.values["board"][names.BOARDS[village.board]]["banner"]
        things = [f"play banner {_banner(banner)}"]
        if village.church != names.NONE:
            things.append(f"{self.edition.cards['church'][village.church]} church")
        if village.council != names.NONE:
            things.append(f"{self.edition.cards['council'][village.council]} council")
        things += ["meeting place"] if village.has_meeting_place else []
        things += [names.CRAFTS[craft] for craft in members(village.crafts)]
        counts = {"monk": village.monks, "field": village.fields, "travel card": village.journeys}
        counts |= {"served customer": size(village.served), "villager": size(village.villagers)}
        counts |= {"coin": village.coins, **_stock(village), "unbanked story point": village.tree}
        return ", ".join(things + [_amount(n, noun) for noun, n in counts.items() if n])

    def round(self, game: Position) -> str:
        pool = dice.list_dice(game.pool)
        white = [str(dice.pips_of(die)) for die in pool if die < dice.FIRST_BLACK]
        black = [str(dice.pips_of(die)) for die in pool if die >= dice.FIRST_BLACK]
        rolled = f"White dice {' '.join(white) or 'none'}, black dice {' '.join(black) or 'none'}."
        return f"{rolled} Deaths so far: {game.deaths} of {self.edition.table.deaths_to_end}."

    def turn(self, steps: Sequence[Deed]) -> list[str]:
        sentences = []
        for deed in deeds_in(steps, lambda step: step.before.phase == Phase.PAYMENT):
            if kind_of(deed.move) == Kind.DICE:
                sentences += self._opening(deed)
            elif text := self._decision(deed):
                sentences.append(text + _effects(self._gains(deed)))
            sentences += self._rat(deed)
        return [f"{sentence}." for sentence in sentences]

    def _opening(self, deed: Deed) -> list[str]:
        """Tell a turn's opening.

        The engine takes the dice and begins the action in one move, but they are told separately.
        """
        action, move = deed.before.turn.action, deed.move
        costs = {
            "time": -dice.plague_dice(move) * self.edition.plague_die_time,
            "coin": -dice.dice_coins(action, move),
            "meeting place marker": -number_of(move),
        }
        text = f"Takes {_die(subject_of(move))} and {_die(detail_of(move))}"
        if kind_of(action) != Kind.HEADMAN:
            is_changed = costs["coin"] or number_of(move)
            text += f"{', changed to' if is_changed else ' for'} {number_of(action)}"
        if kind_of(action) == Kind.WHITE_BANNERS:
            return [text + _effects(costs)]
        gains = {noun: n - costs.get(noun, 0) for noun, n in self._gains(deed).items()}
        return [text + _effects(costs), self._action(deed, action) + _effects(gains)]

    def _action(self, deed: Deed, action: int) -> str:
        kind, card, village = Kind(kind_of(action)), subject_of(action), _village(deed)
        if kind == Kind.CHURCH:
            return f"Builds the {self.edition.cards['church'][card]} church"
        if kind == Kind.COUNCIL:
            return f"Builds the {self.edition.cards['council'][card]} council"
        if kind == Kind.CRAFT:
            sums = list(members(village.craft_banners[card]))
            return f"Builds the {names.CRAFTS[card]} with banner {_banner(sums)}"
        if kind == Kind.MONK:
            offer = MONK_ACTIONS[self.edition.monks[card].cards[deed.before.monk_tops[card]].action]
            return f"Adds a {names.MONK_STACKS[card]} monk, who brings {offer}"
        if kind == Kind.TRAVEL:
            return f"Travels, and draws {self._travel_card(deed)}"
        return PLAIN_ACTIONS[kind]

    def _decision(self, deed: Deed) -> str:
        """A decision in words.

        It is empty for one that is told with another, or needs no telling.
        """
        kind, subject, village = kind_of(deed.move), subject_of(deed.move), _village(deed)
        if kind == Kind.USE:
            verb = "Serves" if subject >= FIRST_CUSTOMER else "Uses"
            return f"{verb} {self._white_banner(subject)}"
        if kind == Kind.PLOW:
            return f"Moves a {STOCK[subject]} onto field {detail_of(deed.move) + 1}"
        if kind in (Kind.ENROL, Kind.ADVANCE):
            return "Enrols a pupil" if kind == Kind.ENROL else "Moves the pupil to the right space"
        if kind in (Kind.PLACE_LEFT_PUPIL, Kind.PLACE_RIGHT_PUPIL):
            return f"Makes a pupil the new {names.PROFESSIONS[subject]}"
        if kind == Kind.WALK:
            banked = village.house - deed.before.villages[deed.before.seat].house
            banking = f", banking {_amount(banked, 'story point')}" if banked else ""
            return f"Walks the headman {WALKS[subject]}{banking}"
        if kind == Kind.TAKE:
            is_free = deed.before.turn.free_customer_due
            return f"Attracts {self._customer(subject)}{', free of charge' if is_free else ''}"
        if kind == Kind.MARK:
            is_area = village.council_ability == names.AREA
            space = names.AREAS[subject] if is_area else f"the {names.PROFESSIONS[subject]}"
            return f"Marks {space} on the {self.edition.cards['council'][village.council]} council"
        if kind == Kind.TILE:
            return f"Lays the 2/12 tile beside {self._white_banner(subject)}"
        if kind == Kind.BURY:
            return f"The {names.PROFESSIONS[subject]} passes away"
        if kind == Kind.HIRE:
            return f"Hires a day laborer as {names.PROFESSIONS[subject]}"
        return self._answer(deed)

    def _answer(self, deed: Deed) -> str:
        phase, accepts = Phase(deed.before.phase), kind_of(deed.move) == Kind.ACCEPT
        if phase == Phase.STEWARD:
            return "Pays the steward" if deed.before.turn.paid_customers else ""
        if phase == Phase.REDRAW:
            card = self._travel_card(deed)
            return (
                f"Uses {self.church(_village(deed))} to swap it for {card}"
                if accepts
                else "Keeps it"
            )
        if phase == Phase.SANATORY:
            verb = "uses" if accepts else "does not use"
            return f"Seat {deed.before.seat + 1} {verb} {self.church(_village(deed))}"
        return "Takes the monk's action" if accepts else REFUSALS.get(phase, "")

    def _rat(self, deed: Deed) -> list[str]:
        before, after, sentences = deed.before, deed.after, []
        if before.phase in (Phase.BURIAL, Phase.DAY_LABORER) and after.phase != Phase.DAY_LABORER:
            if after.rat > before.rat and after.phase != Phase.SANATORY:
                left = _amount(self.edition.table.rat_distance - after.rat, "space")
                return [f"The rat moves {after.rat - before.rat}, and has {left} to go"]
            sentences.append("The rats invade")
        if (sentences or before.phase == Phase.SANATORY) and after.phase != Phase.SANATORY:
            lost = [
                after.villages[seat].lost_to_rats - before.villages[seat].lost_to_rats
                for seat in range(before.players)
            ]
            losses = [f"{n} from seat {seat}" for seat, n in enumerate(lost, start=1) if n]
            sentences.append(f"Story points lost: {', '.join(losses) or 'none'}")
        return sentences

    def _gains(self, deed: Deed) -> dict[str, int]:
        before, after = (self._wealth(game, deed.before.seat) for game in (deed.before, deed.after))
        gains = {noun: after[noun] - before[noun] for noun in before}
        if kind_of(deed.move) == Kind.PLOW:  # a wild good turns into a plow, which is no gain
            return {}
        return gains

    def _wealth(self, game: Position, seat: int) -> dict[str, int]:
        village = game.villages[seat]
        return {
            "time": -village.time_paid,
            "coin": village.coins,
            **_stock(village),
            "story point": village.tree + village.house + village.lost_to_rats,
            "prestige": score(game, self.edition, seat),
        }

    def _white_banner(self, banner: int) -> str:
        if banner >= FIRST_CUSTOMER:
            return self._customer(banner - FIRST_CUSTOMER)
        if banner >= FIRST_FIELD:
            return f"field {banner - FIRST_FIELD + 1}"
        if banner >= FIRST_CRAFT:
            return f"the {names.CRAFTS[banner - FIRST_CRAFT]}"
        return BOARD_BANNERS[banner]

    def _customer(self, customer: int) -> str:
        return f"the customer {self.customer_card(customer)}"

    def church(self, village: Village) -> str:
        return f"the {self.edition.cards['church'][village.church]} church"

    def customer_card(self, customer: int) -> str:
        card = self.values["customers"]["cards"][customer]
        wants = WORDS.format(Form.BUNDLE, card["goods"])
        return f"[{_banner(card['banner'])}: {wants} for {card['prestige']}]"

    def _travel_card(self, deed: Deed) -> str:
        stack = deed.before.villages[deed.before.seat].journeys
        is_kept = deed.after.phase != Phase.REDRAW
        index = _village(deed).travel_cards[stack] if is_kept else deed.after.turn.drawn
        letter = names.TRAVEL_STACKS[stack]
        card = self.values["travel"][letter]["cards"][index]
        text = f"the {'chapel' if card['chapel'] else letter.upper() + ' card'}"
        text += f" worth {card['prestige']}"
        gray = WORDS.format(Form.BUNDLE, card["onward"])
        return text if gray == "none" else f"{text}, with a gray banner of {gray}"


def _village(deed: Deed) -> Village:
    """The deciding player's village after the deed."""
    return deed.after.villages[deed.before.seat]


def _stock(village: Village) -> dict[str, int]:
    return counts_in(stock_of(village), STOCK)


def _effects(gains: dict[str, int]) -> str:
    """What was paid, then what was gained."""
    changes = sorted(((n, noun) for noun, n in gains.items() if n), key=lambda pair: pair[0] > 0)
    told = [("+" if n > 0 else "") + _amount(n, noun) for n, noun in changes]
    return f" ({', '.join(told)})" if told else ""


def _amount(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if abs(count) == 1 or noun in ('time', 'prestige') else 's'}"


def _die(die: int) -> str:
    return f"{'black ' if die >= dice.FIRST_BLACK else ''}{dice.pips_of(die)}"


def _banner(sums: list[int] | str) -> str:
    return "?" if banner_of(sums) == dice.EVERY_VALUE else "/".join(map(str, sums))
