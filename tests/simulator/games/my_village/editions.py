"""Random editions that validate. The limits are read from the schema, so they follow it."""

from simulator.core.editions import built_in_edition
from simulator.games.my_village import GAME

SCHEMA = GAME.schema.model_json_schema()
BUILT_IN = built_in_edition(GAME)


def random_edition(rng):
    return rng.choice([built_in, generous, altered, extreme])(rng)


def built_in(rng):
    return BUILT_IN


def generous(rng):
    """The built-in cards, with the means for aimless players to get to all of them."""
    rulings = {name: rng.random() < 0.5 for name in BUILT_IN["rulings"]}
    changes = {"start_coins.*": 99, "life_track": 16, "rulings": rulings}
    if rng.random() < 0.5:
        changes |= {"craft.*.banners": ["any"] * 4, "craft.*.use_time": 0}
    return BUILT_IN.changed(changes)


def altered(rng):
    """Values near the built-in ones."""
    return _Alteration(rng, share=rng.choice([0.2, 0.8]), at_limit=0).edition()


def extreme(rng):
    """Some or all values at the least or the most that validates."""
    return _Alteration(rng, share=1, at_limit=rng.choice([0.05, 0.3, 1])).edition()


def at_the_limit(pick):
    """Every number and every list's length at its limit. `pick` is `min` or `max`."""
    return _valid(_limit(SCHEMA, BUILT_IN.values, pick))


class _Alteration:
    def __init__(self, rng, share, at_limit):
        self.rng, self.share, self.at_limit = rng, share, at_limit

    def edition(self):
        values = self._value(SCHEMA, BUILT_IN.values)
        if self.rng.random() < 0.5:
            values["start_coins"] = [30] * 4
        return _valid(values)

    def _value(self, schema, old):
        schema, rng = _resolved(schema), self.rng
        if "properties" in schema:
            return {key: self._value(part, old[key]) for key, part in schema["properties"].items()}
        if "items" in schema:
            length = self._number(len(old), schema.get("minItems", 0), schema.get("maxItems", 4))
            return [self._value(schema["items"], old[i % len(old)]) for i in range(length)]
        if schema.get("type") == "integer":
            return self._number(old, *_bounds(schema))
        if rng.random() >= self.share:
            return old
        if "propertyNames" in schema:  # goods
            goods = rng.sample(schema["propertyNames"]["enum"], rng.choice([0, 1, 1, 1, 2, 2, 6]))
            return {good: self._value(schema["additionalProperties"], 1) for good in goods}
        if "enum" in schema:
            return rng.choice(schema["enum"])
        if "type" not in schema:  # a banner
            return "any" if rng.random() < 0.2 else rng.sample(range(2, 13), rng.randint(1, 4))
        return old != (rng.random() < 0.3) if schema["type"] == "boolean" else old

    def _number(self, old, least, most):
        if self.rng.random() < self.at_limit:
            return self.rng.choice([least, most])
        step = self.rng.randint(-2, 2) if self.rng.random() < self.share else 0
        return min(max(old + step, least), most)


def _limit(schema, old, pick):
    schema = _resolved(schema)
    if "properties" in schema:
        return {key: _limit(part, old[key], pick) for key, part in schema["properties"].items()}
    if "items" in schema:
        length = pick(schema.get("minItems", 0), schema.get("maxItems", 4))
        return [_limit(schema["items"], old[0], pick) for _ in range(length)]
    if "propertyNames" in schema:
        count = _limit(schema["additionalProperties"], 0, pick)
        return dict.fromkeys(schema["propertyNames"]["enum"], count)
    return pick(_bounds(schema)) if schema.get("type") == "integer" else old


def _bounds(schema):
    return schema["ge"], schema["le"]  # pydantic's names for limits that follow a validator


def _resolved(schema):
    return SCHEMA["$defs"][schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema


def _valid(values):
    """Mend the values that must suit each other."""
    for players, table in values["players"].items():
        seats = int(players)
        table["turns_each"] = min(table["turns_each"], 12 // seats)
        needed = 2 * seats * table["turns_each"]
        table["white_dice"] = min(max(table["white_dice"], needed - table["black_dice"]), 12)
        table["black_dice"] = max(table["black_dice"], needed - table["white_dice"])
        for extra in ("extra_coins", "extra_story", "extra_prestige"):
            table[extra] = (table[extra] * seats)[:seats]
    steward, cloister = values["steward"], values["church"]["cloister"]
    steward["coins"] = ((steward["coins"] or [0]) * len(steward["time"]))[: len(steward["time"])]
    cloister["windows"] = min(cloister["windows"], len(values["window_prestige"]))
    return BUILT_IN.changed(values)
