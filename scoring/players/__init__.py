"""A club's roster, and the lists that it is read from."""
