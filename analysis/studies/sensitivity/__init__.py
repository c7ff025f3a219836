"""Which findings survive other card values, players and rulings."""
