"""Fetching a tournament for a key, reading its rows, and noting which figures are stale."""
