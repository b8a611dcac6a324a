"""A club's home and its tabs, which show something of both apps."""
