"""Every recipe is a clean game that ends, and does what its prose says."""

import shutil
from pathlib import Path

import pytest

from fuzz.engines import compare
from manual.page_runner import blocks, run_block, zasady
from zasady import load

RECIPES = {block.words[1]: block for block in blocks("cookbook.md")}


@pytest.mark.parametrize("file", RECIPES)
def test_recipe(file):
    run_block(RECIPES[file])
    shutil.copy(Path(__file__).parent / "recipes" / Path(file).with_suffix(".tests.yaml"), ".")
    for command in (
        ["validate", file, "--strict"],
        ["validate", file, "--play", "5", "--records", "."],
        ["run", file, "--seed", "1"],
        ["test", file],
    ):
        status, printed = zasady(*command)
        assert status == 0, printed
    compare(load(file))
