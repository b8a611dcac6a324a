"""Clubs, the keys that open them, and the links that carry keys."""
