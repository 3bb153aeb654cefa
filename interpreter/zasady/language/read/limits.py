"""How much the reader takes. Each limit is far above real use and is refused quickly."""

MAX_FILE_BYTES = 2_000_000
MAX_NESTING = 50
TOO_DEEP = f"This is nested more than {MAX_NESTING} levels deep, which is the limit."
MAX_NODES = 100_000
"""Keys, values, lists and groups of fields in one file."""
MAX_FINDINGS = 50
"""Past this many the file is probably something else altogether, and reading stops."""
MAX_CELLS = 40_000
"""Filled cells in one sheet."""
MAX_AREA = 2_000_000
"""Cells, filled or not, from A1 to the farthest filled ones, in all tabs together."""
MAX_WORKBOOK_BYTES = 20_000_000
MAX_UNPACKED_BYTES = 8_000_000
"""Of a workbook, not counting its pictures."""
MAX_TAGS = 300_000
ROWS_ABOVE_HEADER = 50
