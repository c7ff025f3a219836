"""Prices, whether a village can meet them, and paying them one good at a time."""

from dataclasses import dataclass
from functools import lru_cache

from .terms import GOODS


@dataclass(frozen=True)
class Price:
    time: int = 0
    coins: int = 0
    goods: tuple = ()  # (good, coins that may replace it or 0), in the order of payment


def card_price(card, gray=None):
    """The price on a black banner, plus that of the last journey's gray banner, if given."""
    gray = gray or {}
    goods = _listed(gray, 0) + _listed(card.get("goods") or {}, card.get("coins_per_good", 0))
    return Price(
        time=card.get("time", 0) + gray.get("time", 0),
        coins=card.get("coins", 0) + gray.get("coins", 0),
        goods=_in_payment_order(goods),
    )


def customer_price(customer):
    return Price(goods=_in_payment_order(_listed(customer.get("goods") or {}, 0)))


def can_pay(village, price, coins_for_dice=0):
    """Time is never lacking, so only coins and goods count."""
    purse = _purse(village)
    purse["coins"] -= coins_for_dice + price.coins
    return purse["coins"] >= 0 and _covers(purse, price.goods)


def pay(village, price):
    village.time += price.time
    village.coins -= price.coins
    for paid, (good, coins) in enumerate(price.goods, start=1):
        moves = set()
        for source, rest in _ways_to_pay(_purse(village), good, coins):
            if not _covers(rest, price.goods[paid:]):
                continue
            if source == "field_plow":
                moves |= {("pay_field_plow", i) for i, plow in enumerate(village.fields) if plow}
            else:
                moves.add(("pay", source))

        match (yield moves):
            case ("pay_field_plow", i):
                village.fields[i] = False
            case ("pay", "coins"):
                village.coins -= coins
            case ("pay", "wild"):
                village.wild -= 1
            case ("pay", own_good):
                village.goods[own_good] -= 1


def _listed(counts, coins):
    return [(good, coins) for good in (*GOODS, "any") for _ in range(counts.get(good, 0))]


def _in_payment_order(goods):
    order = (*GOODS, "any")
    return tuple(sorted(goods, key=lambda owed: (owed[1] > 0, order.index(owed[0]))))


def _purse(village):
    return {
        **village.goods,
        "field_plow": sum(village.fields),
        "wild": village.wild,
        "coins": village.coins,
    }


def _ways_to_pay(purse, good, coins):
    """Each source that can pay for one good, with the purse that it would leave."""
    amounts = dict.fromkeys(GOODS if good == "any" else [good], 1)
    amounts["wild"] = 1
    if good in ("plow", "any"):
        amounts["field_plow"] = 1
    if coins:
        amounts["coins"] = coins
    return [
        (source, {**purse, source: purse[source] - amount})
        for source, amount in amounts.items()
        if purse[source] >= amount
    ]


def _covers(purse, goods):
    return not goods or _some_way_covers(tuple(purse.items()), goods)


@lru_cache(maxsize=100_000)  # many orders of paying leave the same purse
def _some_way_covers(purse, goods):
    return any(_covers(rest, goods[1:]) for _, rest in _ways_to_pay(dict(purse), *goods[0]))
