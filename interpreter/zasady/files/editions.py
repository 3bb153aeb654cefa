"""The bundled rule files as they once were, since saves and records name them and do not carry them.

Edition N is released/N.zip, which holds the files that changed, laid over edition N - 1.
"""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from zasady.files import bundled

FOLDER = Path(__file__).parent / "released"

Edition = dict[str, str]
"""Each file's text, by a name such as 'GAME.yaml' or 'GAME/EXPANSION.yaml'."""


def kept() -> list[Edition]:
    """The oldest first."""
    import zipfile  # Slow to import, and a new game never needs it.

    editions: list[Edition] = []
    while (path := FOLDER / f"{len(editions) + 1}.zip").exists():
        with zipfile.ZipFile(path) as archive:
            changed = {name: archive.read(name).decode() for name in archive.namelist()}
        editions.append(editions[-1] | changed if editions else changed)
    return editions


def present() -> Edition:
    paths = {f"{game}.yaml": bundled.game_path(game) for game in bundled.game_ids()}
    for game in bundled.game_ids():
        paths |= {f"{game}/{name}.yaml": bundled.expansion_path(game, name) for name in bundled.expansion_ids(game)}
    return {name: path.read_text(encoding="utf-8") for name, path in paths.items()}


def earlier(game_id: str, ids: Sequence[str]) -> list[dict[str, str]]:
    """Each other wording that these files of a game have had together, by their ids; the newest first."""
    names = {id_: f"{id_}.yaml" if id_ == game_id else f"{game_id}/{id_}.yaml" for id_ in ids}
    found: list[dict[str, str]] = []
    for edition in (present(), *reversed(kept())):
        texts = {id_: edition.get(name, "") for id_, name in names.items()}
        if texts not in found:
            found.append(texts)
    return [texts for texts in found[1:] if all(texts.values())]


def unkept() -> Edition:
    newest = kept()[-1]
    return {name: text for name, text in present().items() if newest.get(name) != text}


def keep() -> None:
    """Add an edition, if a bundled file has changed since the last. `make edition` calls this."""
    import zipfile

    if changed := unkept():
        with zipfile.ZipFile(FOLDER / f"{len(kept()) + 1}.zip", "x") as archive:
            for name, text in changed.items():
                # A bare ZipInfo has a fixed date, so the same files give the same bytes.
                archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED, 9)
