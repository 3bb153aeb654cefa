"""Turns the syntax of a function into WebAssembly's text format, in one pass that also works out the types."""
