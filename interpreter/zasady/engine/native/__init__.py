"""Runs an engine's generated code, the kernel and their callers as WebAssembly."""
