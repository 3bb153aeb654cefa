"""The Python back end: flat code becomes Python source, and then functions."""
