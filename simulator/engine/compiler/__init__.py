"""Turns the marked functions into machine code, and caches it. Only this folder imports numba."""
