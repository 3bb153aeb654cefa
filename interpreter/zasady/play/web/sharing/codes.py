"""Links as QR codes."""

from __future__ import annotations

import io

from zasady.files.extras import need
from zasady.text.terminal import styled


def as_text(url: str) -> str:
    """The blocks are the code's light parts, so without colour it suits a dark terminal."""
    out = io.StringIO()
    need("web", "--share", "segno").make_qr(url).terminal(out, compact=True, border=2)
    return "\n".join(styled(line, "bright_white on black") for line in out.getvalue().splitlines())


def as_svg(url: str) -> bytes:
    out = io.BytesIO()
    need("web", "--share", "segno").make_qr(url).save(out, kind="svg", scale=6, light="white")
    return out.getvalue()
