"""Draws and standings, as pure as the engine: no Django, no clock, and only seeded randomness.

An *entrant* is a player in an event, and a lower *seed* is a stronger one. A *table* is one
meeting, and holds a match once two or more are present at it. Swiss and round robin go in
*rounds* that the organiser opens. A *bracket* opens its own tables as results come in.
"""
