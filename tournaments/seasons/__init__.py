"""Seasons: a run of tournaments, and the table that they make."""
