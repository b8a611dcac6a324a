"""Every change to a club, for pages and the API to call.

A service trusts that its caller fetched through `scoring.access`, and raises `Problem`.
"""
