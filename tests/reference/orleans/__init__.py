"""Plain, slow rules of Orléans, to compare with the compiled engine move by move.

They are written from the rulebook and must share no code with the engine.

A step that needs decisions is a generator: `move = yield from table.ask(player, moves)`. A round
therefore reads from top to bottom, starting in `game.py`. `Game(edition, players, chance)` has
`seat`, `over`, `legal_moves()` and `apply(move)`.

Words
-----
Seats count from 0, and seat 0 starts round 1. Rounds count from 1. "In turn" means clockwise from
the round's starting player. Figures below are the printed ones; the code takes them from the
edition. Wherever order matters, it is this one:

    followers   farmer boatman craftsman trader knight scholar monk (the neutral ones), then
                own_farmer own_boatman own_craftsman own_trader
    goods       grain cheese wine wool brocade
    events      pilgrimage income harvest taxes trading_day plague
    places      farm_house village university castle monastery ship wagon guildhall scriptorium
                town_hall, then the tiles: hayrick cheese_factory winery wool_manufacturer
                tailor_shop brewery windmill library hospital sacristy herb_garden bathhouse
                shipping_line pharmacy cellar office laboratory horse_wagon school gunpowder_tower
    deeds, routes and towns: as the edition lists them

A place's spaces count from 0, in the order of its `followers`. A space holds None, a follower or
"technology". It takes a follower of its kind (own or neutral), a monk, or the `stand_in` (own or
neutral) of an owned Herb Garden or School that `replaces` its kind. A monk's space takes only a
monk, and an "any" space takes everyone. The Town Hall and the Gunpowder Tower are the two *halls*:
each has `spaces` spaces, for any neutral follower. The Herb Garden and the School have no spaces;
every other place must have one or more. A place is *active* when no space is empty, and a hall
when it holds anyone. Spaces of one place that ask for the same kind are *twins*, as a hall's are.

What is asked
-------------
**A decision with exactly one move is never asked: that move is made at once.** This holds for
every kind of decision below but ("keep", ...). A move takes effect as soon as it is made.

Before round 1
--------------
Own followers start on the market. Tiles in `excluded_places` are out. With
`players_exclude_places`, the seats then go round `exclusions` times, after the goods are laid out:

    ("exclude", tile)          Or ("pass",), which gives up this one pick.

A round
-------
1. The event is turned up.
2. Census: the sole first on the farmers' track gains, then the sole last pays (see Torture).
3. Each player in turn draws, then recalls.
4. Each player in turn plans.
5. Actions go round in turn, one at a time, until all have passed.
6. Each player in turn meets the event.
7. The next seat becomes the starting player, except after the last round.

Drawing and recalling
---------------------
First the followers in the player's Gunpowder Tower go back to the market. The *allowance* is the
lesser of the knights' track's draws and the room on the market (8 spaces, 10 with the Tower, less
those on it; never below 0).

    ("draw", count)            From 0 to the lesser of the allowance and the bag's size.
    ("recall", place, space)   Or ("pass",). Asked again while draws and recalls together are below
                               the allowance. The follower goes to the market. Each is at a later
                               (place, space) than the one before. Of twins that hold the same
                               follower now, only the lowest is offered.

Planning
--------
    ("activate", place)        Fill all its empty spaces; for a hall, one or more of them.
    ("prepare", place)         Fill some of its empty spaces, but not all. Never for a hall.
    ("pass",)                  Ends the player's planning.

A place is offered only if the market can do that, and only if it is later than the place chosen
before. Whether its action could be carried out does not matter. Then, for each of its empty spaces
in order:

    ("fill", follower)         From the market. ("fill", None) leaves the space empty.

Exactly those fills are offered after which the choice above can still be honoured. Among the twins
filled in this one visit, a follower is never earlier than the one before, and None counts as last:
after None comes only None. Most activations thus need no further decision.

The places that a forced area makes due come before all this, in any order, and do not count as
"the place chosen before". The place of a forced opening does.

Actions
-------
Each needs its place active. The place's followers go to the bag first, and technology stays; the
halls and the Bathhouse differ. An action that gains nothing is offered unless barred here. The
Sacristy has no action.

    ("recruit", place, follower)   farm_house: farmer. village: boatman, craftsman or trader.
                                   university: scholar. castle: knight. monastery: monk. Needs the
                                   follower in the supply, a step left on its track (monks have
                                   none), and that step's good, technology or a tile to choose. No
                                   monk during a pilgrimage. The follower goes to the bag, and the
                                   marker moves. A trader is followed by:
    ("tile", tile)                 One on offer, of at most the step's category.
    ("travel", place, route, good) ship: by water. wagon, horse_wagon: by road. `good` is one on the
                                   route, or None, which is always offered.
    ("study", coins)               The Pharmacy: from 1 to 3 coins that the player has, paid first.
    ("donate", hall, follower, deed, reward)
                                   To a free space of exactly that kind; it leaves the lowest space
                                   of the hall that holds it. `reward` is "coins", or "development"
                                   if the deed's is above 0. The same action goes on with another
                                   donation from that hall, never at an earlier (follower, deed,
                                   reward), until ("pass",), which here ends only this action.
    ("use", place)                 Every other action. guildhall: needs a station in hand, and a
                                   town with none (the capital: none of the player's own). A place
                                   that gives a good or technology needs it in the supply.
    ("pass",)                      Final for the round. The player places technology at once.

Development stops at the last space. Coins and unclaimed citizens are taken on reaching or passing
their spaces. A deed's citizen goes to whoever fills its last space. The bank never runs out.

("use", "bathhouse") draws 3 followers, or all that the bag has, into the player's `hand`. As many
of them as is possible, up to 2, must go on empty spaces of any place but the Bathhouse and the
Tower. Then the rest of the hand and the Bathhouse's own follower go to the bag.

    ("bathe", place, space, follower)  Each at a later (place, space) than the one before, on the
                                       lowest twin that is empty now, and on a twin of an earlier
                                       one never with an earlier follower. Offers what still lets
                                       the full number be placed.

After passing, while the player has unplaced technology:

    ("technology", place, space)   Or ("pass",), which keeps the rest. On an empty space, the lowest
                                   empty one of twins, that is not a monk's; in a place with two or
                                   more spaces and no technology, and not in a hall.

The player's first of the game goes on a farmer's space. The others placed at one time go in rising
order of places. Those placed at the same time as the first may start from any place, but take a
farmer's space only in a place later than the first's, or in one that a restriction closed to it.

Events
------
At a harvest, taxes or a plague, the owner of an active Sacristy is asked first, even if nothing
would be lost:

    ("sacristy",)              Or ("pass",). Its follower goes to the bag, and the event is skipped.
    ("food", good)             A harvest: one of the foods held, back to the supply. A player with
                               none pays 5 coins.

Taxes round down. A plague draws once from a bag that is not empty: a neutral follower goes to the
supply, and an own one stays in the bag.

Torture
-------
A player who cannot pay gives all coins, then one item for each missing coin, until none is left to
give. Items leave the game. They come in any order, since one loss can open or close another.

    ("forfeit", "station", town)       `town` is None for one in hand.
    ("forfeit", "follower", None)      Drawn from the neutral followers in the bag.
    ("forfeit", "development", None)   One space back. Not from space 0, nor from or onto a coin
                                       space. The status follows the marker.
    ("forfeit", "good", good)
    ("forfeit", "tile", tile)          Its followers go to the bag, and its technology is lost. The
                                       market keeps everyone, even if that was the Tower.
    ("forfeit", "technology", place)   `place` is None for an unplaced one.

The later printing
------------------
Three independent rulings, besides `three_event_stacks`.

`passive_bathhouse` overrides `weaker_bathhouse`. The Bathhouse has no spaces ([] in `places`) and
no action. After its owner's draw and recalls, even of nobody, if the market has room (the Tower's
counts) and the bag is not empty, `extra_drawn` followers, or all in the bag, go to the `hand`.

    ("keep", follower)         To the market, and the rest of the hand to the bag. Compulsory, and
                               **asked even if there is one choice**.

`amounts_by_stack`: the nth tile of an event to be turned up takes the nth entry of its list, or the
last if there are fewer. The lists are `coins_by_stack` of income (for each status) and trading_day
(for each station), `goods_by_stack` of taxes (goods for each coin) and `food_by_stack` of harvest.
("food", good) is repeated, in any order, while food is owed and held. Then the harvest's `coins`
for each food still missing are due in one payment.

`recruit_without_bonus`: a farmer needs no good in the supply, and a craftsman no technology. The
marker moves, with any citizen, and the missing bonus is lost. A trader still needs a tile.

Luck
----
`chance.draw(key, candidates)` returns one of `candidates`, a list in the order above with one entry
for each piece. It is called for every draw, even from a single candidate, and never with none.
`nth` counts from 0. `seat` is counted from the starting player of round 1, which here is seat 0.

    ("good", nth)                     The set-up, from all goods not yet drawn: first those removed,
                                      then each route's in order. The rest are the supply.
    ("event", round)                  From round 2; round 1 uses up a pilgrimage without a draw. The
                                      tiles left. With `three_event_stacks`: of the events with a
                                      tile left, those seen least often so far, once each.
    ("draw", round, seat, nth)        The bag, in phase 3.
    ("bathhouse", round, seat, nth)   The bag, for either Bathhouse. Neither draws twice in a round.
    ("plague", round, seat, 0)        The bag.
    ("torture", round, seat, nth)     The bag's neutral followers; `nth` runs through the round.

What can be compared
--------------------
`snapshot()` holds at every decision and at the end. A *pile* is a list in the order above, with one
entry for each piece.

    over, seat      `seat` decides now, and is None at the end
    round, starter  round 0 while tiles are excluded
    event, events   this round's (None in round 0), and the pile still to come
    followers, goods    the supply, as piles
    technology      the number in the supply
    tiles           the pile of place tiles on offer
    routes          {route: pile of goods}, for every route
    deeds           {deed: pile of the followers still wanted}, for every deed
    citizens        the set of those unclaimed: ("track", follower), ("development", space) and
                    ("deed", deed). The one for most stations is only ever in the score.
    removed         out of the game: {"followers": pile, "goods": pile, "technology": number,
                    "stations": number}
    players         a dict for each seat:
        coins, development, citizens    numbers
        bag, market, hand, goods        piles; `hand` is empty except at the Bathhouse
        places          {place: [what each space holds]}, for the board and each tile owned
        tracks          {follower: steps taken}, for the six tracks
        town            where the merchant is
        stations        the set of towns built in
        stations_left   the number in hand
        technology      the number unplaced
        has_placed_technology   whether the first has been placed
        passed          True from the ("pass",) of phase 5 until that phase ends

`score_pad(seat)` gives the points as if the game ended now, under "coins", "goods", "stations",
"citizens" (with that of the sole leader in stations) and "extra". `tiebreak(seat)` is the space on
the development track, and `win_shares()` each seat's share of the win.
"""

from .game import Game

__all__ = ["Game"]
