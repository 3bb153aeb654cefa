"""Keeping a game on disk while it is played."""
