import pytest
import yaml

from zasady.errors import Report
from zasady.language.read import Mapping, Sequence, events, read_text


def _plain(node):
    if isinstance(node, Mapping):
        return {key: _plain(entry.value) for key, entry in node.entries.items()}
    if isinstance(node, Sequence):
        return [_plain(item) for item in node.items]
    return node and node.text


@pytest.fixture
def plain():
    """Turns nodes into dicts, lists and text."""
    return _plain


@pytest.fixture(params=["CBaseLoader", "BaseLoader"])
def each_parser(request, monkeypatch):
    if not hasattr(yaml, request.param):
        pytest.skip("PyYAML was built without its C parser")
    monkeypatch.setattr(events, "LOADER", getattr(yaml, request.param))


@pytest.fixture
def read():
    """Gives a text's nodes and findings."""

    def read(text, path="rules.yaml"):
        report = Report()
        return read_text(text, path, report), report.findings

    return read
