"""Where files are kept that can be made again, and the digests that name them."""

from __future__ import annotations

import json
import os
from hashlib import sha256
from pathlib import Path


def digest(described: object) -> str:
    return sha256(json.dumps(described, sort_keys=True).encode()).hexdigest()[:16]


def cache_folder() -> Path:
    import platformdirs

    return Path(os.environ.get("ZASADY_CACHE") or platformdirs.user_cache_path("zasady", appauthor=False))
