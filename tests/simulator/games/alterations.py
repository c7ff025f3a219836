"""Random values for any game's edition. The limits are read from the schema, so they follow it."""

from functools import cache


class RandomEditions:
    """Families of editions that validate. A game's subclass knows what its schema cannot say."""

    fixed_keys = ()  # that have only one valid value

    def __init__(self, built_in):
        self._built_in = built_in
        self.families = (self.built_in, self.generous, self.altered, self.extreme)

    def generous(self, rng):
        """The built-in components, with the means for aimless players to get to all of them."""
        raise NotImplementedError

    def enrich(self, values):
        """Give the players ample money."""
        raise NotImplementedError

    def redraw(self, values, rng, share):
        """Alter about `share` of the values that are names, which no schema can list."""

    def mend(self, values):
        """Make values suit each other. The house rules' lists by seat are seen to."""

    def any(self, rng):
        return rng.choice(self.families)(rng)

    def built_in(self, rng):
        return self._built_in

    def altered(self, rng):
        """Values near the built-in ones."""
        return self._altered(rng, share=rng.choice([0.2, 0.8]), at_limit=0)

    def extreme(self, rng):
        """Some or all values at the least or the most that validates."""
        return self._altered(rng, share=1, at_limit=rng.choice([0.05, 0.3, 1]))

    def at_the_limit(self, pick):
        """Every number and every list's length at its limit. `pick` is `min` or `max`."""
        game = self._built_in.game
        return self._valid(_limit(game, _schema(game), self._built_in.values, pick))

    def _altered(self, rng, share, at_limit):
        values = Alteration(self._built_in, rng, share, at_limit).values()
        self.redraw(values, rng, share)
        if rng.random() < 0.5:
            self.enrich(values)
        return self._valid(values)

    def _valid(self, values):
        for players, table in values["players"].items():
            for name in (name for name in table if name.startswith("extra_")):
                table[name] = (table[name] * int(players))[: int(players)]
        self.mend(values)
        return self._built_in.changed(values)


class Alteration:
    def __init__(self, edition, rng, share, at_limit):
        self.edition, self.rng, self.share, self.at_limit = edition, rng, share, at_limit

    def values(self):
        return self._value(_schema(self.edition.game), self.edition.values)

    def _value(self, schema, old):
        schema, rng = _resolved(self.edition.game, schema), self.rng
        if "properties" in schema:
            return {key: self._value(part, old[key]) for key, part in schema["properties"].items()}
        if "patternProperties" in schema:  # things that the edition names
            (part,) = schema["patternProperties"].values()
            return {key: self._value(part, each) for key, each in old.items()}
        if "items" in schema and old:
            length = self._number(len(old), schema.get("minItems", 0), schema.get("maxItems", 4))
            return [self._value(schema["items"], old[i % len(old)]) for i in range(length)]
        if schema.get("type") == "integer":
            return self._number(old, *_bounds(schema))
        if rng.random() >= self.share:
            return old
        if "propertyNames" in schema:  # goods
            kinds = schema["propertyNames"]["enum"]
            goods = rng.sample(kinds, min(rng.choice([0, 1, 1, 1, 2, 2, 6]), len(kinds)))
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


def _limit(game, schema, old, pick):
    schema = _resolved(game, schema)
    if "properties" in schema:
        return {
            key: _limit(game, part, old[key], pick) for key, part in schema["properties"].items()
        }
    if "patternProperties" in schema:
        (part,) = schema["patternProperties"].values()
        return {key: _limit(game, part, each, pick) for key, each in old.items()}
    if "items" in schema and old:
        length = pick(schema.get("minItems", 0), schema.get("maxItems", 4))
        return [_limit(game, schema["items"], old[0], pick) for _ in range(length)]
    if "propertyNames" in schema:
        count = _limit(game, schema["additionalProperties"], 0, pick)
        return dict.fromkeys(schema["propertyNames"]["enum"], count)
    return pick(_bounds(schema)) if schema.get("type") == "integer" else old


def _bounds(schema):
    return schema["ge"], schema["le"]  # pydantic's names for limits that follow a validator


@cache
def _schema(game):
    return game.schema.model_json_schema()


def _resolved(game, schema):
    return _schema(game)["$defs"][schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema
