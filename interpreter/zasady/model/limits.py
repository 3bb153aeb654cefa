"""How large a game may be. Each limit is far above real use."""

PLAYERS = 16
KINDS = 5_000
THINGS = 10_000
SPACES = 2_500
TILE = 50
"""Cells that one tile covers."""
PATHS = 1_000_000
"""That one `longest_path` may try."""
SLOTS = 500_000
"""Zones and counters in a state, counting each owner's separately."""
NUMBER = 10**12
LIST = 20_000
EFFECT_CHARACTERS = 20_000
NESTING = 60
"""Of brackets, operators and blocks within one effect or formula."""
GENERATED_LINES = 150_000
SUM = 10**18
"""Of a sum on the way to a result. Two of them still fit 64 bits."""
WORK = 250_000_000
"""Between two decisions, or in one formula that is read from outside. Each operation's row gives its cost."""
DEPTH = 10_000
"""Times that verbs, values and triggers may lead back into themselves."""
PAUSED_DEPTH = 60_000
"""Verbs, triggers and phases that wait for one decision."""
DECISIONS = 100_000
"""In one game that bots play, after which it is taken not to end."""
