"""The interpreter's own wording."""
