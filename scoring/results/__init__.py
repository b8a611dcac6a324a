"""Matches, wins and money won over any period, in friendly and tournament matches alike."""
