"""By brute force: a choice that is made in small steps reaches every legal result exactly once."""

import random
from collections import Counter
from itertools import combinations, product

import pytest

from simulator.games.orleans.rules import names
from simulator.games.orleans.rules.position import Phase
from tests.reference.orleans.player import Player
from tests.simulator.games.orleans.scene import PASS, Scene, staffed

TRADES = ["farmer", "boatman", "scholar", "monk"]


def paths(scene, phases, made=()):
    """The moves of each way through seat 0's decisions, while the scene shows where it ends."""
    game = scene.position
    if game.seat or game.phase not in phases:
        yield made
        return
    assert scene.legal_moves(), f"{made} leads nowhere"
    saved = game.raw.copy()
    for move in scene.legal_moves():
        scene.apply(move)
        yield from paths(scene, phases, (*made, scene.in_words(move)))
        game.raw.setfield(saved, saved.dtype)


def full(*places):
    return {place: held for each in places for place, held in staffed(each).items()}


class Layouts:
    """What seat 0's places may hold. It makes no difference which of two twins a follower is on."""

    def __init__(self, scene):
        self.scene, self.rules = scene, Player(scene.edition.values, 0)
        self.rules.places = scene.player()["places"]
        self.spaces = {
            (place, space): piece
            for place, held in self.rules.places.items()
            for space, piece in enumerate(held)
        }

    def reached(self, *phases):
        scene = self.scene
        ends = (scene.player()["places"] for _ in paths(scene, phases))
        return Counter(self.after({(p, n): end[p][n] for p, n in self.spaces}) for end in ends)

    def after(self, changes):
        spaces = (self.spaces | changes).items()
        held = Counter((place, self.rules.needs(place)[n], piece) for (place, n), piece in spaces)
        return frozenset(held.items())

    def placings(self, followers, closed=()):
        """Every way to send each follower to a space of their own, or nowhere."""
        empty = [at for at, piece in self.spaces.items() if not piece and at[0] not in closed]
        choices = [[None, *(at for at in empty if self.rules.fits(who, *at))] for who in followers]
        for spaces in product(*choices):
            taken = {at: who for at, who in zip(spaces, followers, strict=True) if at}
            if len(taken) == len(followers) - spaces.count(None):
                yield taken


def small_position(rng, **things):
    """The board is nearly full, so that few results are left. Spaces are often twins."""
    kinds = [*TRADES, "any"]
    changes = {
        f"place.{tile}.followers": rng.choices(kinds[rng.randrange(4) :], k=3)
        for tile in ("winery", "office")
    }
    changes["start_followers"] = [rng.choice(["farmer", "boatman"])]
    tiles = ["winery", *rng.sample(["herb_garden", "school", "gunpowder_tower", "windmill"], 2)]
    things["office"] = rng.choice(["- - -", "monk - -", "- monk -"])
    return Scene(changes, tiles=" ".join(tiles), **things, **full(*names.BOARD[1:-1]))


@pytest.mark.parametrize("seed", range(8))
def test_planning(seed):
    rng = random.Random(seed)
    scene = small_position(rng, market=" ".join(rng.choices(TRADES, k=2))).planning()
    layouts = Layouts(scene)
    allowed = set(map(layouts.after, layouts.placings(scene.player()["market"])))
    assert layouts.reached(Phase.PLAN, Phase.FILL) == dict.fromkeys(allowed, 1)
    assert len(allowed) > 20


@pytest.mark.parametrize("seed", range(8))
def test_the_bathhouse(seed):
    rng = random.Random(seed)
    drawn = rng.choices(TRADES, k=rng.choice([2, 3]))
    scene = small_position(rng, bathhouse="knight", bag=" ".join(drawn)).acting()
    layouts = Layouts(scene)
    scene.play(("use", "bathhouse"))
    pairs = [each for each in layouts.placings(drawn, ["gunpowder_tower"]) if len(each) == 2]
    allowed = {layouts.after(pair | {("bathhouse", 0): None}) for pair in pairs}
    assert layouts.reached(Phase.BATHE) == dict.fromkeys(allowed, 1)


@pytest.mark.parametrize("twins", ["scholar scholar monk", "scholar monk scholar", "- monk monk"])
def test_recalling(twins):
    changes = {"place.office.followers": ["scholar"] * 3, "track.knight.start_draws": 3}
    scene = Scene(changes, office=twins, ship="technology boatman -", town_hall="monk").drawing()
    layouts = Layouts(scene)
    scene.play(("draw", 0))
    manned = [at for at, piece in layouts.spaces.items() if piece in names.FOLLOWERS]
    some = [spaces for count in range(4) for spaces in combinations(manned, count)]
    allowed = {layouts.after(dict.fromkeys(spaces)) for spaces in some}
    assert layouts.reached(Phase.RECALL) == dict.fromkeys(allowed, 1)


@pytest.mark.parametrize("is_first", [True, False])
def test_three_technologies_at_once(is_first):
    guildhall = staffed("guildhall") if is_first else {"guildhall": "technology - -"}
    scene = Scene(technology=3, **full("university", "castle", "wagon"), **guildhall).acting()
    scene.play(PASS)
    layouts, farmers = Layouts(scene), {("village", 0), ("ship", 0)}
    sizes = {"farm_house": 2, "village": 3, "monastery": 2, "ship": 3, "scriptorium": 2}
    spaces = [(place, space) for place, size in sizes.items() for space in range(size)]
    allowed = [
        layouts.after(dict.fromkeys(some, "technology"))
        for count in range(4)
        for some in combinations(spaces, count)
        if len(dict(some)) == count and not (is_first and some and farmers.isdisjoint(some))
    ]
    assert layouts.reached(Phase.TECHNOLOGY) == Counter(allowed)


@pytest.mark.parametrize("followers", ["farmer farmer", "trader farmer"])
def test_deeds(followers):
    scene = Scene(town_hall=followers).acting()
    firsts, deeds = scene.moves - {PASS}, scene.table["deeds"]
    choices = [[PASS, *(move for move in firsts if who in move)] for who in followers.split()]

    def donations(moves):
        return tuple(sorted(move for move in moves if move != PASS))

    def has_room(moves):
        sent = Counter((move[2], move[3]) for move in moves)
        return all(deeds[deed].count(who) >= count for (who, deed), count in sent.items())

    allowed = filter(has_room, map(donations, product(*choices)))
    reached = Counter(map(donations, paths(scene, (Phase.ACT, Phase.DONATE))))
    assert reached == dict.fromkeys(allowed, 1)
