"""The server checks each effect by itself. A check of the whole game is the oracle for what its words mean."""

import random
import sys

import pytest
from lsprotocol import types as lsp

from editor.samples import GAME, card, cut
from zasady.cli import main
from zasady.editor import navigation
from zasady.editor.colours import colours
from zasady.editor.completion import completions
from zasady.editor.diagnostics import diagnostics
from zasady.editor.documents import Documents, file_kind
from zasady.editor.hover import hover
from zasady.editor.outline import outline
from zasady.editor.text import Text
from zasady.files import bundled
from zasady.language.check.builtins import FUNCTIONS

GAMES = bundled.game_ids()
FILES = [
    *map(bundled.game_path, GAMES),
    *(bundled.expansion_path(game, name) for game in GAMES for name in bundled.expansion_ids(game)),
]


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_every_name_means_what_the_checker_took_it_for(path):
    documents = Documents()
    document = documents.put(path.as_uri(), path.read_text(encoding="utf-8"), 1)
    reading = documents.reading(document)
    meanings = {word.span.start: word.meaning for word in reading.all_words()}
    # The checker also notes uses that no word spells (a cost uses `pay`), and names that lose to a built-in.
    wrong = [
        f"{span} {span.text}"
        for span, definition in reading.game.references
        if span.path == str(path) and span.text.split()[:1] == definition.id.split()[:1]
        if getattr(meanings.get(span.start), "id", None) != definition.id
        and meanings.get(span.start) not in FUNCTIONS.get(span.text, ())
    ]
    assert wrong == []


def test_every_request_is_answered_on_damaged_text(tmp_path):
    luck, documents, uri = random.Random(1), Documents(), (tmp_path / "orchard.yaml").as_uri()
    documents.reading(documents.put(uri, GAME, 0))
    for _ in range(150):
        at = luck.randrange(len(GAME))
        typed = luck.choice(["", " ", *"\"'[{(|:;.#-\n\t🍑", ": ", "let = ", "choose from ", "for each ", "\n- "])
        text = GAME[:at] + typed + GAME[at + luck.choice([0, 3, 40, len(GAME)]) :]
        document = documents.put(uri, text, 1)
        position, reading = document.text.position(at + len(typed)), documents.reading(document)
        for item in completions(documents, document, position, snippets=True):
            assert item.text_edit.range.start <= position == item.text_edit.range.end
        hover(documents, document, position, lsp.MarkupKind.Markdown)
        navigation.references(documents, document, position, with_definition=False)
        assert all(it.range.start <= it.range.end for it in diagnostics(documents, document))
        assert all(number >= 0 for number in colours(document.text, reading).data)
        assert all(it.selection_range.end <= it.range.end for it in outline(document.text))


@pytest.mark.parametrize(("encoding", "codec"), [("utf-8", "utf-8"), ("utf-16", "utf-16-le"), ("utf-32", "utf-32-le")])
def test_positions_in_each_encoding_that_an_editor_may_ask_for(encoding, codec):
    raw = "\ufeffone: {z\u0307ółw 🐢: two}  \r\n\rż: three"
    text = Text(raw, encoding)
    for word in ("one", "two", "three"):
        start = text.tidied.index(word)
        place = text.range(start, start + len(word))
        assert (cut(raw, place, codec), text.offset(place.start)) == (word, start)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (GAME, "game"),
        (GAME.replace("format: 1\n", ""), "game"),
        (card(), "expansion"),
        ("extends: lesne\nadd:\n", "expansion"),
        ('{"format": 1,\n "game": "x"}', "game"),
        ("format: 1\ngame: lesne\ntests: {}\n", "rule-tests"),
        ("game: lesne\nplayers:\n  - forest: [oak]\n", "position"),
        ("", None),
        ("extends: default\nrules: {}\n", None),
        ("format: json\n", None),
        ("game: chess\nplayers: [Ala, Ola]\n", None),
    ],
    ids=range(11),
)
def test_which_files_are_ours(text, kind):
    assert file_kind(text) == kind


def test_without_the_extra_the_command_says_how_to_install_it(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "pygls", None)
    assert main(["lsp"]) == 2
    assert 'pip install ".[lsp]"' in capsys.readouterr().err
