"""The search for a house rule that makes a game fair, and its proof."""
