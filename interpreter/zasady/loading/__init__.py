"""Rules that are read, checked and ready to play."""
