"""An expansion's mistake is reported in the expansion, even where it shows in the game."""

import pytest

from zasady.authoring.validation import validate


def errors_of(tmp_path, game, text, *others):
    path = tmp_path / "mine.yaml"
    path.write_text(f"format: 1\nexpansion: mine\nextends: {game}\n{text}\n", encoding="utf-8")
    return [found for found in validate(path, others).findings if found.severity == "error"]


@pytest.mark.parametrize("removed", ["species: [lynx]", "species: [oak]", "zones: [cave]", "verbs: [turn up a card]"])
def test_removing_what_is_in_use_is_one_error_at_the_removal(tmp_path, removed):
    (error,) = errors_of(tmp_path, "lesne", f"remove: {{{removed}}}")
    assert (error.path.endswith("mine.yaml"), error.line) == (True, 4)
    assert "still use it" in error.message and "lesne.yaml:" in error.message


def test_an_error_in_a_bundled_file_names_the_expansion_that_caused_it(tmp_path):
    errors = errors_of(tmp_path, "pingwiny", "patch: {dice: {die: [gold, cement]}}")
    assert errors and all("changed by mine.yaml" in error.message for error in errors)


def test_a_conflict_with_a_bundled_expansion_stands_in_the_users_file(tmp_path):
    (error,) = errors_of(tmp_path, "lesne", "requires: alpine\npatch: {values: {removed_cards: 5}}", "woodland_edge")
    assert (error.code, error.path.endswith("mine.yaml")) == ("conflict", True)


def test_a_change_that_cannot_be_made_brings_no_errors_in_the_game(tmp_path):
    (error,) = errors_of(tmp_path, "pingwiny", "replace: {board: {spaces: [base, airport], lnks: {}}}")
    assert "'lnks'" in error.message
