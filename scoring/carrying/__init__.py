"""Matches that a phone has kept to itself, brought to a club by a link or a file."""
