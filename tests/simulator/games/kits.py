"""Finds what a game's own folder here offers to the tests that every game must pass."""

from importlib import import_module

from simulator.games import PACKAGES


def kit_of(name, module="conformance"):
    return import_module(f"tests.simulator.games.{PACKAGES[name]}.{module}")
