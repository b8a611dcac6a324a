"""A list of players as people keep one: `cells` reads the file, `names` finds them in it,
and `doubles` says who may be in the club already.
"""
