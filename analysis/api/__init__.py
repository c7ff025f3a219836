"""The commands as Python functions. Bad input raises `InputError`."""
