"""Reading, writing and naming files."""
