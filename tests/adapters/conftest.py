import textwrap

import pytest


@pytest.fixture
def write(tmp_path):
    """Save the body of a rule file for two players, and give its path."""

    def save(body, name="small.yaml", players=2):
        path = tmp_path / name
        path.write_text(f"format: 1\ngame: small\nplayers: {players}\n{textwrap.dedent(body)}", encoding="utf-8")
        return path

    return save
