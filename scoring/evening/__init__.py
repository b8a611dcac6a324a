"""An ordinary evening: who is here, which tables are in play, and who plays next."""
