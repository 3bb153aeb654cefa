"""Writes the files in schemas/ anew."""

from zasady.authoring.json_schemas import shipped
from zasady.files import bundled

for name, text in shipped().items():
    (bundled.SCHEMAS / name).write_text(text, encoding="utf-8", newline="\n")
