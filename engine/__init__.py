"""The game of Konchinka in plain Python: no framework, no clock, no global randomness.

A *side* is who scores (a player, or two partners) and a *seat* is a player's chair.
Both are numbered from 0 in the order of play. Money is in whole minor units.
"""
