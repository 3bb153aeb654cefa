"""From files to a checked program: read, merge, schema, parse, check."""
