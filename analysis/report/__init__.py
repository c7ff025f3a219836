"""Tables as findings, and findings as pages. `folders` is the way in."""
