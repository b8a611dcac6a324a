"""A list of players as people keep one: `cells` reads the file, and `names` finds them in it."""
