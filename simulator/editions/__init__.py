"""Card values: their evidence, their limits and their files."""
