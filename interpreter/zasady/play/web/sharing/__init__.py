"""A table at which each player has a screen of their own."""
