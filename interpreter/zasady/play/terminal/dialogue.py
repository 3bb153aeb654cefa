"""Asks the people at the terminal for their moves, and lets the bots make theirs."""

from __future__ import annotations

import os
import sys
import time
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from pathlib import Path

from zasady import LogLine, Move, UsageError
from zasady.engine.queries.faces import Printer
from zasady.engine.state import machine_of
from zasady.errors import nearest, one_line, printable
from zasady.play.saving.saves import Saves, resume_command
from zasady.play.scene.match import Cut, Match
from zasady.play.scene.notes import Note
from zasady.play.scene.scene import scene_of
from zasady.play.scene.view_model import Prompt, Scene
from zasady.play.terminal.drawing import Drawer
from zasady.play.terminal.picking import Picking
from zasady.stopping import is_ctrl_c, undisturbed
from zasady.text.terminal import show, styled
from zasady.text.wording import capital, in_every_language, say

_COMMANDS = {
    word: name
    for name in ("hint", "undo", "save", "scores", "log", "table", "card", "help", "quit")
    for words in in_every_language(f"command.{name}").values()
    for word in words.split()
}
_LONGEST_ANSWER = 10_000
_MOST_SUGGESTED = 4
_NEWS_EVERY = 0.5
"""Seconds, among bots alone: a line may still grow with their next move, and would then be shown twice."""
_CLEAR = "\x1b[2J\x1b[3J\x1b[H"


def clear_screen() -> None:
    """With what has scrolled out of sight."""
    if sys.platform == "win32":
        # The classic console would print the escape codes, and clear nothing.
        sys.stdout.flush()
        os.system("cls")
    else:
        print(_CLEAR, end="")


def _plain(text: str) -> str:
    """Without case, accents and invisible marks, as a word may be typed in haste."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("ł", "l").replace("_", " "))
    return " ".join("".join(it for it in letters if unicodedata.category(it) not in ("Mn", "Cf")).split())


class Dialogue:
    _picking: Picking

    def __init__(self, match: Match, saves: Saves, lang: str, notes: Sequence[Note | Cut] = ()) -> None:
        """The `notes` have just been printed."""
        self._match, self._saves, self._lang = match, saves, lang
        self._drawer = Drawer(lang, match.seats)
        self._reader = match.humans[0] if len(match.humans) == 1 else None
        """Whose secrets may be on the screen."""
        self._told: dict[int | None, int] = {}
        """For each reader: after how many moves the log was last shown to them."""
        self._table_is_due = True
        self._notes = list(notes)
        """Told since the last answer, and so to be told again if the screen is cleared."""
        self._place: tuple[Path | None, Note | None] = saves.path, None
        """What the players know of where the game is saved."""
        self._was_held_back = False
        """They wanted to leave, and have been told that the game is not saved."""

    def play(self) -> None:
        """Until the game ends. Raises `EOFError` if the players leave before that."""
        if self._match.humans and not self._match.state.over:
            show([styled(say("commands", self._lang), "dim")])
        while True:
            try:
                return self._play_on()
            except KeyboardInterrupt as stop:
                if not is_ctrl_c(stop) or not self._match.humans or self._may_leave():
                    raise

    def _may_leave(self) -> bool:
        try:
            self._saves.close(self._match)
        except UsageError as error:
            if not self._was_held_back:
                self._was_held_back, self._place = True, (self._saves.path, self._saves.trouble)
                self._note(Note("still playing", str(error)))
                return False
        return True

    def _note(self, note: Note) -> None:
        self._notes.append(note)
        show([capital(note.text(self._lang))])

    def _move(self, move: Move | str) -> None:
        self._match.play(move)
        self._saves.keep(self._match)
        self._was_held_back = False

    def _tell_place(self) -> None:
        path, trouble = place = self._saves.path, self._saves.trouble
        if place != self._place:
            self._place = place
            if trouble:
                self._note(trouble)
            elif path and self._match.humans:
                self._note(Note("saved in", printable(str(path))))

    def _play_on(self) -> None:
        match, next_news = self._match, 0.0
        while not match.state.over:
            if match.waits_for_human:
                self._ask()
                continue
            if not match.humans and time.monotonic() > next_news:
                self._tell_news()
                self._tell_place()
                next_news = time.monotonic() + _NEWS_EVERY
            self._move(match.suggestion())
        if len(match.humans) > 1 and match.has_secrets:
            self._told[None], self._reader = self._told.get(self._reader, -1), None
        self._tell_news()
        scene = scene_of(match.state, self._reader, self._lang)
        show(["", *self._drawer.table(scene), "", *self._drawer.scores(scene), styled(scene.outcome or "", "bold")])

    def _ask(self) -> None:
        seat = self._match.state.player
        if seat != self._reader:
            self._hand_over(seat)
        scene = scene_of(self._match.state, seat, self._lang)
        assert scene.question
        self._picking = Picking(scene.question)
        self._drawer.narrow(self._picking.open)
        self._tell_news()
        if self._table_is_due or not scene.question.trail:
            show(["", *self._drawer.table(scene)])
        self._table_is_due = False
        self._tell_place()
        self._show_question()
        while not self._obey(self._read(f"{say('player', self._lang, seat + 1)}> "), scene, self._picking.question):
            pass

    def _show_question(self) -> None:
        self._drawer.narrow(self._picking.open)
        show(["", *self._drawer.question(self._picking.question)])

    def _hand_over(self, seat: int) -> None:
        if not self._match.has_secrets:
            self._told[seat] = self._told.get(self._reader, -1)
        elif sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
            clear_screen()
            for note in self._notes:
                show([capital(printable(note.text(self._lang)))])
            self._read(say("pass", self._lang, say("player", self._lang, seat + 1)))
        self._reader, self._table_is_due = seat, True

    def _read(self, prompt: str) -> str:
        print(prompt, end="", flush=True)
        line = rest = sys.stdin.readline(_LONGEST_ANSWER) if sys.stdin else ""
        self._notes = []
        if not line:
            raise EOFError
        while rest and not rest.endswith("\n"):
            rest = sys.stdin.readline(_LONGEST_ANSWER)
        if not sys.stdin.isatty():
            print(one_line(line)[:200])
        return line.strip()

    def _tell_news(self) -> None:
        match, reader = self._match, self._reader
        if reader not in self._told and reader is not None:
            # A resumed game is told from the reader's last move on.
            last = match.last_move_of([reader])
            self._told[reader] = -1 if last is None else last
        seen = self._told.get(reader, -1)
        lines = match.log(reader, self._lang)
        self._show_log(lines[bisect_right(lines, seen, key=lambda line: line.moves) :])
        self._told[reader] = len(match.moves)

    def _show_log(self, lines: Iterable[LogLine]) -> None:
        for line in lines:
            indent, style = {"phase": (line.depth, "bold"), "choice": (3, "none"), "effect": (5, "dim")}[line.role]
            show([" " * indent + styled(one_line(line.text), style)])

    def _obey(self, answer: str, scene: Scene, question: Prompt) -> bool:
        """True if the game has moved on, or back."""
        word, _, rest = " ".join(answer.split(None, 1)).partition(" ")
        command = next((name for it, name in _COMMANDS.items() if _plain(it) == _plain(word)), None)
        move = _move_meant(answer, question)
        if move is None and (" " in answer or answer[:1].isalpha()):
            gap = next((it for it in " -" if it in answer), "")
            move = _move_meant(answer, self._picking.typed_whole(gap))
        if command and (not rest or (command in ("save", "card") and move is None)):
            return self._do(command, rest, scene, question)
        if move is not None and self._picking.pick(move):
            self._show_question()
            return False
        if move is not None:
            self._move(move)
        elif answer:
            show(
                [f"{say('not understood', self._lang, printable(repr(answer[:60])))} {self._advice(answer, question)}"]
            )
        return move is not None

    def _advice(self, answer: str, question: Prompt) -> str:
        """The moves that hold the typed words, or else the move or command that they are a slip for."""
        wanted = _plain(answer[:100])
        moves = {_plain(it.text): f"{n}. {one_line(it.text)}" for n, it in enumerate(question.choices, 1)}
        found = []
        if len(wanted) > 2 and not wanted.isdecimal():
            found = [told for text, told in moves.items() if wanted in text]
            commands = {it: f"'{it}'" for it in _COMMANDS if len(it) > 2}
            if not found and (near := nearest(wanted, moves | commands)):
                found = [(moves | commands)[near]]
        if 0 < len(found) <= _MOST_SUGGESTED:
            return say("did you mean", self._lang, "; ".join(found))
        return say("type a number", self._lang, len(question.choices))

    def _do(self, command: str, rest: str, scene: Scene, question: Prompt) -> bool:
        match, lang = self._match, self._lang
        match command:
            case "quit":
                if self._may_leave():
                    raise EOFError
            case "undo" if self._picking.back():
                self._show_question()
            case "undo":
                return self._undo()
            case "hint":
                number, text = self._picking.way_to(match.suggestion().key)
                if self._picking.question != question:
                    self._show_question()
                print(say("hint", lang, number + 1, one_line(text)))
            case "save":
                self._save(rest)
            case "scores":
                show(list(self._drawer.scores(scene)) or [say("no score", lang)])
            case "log":
                self._show_log(match.log(self._reader, lang))
            case "table":
                show([*self._drawer.table(scene, in_full=True), "", *self._drawer.question(question)])
            case "card" if rest:
                self._look_up(rest)
            case _:
                show([say("commands", lang), *self._drawer.question(question)])
        return False

    def _undo(self) -> bool:
        match = self._match
        if not match.can_undo:
            print(say("no undo", self._lang))
            return False
        with undisturbed():
            warning = match.undo()
            self._saves.keep(match)
        self._told = {reader: min(told, len(match.moves)) for reader, told in self._told.items()}
        self._table_is_due = True
        self._note(Note("undone"))
        if warning:
            self._note(warning)
        return True

    def _save(self, name: str) -> None:
        try:
            is_quoted = len(name) > 1 and name[0] == name[-1] in "'\""
            path = Path(name[1:-1] if is_quoted else name).expanduser() if name else None
            print(say("saved", self._lang, resume_command("play", self._saves.save(self._match, path), self._lang)))
        except (UsageError, RuntimeError) as error:  # The latter is for a ~ that names nobody.
            print(one_line(str(error)))

    def _look_up(self, name: str) -> None:
        engine, wanted = machine_of(self._match.state).engine, _plain(name)
        kinds = [kind for kind in engine.rules.kinds if wanted in _plain(f"{kind.title(self._lang)} {kind.id}")]
        printer = Printer(engine, self._lang)
        lines = [self._drawer.face(printer.face(kind)) for kind in kinds[:20]]
        show(lines or [say("no card", self._lang, printable(repr(name[:60])))])


def _move_meant(answer: str, question: Prompt) -> str | None:
    """By its number, its key or its words."""
    wanted = _plain(answer)
    digits = wanted.strip("[].)")
    if digits.isdecimal():
        is_listed = len(digits) < 10 and 1 <= int(digits) <= len(question.choices)
        return question.choices[int(digits) - 1].key if is_listed else None
    for names in ((it.key,) for it in question.choices), ((it.text, it.short) for it in question.choices):
        found = [it.key for it, own in zip(question.choices, names, strict=True) if wanted in map(_plain, own)]
        if len(found) == 1:
            return found[0]
    return None
