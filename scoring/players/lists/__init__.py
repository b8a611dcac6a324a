"""A list of players as people keep one.

`names` is the way in. It gives a grid to `columns` and pasted text to `chat`, and `lines` says of
each line whether it is a name. `doubles` says who may be there already.
"""
