import sys

# PettingZoo refuses this Python, so pyproject.toml leaves it out.
collect_ignore = ["test_aec.py"] if sys.version_info >= (3, 15) else []
