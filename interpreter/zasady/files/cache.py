"""Where files are kept that can be made again."""

from __future__ import annotations

import os
from pathlib import Path


def cache_folder() -> Path:
    import platformdirs

    return Path(os.environ.get("ZASADY_CACHE") or platformdirs.user_cache_path("zasady", appauthor=False))
