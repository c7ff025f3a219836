"""From runs to findings. `folders` is the way in, for games that are already played."""
