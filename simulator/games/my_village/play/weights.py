from simulator.core.records import Record


class Weights(Record):
    hand: float


MEANINGS = {"hand": ""}
