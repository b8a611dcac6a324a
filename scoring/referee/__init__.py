"""The rules of the game, and what a card may take."""
