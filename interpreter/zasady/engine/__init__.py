"""Plays a checked program. It knows the model, and nothing of how the language is written."""
