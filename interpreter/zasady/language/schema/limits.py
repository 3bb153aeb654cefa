"""How much a game may give the checker to do. The limits on the game itself are in model/limits.py."""

ENTRIES = 1_000
"""In one table, such as `zones` or `verbs`; kinds, things and spaces have limits of their own."""
CATALOGUES = 100
FIELDS = 100
"""In one catalogue."""
FACES = 30_000
"""On all different things and dice together."""
FIELD_VALUES = 200_000
"""In all kinds and things together, counting defaults, what is inherited, and each item of a list."""
CODE_CHARACTERS = 150_000
"""In all effects and formulas together, counting what is inherited."""
WRITTEN_OUT = 300_000
"""Items that formulas bring in by a name, such as the kinds of a catalogue, counted at each use."""
CHAIN = 50
"""Values and verbs that wait to be checked, each for the result of the next."""
FINDINGS = 100
"""Errors after which checking stops, and warnings of one sort."""
TEAMS = 20
