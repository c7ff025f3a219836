"""What players make of Village: ratings for the heuristic, features for the network."""
