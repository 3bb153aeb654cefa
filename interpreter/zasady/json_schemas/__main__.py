"""Writes the files in schemas/ anew."""

from zasady import bundled
from zasady.json_schemas import shipped

for name, text in shipped().items():
    (bundled.SCHEMAS / name).write_text(text, encoding="utf-8", newline="\n")
