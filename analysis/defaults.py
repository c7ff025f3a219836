"""The defaults that the commands and the Python functions share. It imports nothing, for --help."""

MARGIN = 1.0  # percentage points of a rate, or units of another metric
THOROUGH_GAMES, THOROUGH_ARM_GAMES = 40_000, 12_000  # for each player count
COMPARE_GAMES, PRECISION_CAP, REFIT_GAMES = 20_000, 1_000_000, 100_000  # for each arm
EDITIONS = 100  # how many editions a sensitivity study draws
MIN_EDITIONS, MAX_EDITIONS = 3, 2000
SEARCHER = "mcts:64"  # one of the players with which a sensitivity study repeats its findings
# The defaults of `rebalance`: a gap in percentage points, and a number of changed values.
FAIR_GAP, MAX_CHANGES = 5.0, 6
EXTRACT_GAMES = 1000
ANALYSE_SECONDS, REVIEW_SECONDS = 2.0, 30.0
OPENING_DEALS = 200
