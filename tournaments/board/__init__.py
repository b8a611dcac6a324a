"""What is watched: a tournament's page, the hall screen, slips and standings."""
