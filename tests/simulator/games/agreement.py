"""Names the first place where an engine and its reference rules differ."""


class Disagreement(AssertionError):
    pass


def agree(what, engine, reference):
    if engine == reference:
        return
    if isinstance(engine, list) and isinstance(reference, list) and len(engine) == len(reference):
        engine, reference = dict(enumerate(engine)), dict(enumerate(reference))
    if isinstance(engine, dict) and isinstance(reference, dict):
        for key in engine | reference:
            agree(f"{what}, {key}", engine.get(key), reference.get(key))
    raise Disagreement(f"{what}: the engine has {engine}, the reference {reference}.")
