"""Fetching a tournament for a key, reading its rows, and waking Celery."""
