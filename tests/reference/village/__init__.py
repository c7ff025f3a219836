"""Plain, slow rules of Village, to compare with the compiled engine move by move.

They are written from the rulebook and must share no code with the engine.

A step that needs decisions is a generator: `move = yield moves` offers a set of moves and
receives the chosen one. A turn therefore reads from top to bottom, starting in `game.py`.

Words
-----
Seats count from 0, and seat 0 starts. Rounds, generations, stages and windows count from 1.
`terms.py` lists the colours, goods and spaces, in the order that is meant wherever order matters.
A tile is an index into `customers.cards`. A place is one of

    ("farmyard", 0)   ("crafts", building)   ("travel", city)
    ("council", stage)   ("church", window)   ("bag", 0)

A family member is a generation in a place and nothing more. Figures below are the printed ones;
the code takes them from the edition.

What is asked
-------------
A move is offered only if it can be paid for. Two kinds of decision are skipped: one whose only
move would be ("pass",), and a ("pay", ...) that can be made in one way only. Every other decision
is asked, even if it has a single move. A banned action counts as one without moves, but a pass
that is all that `ending=late` or `end_behind` leaves is asked.

A turn
------
    ("take", space, cube)      A colour or "plague". The space's action follows, with ("pass",)
                               to decline it; "market" starts a market day.
    ("well",)                  Then an offer, then a choice of action.
    ("offer", colour, coins)   `coins` coins and 3 - `coins` cubes, at least one of them a cube.
    ("offer", None, 3)         Coins alone. Without `coins_at_well`, `coins` is always 0.
    ("action", space)          Or ("pass",). Offers "market" always, and each other space whose
                               action has a move. That action follows, without ("pass",).
                               This decision is never skipped.

A last turn that finds the board empty starts at the choice of action. Every turn ends with the
deaths that are due.

The actions
-----------
    ("harvest",)                       Only if it brings at least one grain.

    ("birth",)
    ("recall", generation, place)      From any place but the farmyard and the bag.

    ("train", generation, building)    Then ("produce", good) for that building, or ("pass",).
    ("produce", good)                  Needs a craftsman, and the good in the supply.
    ("buy", good)                      Needs the good in the supply.
    ("mill",)                          Needs a coin in the supply, and pays what is there.

    ("travel", generation, origin, city)   `origin` is a city, or "village" for the farmyard.

    ("council", generation, stage, way)    Up to `stage`; to stage 1 from the farmyard. `way` is
                                           "cubes" or "scroll". Then a privilege up to `stage`,
                                           or ("pass",).
    ("privilege", stage)               As the whole action: up to the family's highest stage.
                                       Offered only if it gives something: 1 while the marker is
                                       free, 2 and 3 while the supply has a cube or a good.

    ("church", generation, way)        Into the black bag. `way` is "cubes" or "time".

Paying and receiving
--------------------
A move takes effect at once: the member moves, the good or tile is taken, time, goods and grain
are paid. Its cubes are paid next, one colour after another in order. Only then come a city's
marker and reward, a privilege, or a death at the market.

    ("pay", colour, coins)     Coins stand in for `coins` cubes of this colour, and real cubes pay
                               the rest. Offers what leaves the later colours payable.
    ("cube", colour)           One of the cubes of choice from privilege 2 or a city. As many are
                               taken as the supply allows. Never an earlier colour than the cube
                               before, nor one that leaves too few from there on for the rest.
    ("good", good)             The good from privilege 3.

A market day
------------
    ("serve", tile)            Or ("pass",), which is final; so is being unable to serve. Goes
                               round from the opener. Of equal tiles at the stalls (same goods,
                               same prestige) only the lowest is offered.

A death
-------
    ("bury", place)            Where the member of the lowest visible generation dies.

A crossing of the bridge by the time paid for a sale is settled straight after that sale. Any
other waits for the end of the turn, also one by the plague cube that opened a market day.

A mass
------
First each seat from the starting player picks, until it passes or 4 pieces are out. Then the
rest are drawn. Then each seat from the starting player promotes, until it passes.

    ("pick", generation)               Out of the bag and onto window 1, for a coin. Never a lower
                                       generation than the seat's pick before.
    ("promote", generation, window)    One step, up to `window`. Never a lower (window, generation)
                                       than the seat's step before, which still allows every
                                       outcome, each in one way.

Luck
----
`chance.draw(key, candidates)` returns one of `candidates`, a sorted list with one entry for each
piece. It is called for every draw, even from a single candidate. `nth` counts from 0.

    ("cube", round, nth)    The green bag: colours in order, then "plague". Spaces fill in order.
    ("customer", nth)       The pile's tiles; `nth` runs through the game. At the set-up the stalls
                            fill first, then the queue from its front.
    ("mass", round, nth)    The black bag: "monk" for each monk, then (seat, generation) for each
                            member. Picks do not count in `nth`. A round has exactly one mass.

What can be compared
--------------------
`snapshot()` holds at every decision, and `Table.snapshot` and `Family.snapshot` list its keys.
`score_pad(seat)` gives the points by source as if the game ended now, `tiebreak(seat)` the pair
(customers served, living members), and `win_shares()` each seat's share of the win.

Players who decline their actions can put off the end for ever, so a caller needs a round cap.
"""

from .game import Game

__all__ = ["Game"]
