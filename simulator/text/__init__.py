"""Values, keys and positions as people type them."""
