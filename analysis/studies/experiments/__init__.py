"""Arms played against a baseline on the same seeds, to learn what something causes."""
