"""Plain, slow rules of My Village, to compare with the compiled engine move by move.

They are written from the rulebook and must share no code with the engine.

A step that needs decisions is a generator: `move = yield moves` offers a set of moves and
receives the chosen one. A turn therefore reads from top to bottom, starting in `game.py`.
docs/my-village.md has the rulings, and CONTRIBUTING.md says what is left out of the moves.

Prices
------
A church, council, craft (one price for its cards), field, meeting place, monk or travel stack costs
`time`, flat `coins` and `goods`, each of which `coins_per_good` coins may replace unless that is 0.
A purchase is offered only with dice that leave the whole price payable. Time and flat coins are
paid straight after the dice. Then come the goods, each asked even if there is one way to pay:
those that coins cannot replace first, and otherwise horse, beer, plow, scroll, wagon, any.

    ("pay", source)            A good, "wild" or "coins". Offers what leaves the rest payable.
    ("pay_field_plow", field)

Only after the last good does a building leave the supply, join the village and act. A monk is
taken, and the next one turned up, before anything is paid for it.

Churches and councils
---------------------
There is one of each in the edition, and all are on offer. A card plays as its `ability`, or else
as its name, with its own numbers. Moves and snapshots use its name.

Its `gain` comes once, after payment and before a council's first action: `coins`, `story` onto the
tree, goods, and `any` as wild goods. Such goods need no building or free space, but count against
the spaces when the building or guild council produces. They are spent like any others.

    ("plow", source, field)    From "smithy" (a plow) or "guild" (a wild good), whether or not that
                               card is owned. Offered for a field without a plow if that field can
                               still be used in this turn, or if the smithy or a council of the
                               guild's ability can, and has no free space.

At an invasion, everyone who can use a church of the sanatory's ability answers ("accept",) or
("decline",), clockwise from the player on turn, who is first. A use is counted at once. After the
last answer all who were not spared lose.

Restrictions
------------
`Game(..., restrictions, tested)` binds the seat `tested`, counted from 0. `kind` is "church" or
"council".

    ("ban", kind, name)        The tested player cannot buy it.
    ("force", kind, name)      They can buy no other of its kind, and with "none" none at all.
    ("reserve", kind, name)    As force, and nobody else can buy it.
    ("grant", kind, name)      It starts in their village, not the supply, with no action or gain.
    ("grant", what, "2")       "coins" to the barn, "story" to the tree, "prestige" to the house.
    ("ban", "area", name)      They take no black banner of that area, nor a monk's steward.
    ("force", "area", name)    They take one whenever two white dice show its value.

If a forced or reserved card can be paid for, at a value that two white dice show unchanged, such
purchases are the only actions offered. The dice for it are then chosen as freely as ever. While
the card is in the supply and the player has none of its kind, its abbot or councilman can be
buried only if nobody else can. The choice of a day laborer is free.
"""

from .game import Game

__all__ = ["Game"]
