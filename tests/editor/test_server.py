"""The language server over standard input and output, with a real client."""

import asyncio
import subprocess
import sys

import pytest
import pytest_asyncio
import pytest_lsp
from lsprotocol import types as lsp

from editor.samples import GAME, HEADER, card, cut, line_number, split_cursor

pytestmark = pytest.mark.asyncio(loop_scope="module")

COMMAND = [sys.executable, "-c", "from zasady.cli import main; raise SystemExit(main(['lsp']))"]


@pytest_lsp.fixture(scope="module", loop_scope="module", config=pytest_lsp.ClientServerConfig(server_command=COMMAND))
async def client(lsp_client: pytest_lsp.LanguageClient):
    capabilities = pytest_lsp.client_capabilities("visual-studio-code")
    lsp_client.watched = []
    lsp_client.feature(lsp.CLIENT_REGISTER_CAPABILITY)(lambda params: lsp_client.watched.extend(params.registrations))
    lsp_client.offered = (await lsp_client.initialize_session(lsp.InitializeParams(capabilities))).capabilities
    yield
    await lsp_client.shutdown_session()


class Editor:
    def __init__(self, client, folder):
        self.client, self.folder, self.opened = client, folder, set()

    def id(self, name):
        return lsp.TextDocumentIdentifier(name if ":" in name else (self.folder / name).as_uri())

    def type(self, marked, name="more.yaml"):
        """Opens or changes the document, and gives the place of the cursor."""
        (text, position), uri = split_cursor(marked), self.id(name).uri
        self.client.diagnostics.clear()
        if name in self.opened:
            change = lsp.TextDocumentContentChangeWholeDocument(text)
            document = lsp.VersionedTextDocumentIdentifier(version=2, uri=uri)
            self.client.text_document_did_change(lsp.DidChangeTextDocumentParams(document, [change]))
        else:
            item = lsp.TextDocumentItem(uri, "yaml", 1, text)
            self.client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))
        self.opened.add(name)
        return {"text_document": self.id(name), "position": position}

    def close(self, name):
        self.client.diagnostics.clear()
        self.opened.remove(name)
        self.client.text_document_did_close(lsp.DidCloseTextDocumentParams(self.id(name)))

    async def findings(self, name="more.yaml"):
        async with asyncio.timeout(30):
            while self.id(name).uri not in self.client.diagnostics:
                await asyncio.sleep(0.005)
        return list(self.client.diagnostics[self.id(name).uri])

    async def errors(self, name="more.yaml"):
        return [it for it in await self.findings(name) if it.severity == lsp.DiagnosticSeverity.Error]

    async def complete(self, *typed):
        found = await self.client.text_document_completion_async(lsp.CompletionParams(**self.type(*typed)))
        return {item.label: item for item in found.items}

    async def hover(self, *typed):
        found = await self.client.text_document_hover_async(lsp.HoverParams(**self.type(*typed)))
        return found and found.contents.value

    async def definition(self, *typed):
        return self.places(await self.client.text_document_definition_async(lsp.DefinitionParams(**self.type(*typed))))

    async def references(self, *typed, declaration=False):
        params = lsp.ReferenceParams(context=lsp.ReferenceContext(declaration), **self.type(*typed))
        return self.places(await self.client.text_document_references_async(params))

    async def outline(self, name):
        return await self.client.text_document_document_symbol_async(lsp.DocumentSymbolParams(self.id(name)))

    def places(self, locations):
        return sorted((it.uri.rpartition("/")[2], it.range.start.line) for it in locations)


@pytest_asyncio.fixture(loop_scope="module")
async def editor(client, tmp_path):
    folder = tmp_path / "gry żółte"
    folder.mkdir()
    (folder / "orchard.yaml").write_text(GAME, encoding="utf-8")
    editor = Editor(client, folder)
    yield editor
    for name in list(editor.opened):
        editor.close(name)


def in_game(part):
    return "orchard.yaml", line_number(GAME, part)


async def test_a_slip_inside_an_unsaved_effect_is_found_fixed_and_cleared(editor):
    text = card("effect: |", "  draw 1", "  move hand to baskte")
    editor.type(text)
    [error] = await editor.errors()
    assert (cut(text, error.range), error.code) == ("baskte", "unknown-name")
    params = lsp.CodeActionParams(editor.id("more.yaml"), error.range, lsp.CodeActionContext([error]))
    [action] = await editor.client.text_document_code_action_async(params)
    assert list(action.edit.changes[editor.id("more.yaml").uri]) == [lsp.TextEdit(error.range, "basket")]
    editor.type(text.replace("baskte", "basket"))
    assert await editor.errors() == []


@pytest.mark.parametrize("name", ["Żółć", "🍑👩‍🌾", "Z\u0307o\u0301łc\u0301", "a\u00a0b"])
@pytest.mark.parametrize(("mark", "line_end"), [("", "\n"), ("\ufeff", "  \r\n")])
async def test_columns_are_right_however_the_line_was_typed(editor, name, mark, line_end):
    lines = HEADER + f"add: {{fruits: {{plum: {{name: {name}, effect: draw ro‸om, worth: rooom}}}}}}\n"
    marked = mark + lines.replace("\n", line_end)
    found = await editor.client.text_document_hover_async(lsp.HoverParams(**editor.type(marked)))
    text = split_cursor(marked)[0]
    assert cut(text, found.range) == "room"
    assert [cut(text, error.range) for error in await editor.errors()] == ["rooom"]


async def test_an_edit_to_the_game_reaches_its_open_expansion(editor):
    editor.type(card("effect: gain 1 wood"))
    assert await editor.errors() == []
    editor.type(GAME.replace("[wood, clay]", "[timber, clay]"), "orchard.yaml")
    assert ["wood" in error.message for error in await editor.errors()] == [True]
    editor.close("orchard.yaml")
    assert await editor.errors() == []


async def test_a_game_broken_on_disk_is_reported_at_extends(editor):
    text = card("effect: draw 1")
    editor.type(text)
    assert await editor.errors() == []
    (editor.folder / "orchard.yaml").write_text(GAME.replace("shuffle deck", "shuffle dekc"), encoding="utf-8")
    editor.client.diagnostics.clear()
    assert [it.method for it in editor.client.watched] == [lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES]
    change = lsp.FileEvent(editor.id("orchard.yaml").uri, lsp.FileChangeType.Changed)
    editor.client.workspace_did_change_watched_files(lsp.DidChangeWatchedFilesParams([change]))
    [error] = await editor.errors()
    assert cut(text, error.range) == "extends: orchard"
    assert editor.places(it.location for it in error.related_information) == [in_game("shuffle deck")]


async def test_closing_clears_the_findings(editor):
    editor.type(card("effect: drow 1"))
    assert await editor.errors()
    editor.close("more.yaml")
    assert await editor.findings() == []


async def test_other_yaml_is_left_alone(editor):
    assert await editor.complete("name: ci\nextends: base\njobs: [\n‸", "ci.yaml") == {}
    assert list(await editor.outline("ci.yaml")) == []
    editor.type(card())
    await editor.findings()
    assert editor.id("ci.yaml").uri not in editor.client.diagnostics


async def test_a_document_that_was_never_saved_extends_a_bundled_game(editor):
    marked = "format: 1\nexpansion: x\nextends: lesne\npatch:\n  species:\n    oak:\n      effect: dr‸aw 1\n"
    assert [name for name, _ in await editor.definition(marked, "untitled:Untitled-1")] == ["lesne.yaml"]
    assert await editor.errors("untitled:Untitled-1") == []


async def test_completion_replaces_the_typed_part_with_a_snippet(editor):
    marked = card("name: 🍑", "effect: ga‸")
    edit = (await editor.complete(marked))["gain (n) (good)"].text_edit
    assert (cut(split_cursor(marked)[0], edit.range), edit.new_text) == ("ga", "gain ${1:n} ${2:good}")


@pytest.mark.parametrize(
    ("effect", "parts"),
    [
        ("dr‸aw 1", ["verb draw (n)", "Take cards from the deck."]),
        ("draw a‸ll", ["verb draw all", "draw room"]),
        ("deal 1 fr‸om deck to hand", ["deal (n) from (zone source) to (zone)", "one by one"]),
        ("draw cou‸nt(hand)", ["count (list) → a number", "How many items"]),
        ("draw hand_li‸mit", ["option hand_limit", "The most cards in a hand.", "default: 5"]),
    ],
)
async def test_hover_gives_the_signature_and_description(editor, effect, parts):
    shown = await editor.hover(card(f"effect: {effect}"))
    assert [part for part in parts if part not in shown] == []


async def test_hover_shows_the_whole_card_as_patched(editor):
    shown = await editor.hover(card("worth: count(app‸le in basket)") + "patch:\n  fruits:\n    apple: {copies: 9}\n")
    for line in ("name: {en: Apple, pl: Jabłko}", "tags: [red]", "copies: 9", "worth: 2 per red in basket"):
        assert line in shown


async def test_hover_explains_keys_and_keeps_markup_as_text(editor):
    assert "Its tags." in await editor.hover(card("ta‸gs: [red]"))
    assert "Points for each copy." in await editor.hover(card("wor‸th: 1"))
    shown = await editor.hover(card("about: '![x](y.png) <b>'", "worth: count(pl‸um in hand)"))
    assert r"!\[x\](y.png) \<b\>" in shown
    assert await editor.hover(card("name: ap‸ple")) is None


async def test_definitions_lie_in_the_game_in_this_file_and_in_the_effect(editor):
    assert await editor.definition(card("effect: dr‸aw 1")) == [in_game("draw (n)")]
    assert await editor.definition(card("tags: [swe‸et]")) == [in_game("tags: [red, sweet]")]
    assert await editor.definition(card("when:", "  pic‸ked: draw 1")) == [in_game("picked (card)")]
    assert await editor.definition(HEADER + "patch:\n  fruits:\n    pe‸ar: {copies: 1}\n") == [in_game("pear:")]
    assert await editor.definition(card("worth: count(plu‸m in hand)")) == [("more.yaml", 5)]
    assert await editor.definition(card("effect: |", "  let room = 2", "  draw ro‸om")) == [("more.yaml", 7)]


async def test_references_span_the_open_files_and_tell_verbs_apart(editor):
    editor.type(card("effect: draw all; draw 3").replace("more", "other"), "other.yaml")
    uses = [("more.yaml", 6), in_game("draw 1"), in_game("draw 2"), in_game("draw room"), ("other.yaml", 6)]
    assert await editor.references(card("effect: dr‸aw 1")) == uses
    assert await editor.references(card("effect: dr‸aw 1"), declaration=True) == sorted([*uses, in_game("draw (n)")])


async def test_a_half_typed_file_is_answered_from_the_last_good_names_at_the_new_lines(editor):
    editor.type(GAME, "orchard.yaml")
    await editor.findings("orchard.yaml")
    broken = GAME.replace("players: 2\n", 'players: {min: 2,\n\nname: "Orch\n').replace("draw 1", "dr‸aw 1")
    assert await editor.definition(broken, "orchard.yaml") == [("orchard.yaml", line_number(GAME, "draw (n)") + 2)]
    assert await editor.errors("orchard.yaml")
    assert "gain (n) (good)" in await editor.complete(broken, "orchard.yaml")


@pytest.mark.parametrize(
    ("marked", "name"),
    [
        (card("tags: [red", "effect: ‸"), "more.yaml"),
        (GAME.replace("tags: [red]", "tags: [red") + "  x: ‸", "orchard.yaml"),
    ],
    ids=["expansion", "game"],
)
async def test_a_file_that_is_broken_when_opened_is_answered_too(editor, marked, name):
    assert "draw (n)" in await editor.complete(marked, name)


async def test_the_outline_lists_sections_entries_and_actions(editor):
    editor.type(GAME, "orchard.yaml")
    sections = {symbol.name: symbol for symbol in await editor.outline("orchard.yaml")}
    assert [(it.name, it.detail) for it in sections["fruits"].children] == [("apple", "Apple"), ("pear", None)]
    apple = sections["fruits"].children[0].range
    assert (apple.start.line, apple.end.line) == (line_number(GAME, "apple:"), line_number(GAME, "2 per red"))
    assert [it.name for it in sections["verbs"].children] == ["draw (n)", "draw all", "gain (n) (good)"]
    assert [it.name for it in sections["phases"].children[0].children[0].children] == ["pick"]


async def test_words_in_effects_have_colours(editor):
    text = HEADER + "add:\n  verbs:\n    żuj (n): {about: 🍑 red, do: gain n wood if 2 > count(red in hand)}\n"
    editor.type(text)
    found = await editor.client.text_document_semantic_tokens_full_async(
        lsp.SemanticTokensParams(editor.id("more.yaml"))
    )
    legend, shown, line, column = editor.client.offered.semantic_tokens_provider.legend.token_types, {}, 0, 0
    for down, across, size, type_, _ in zip(*[iter(found.data)] * 5, strict=True):
        line, column = line + down, across if down else column + across
        shown[cut(text, lsp.Range(lsp.Position(line, column), lsp.Position(line, column + size)))] = legend[type_]
    assert shown == {
        "gain": "function",
        "n": "parameter",
        "wood": "enumMember",
        "if": "keyword",
        "2": "number",
        "count": "method",
        "red": "type",
        "in": "keyword",
        "hand": "namespace",
    }


async def test_a_rule_test_knows_the_names_of_its_game(editor):
    marked = "format: 1\ngame: orchard\ntests:\n  one:\n    given:\n      players:\n        p1: {hand: [app‸le]}\n"
    assert await editor.definition(marked, "cases.yaml") == [in_game("apple:")]
    assert "pear" in await editor.complete(marked, "cases.yaml")
    formula = marked.replace("‸", "") + "    then: count(han‸) is 1\n"
    assert "hand" in await editor.complete(formula, "cases.yaml")
    assert [it.code for it in await editor.findings("cases.yaml")] == ["unknown-name"]


async def test_it_ends_quietly_when_the_editor_goes():
    ended = subprocess.run(COMMAND, input=b"", capture_output=True, timeout=60)
    assert (ended.returncode, ended.stdout, ended.stderr) == (1, b"", b"")
