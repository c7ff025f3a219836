"""All that is compiled and shared: the game interface, records and luck."""
