"""What players make of Orléans: ratings for the heuristic, features for the network."""
