"""The pictures that kinds name. A rule file may come from a stranger, so it reaches only pictures in its own folder."""

from __future__ import annotations

from pathlib import Path

from zasady.errors import Report
from zasady.loading.loaded import Loaded

TYPES = {".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".webp": "image/webp"}
MOST_BYTES = 20_000_000


def pictures_of(loaded: Loaded, report: Report) -> dict[str, Path]:
    """By the kind's id. A file that a record carries has no folder, and so no pictures."""
    folders = {it: Path(it.path).resolve().parent for file in loaded.files if file.on_disk for it in file.sources}
    found = {}
    for kind in loaded.rules.kinds:
        if kind.picture_span and (folder := folders.get(kind.picture_span.source)):
            name = kind.display["picture"]
            path, problem = _located(folder, name.replace("\\", "/"))
            if path:
                found[kind.id] = path
            else:
                report.warn(kind.picture_span, "no-picture", f"The picture '{name}' is left out: {problem}.")
    return found


def _located(folder: Path, name: str) -> tuple[Path | None, str]:
    outside = None, "it must lie in the folder of this file, or in one inside that"
    # Checked before the disk is asked, since on Windows even looking at //server/share reaches the network.
    if name.startswith("/") or ":" in name or ".." in name.split("/"):
        return outside
    if Path(name).suffix.lower() not in TYPES:
        return None, "it must be a PNG, JPEG or WebP file"
    try:
        path = (folder / name).resolve()
        if not path.is_relative_to(folder) or path.suffix.lower() not in TYPES:
            return outside
        if not path.is_file():
            return None, "there is no such file"
        return (path, "") if path.stat().st_size <= MOST_BYTES else (None, f"it has over {MOST_BYTES:,} bytes")
    except (OSError, ValueError, RuntimeError):
        return None, "it cannot be read"
