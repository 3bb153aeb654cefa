"""Reads a position from its file, and reports what is wrong with how it is written."""
