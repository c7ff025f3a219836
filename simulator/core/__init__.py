"""What every game shares: records, the compiler, luck, the game interface and editions."""
