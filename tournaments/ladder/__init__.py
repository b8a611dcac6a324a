"""The club's rating, and each player's page."""
