"""What players make of My Village: ratings for the heuristic, features for the network."""
