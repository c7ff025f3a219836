"""How the built-in players see Orléans: the heuristic's ratings and the network's features."""
