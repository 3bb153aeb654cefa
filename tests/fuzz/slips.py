"""The small slips that people make in a rule file, one at a time."""

import re
from dataclasses import dataclass

import yaml

_PROSE = {"name", "about", "text", "en", "pl", "color", "game", "expansion"}
_WORD = re.compile(r"[^\W\d]\w+")
# Tables whose keys are of the author's choosing, so that another spelling is no mistake in itself.
_OWN_KEYS = re.compile(
    r"(\w+|board/(spaces|links)|catalogues/\w+/fields|phases/\w+/actions)$(?<!^players)(?<!^board)(?<!^name)(?<!^about)"
)
# The same for words in effects: new names, and the labels of moves.
_NEW_NAME_AFTER = re.compile(r"(\bas|\bfor each|\blet|\bchoose .* to) $")
_NEW_NAME_BEFORE = re.compile(r" from | = ")
_LABEL_BEFORE = re.compile(r":| if .*:| \w+ from .*:")


@dataclass
class Slip:
    sort: str
    start: int
    end: int
    new: str
    is_mistake: bool = False
    """The result cannot be a sound game."""

    def made_in(self, text):
        return text[: self.start] + self.new + text[self.end :]


def slips(text, rng):
    """Every place for a slip, by sort. The file is read with PyYAML alone."""
    found = []
    for path, node, is_key in _scalars(yaml.compose(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)), ()):
        start, end = node.start_mark.index, node.end_mark.index
        if is_key:
            own = _OWN_KEYS.match("/".join(path)) or path[-1:] == ("with",)
            found += [_misspelt("own name" if own else "key", word, rng, not own) for word in _words(text, start, end)]
        elif node.value and not _is_prose(path):
            for word in _words(text, start, end):
                own = "choices" in path or path in [("tags",), ("zones",)] or (len(path) == 1 and node.value == word[0])
                own = own or path[-1] in ("one", "spaces") or path[-2:-1] == ("catalogues",) or _is_new_name(text, word)
                found.append(_misspelt("own name" if own else "reference", word, rng, not own))
            if not node.style:
                found.append(Slip("type", start, end, "many" if node.value.isdigit() else rng.choice(["7", "{a: 1}"])))
    for line in re.finditer(r"^( *)([^#\n]+)", text, re.MULTILINE):
        if line[2].strip():
            found.append(
                Slip("indent", line.start(), line.end(1), " " * abs(len(line[1]) + rng.choice([-2, -1, 1, 2])))
            )
            for mark in re.compile(r"[][(){}:]").finditer(text, *line.span(2)):
                found.append(Slip("colon" if mark[0] == ":" else "bracket", *mark.span(), ""))
    return found


def _scalars(node, path):
    if isinstance(node, yaml.MappingNode):
        for key, value in node.value:
            yield path, key, True
            # An expansion writes sections as a game does.
            inner = () if key.value in ("add", "patch", "replace", "remove") and path[:1] in [(), ("with",)] else None
            yield from _scalars(value, (*path, key.value) if inner is None else inner)
    elif isinstance(node, yaml.SequenceNode):
        for item in node.value:
            yield from _scalars(item, path)
    else:
        yield path or ("",), node, False


def _is_prose(path):
    is_label = path[0] in ("words", "tags") and len(path) > 1
    return path[-1] in _PROSE or is_label or path[-2:] == ("display", "symbol") or path == ("excludes",)


def _words(text, start, end):
    words = _WORD.finditer(text, start, end)
    return [word for word in words if "#" not in text[text.rfind("\n", 0, word.start()) + 1 : word.start()]]


def _is_new_name(text, word):
    before = text[text.rfind("\n", 0, word.start()) + 1 : word.start()]
    if _NEW_NAME_AFTER.search(before):
        return True
    if _NEW_NAME_BEFORE.match(text, word.end()):
        return bool(re.search(r"choose|let|for:|^ *\w+ $", before))
    return before.strip() in ("", "may") and bool(_LABEL_BEFORE.match(text, word.end()))


def _misspelt(sort, word, rng, is_mistake):
    """With a q, which makes it no other word of the file."""
    at = rng.randrange(1, len(word[0]))
    new = word[0][:at] + "q" + word[0][at + (word[0][at] != "q" and rng.random() < 0.5) :]
    return Slip(sort, *word.span(), new, is_mistake)
