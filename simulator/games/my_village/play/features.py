LEVELS = (2,)
