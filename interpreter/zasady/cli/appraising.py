"""What `worth` and `tune` share: their flags, the cards that they are about, and going on after a stop."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from zasady import Error, Game, UsageError
from zasady.bots.engines import may_be_native
from zasady.bots.learning.request import LEARNER
from zasady.bots.names import is_built_in
from zasady.cli import options, studies
from zasady.cli.output import show_error
from zasady.errors import no_such, printable
from zasady.files.cache import cache_folder, digest
from zasady.files.writing import check_writable, write_atomically
from zasady.game import loaded_of
from zasady.lab.speech import count, tell
from zasady.lab.worth import output
from zasady.lab.worth.appraisal import Setting
from zasady.lab.worth.cards import news
from zasady.lab.worth.families import affordable_games
from zasady.lab.worth.findings import Findings
from zasady.lab.worth.notebook import Notebook, discard_stale
from zasady.lab.worth.workshop import Workshop
from zasady.language.merge import carried
from zasady.loading.loaded import from_texts
from zasady.loading.written import evaluate_of
from zasady.text import shell
from zasady.text.terminal import progress_bar

FEWEST_GAMES, MOST_GAMES = 20, 1_000_000


def configure(parser: argparse.ArgumentParser, ids: str, games: str) -> None:
    options.add_game(parser)
    parser.add_argument("ids", metavar="ID", nargs="*", help=ids)
    about = "an expansion whose cards count as the game's own; repeatable"
    parser.add_argument("--base-with", metavar="EXPANSION", action="append", default=[], help=about)
    number = options.whole_number(FEWEST_GAMES)
    parser.add_argument("-n", "--games", metavar="N", type=number, help=f"{games} (default: 6,000 or more)")
    options.add_seats(parser, LEARNER)
    studies.add_workers(parser)
    about = "where games are noted, to go on after a stop (default: in the cache, until the command ends)"
    parser.add_argument("--progress", metavar="FILE", type=Path, help=about)
    studies.add_files(parser)


class Session:
    def __init__(self, command: str, args: argparse.Namespace, own_flags: Sequence[str] = ()) -> None:
        """`own_flags` are those of this command alone that change its games."""
        self._args = args
        self.game: Game = studies.Rules(args.game, [*args.base_with, *args.expansions], args.settings).load()
        self.loaded = loaded_of(self.game)
        self.new = self._news()
        self.asked = list(dict.fromkeys(args.ids)) or self.new
        self._bots = options.seats(args, self.game)
        args.games = args.games or affordable_games(self.loaded.playable_engine(len(self._bots), "seeded"))
        self._check()
        self._words = ["zasady", command, args.game, *args.ids, *studies.Rules("", args.base_with).flags("--base-")]
        self._words += [*studies.Rules("", args.expansions, args.settings).flags(), *own_flags]
        evaluate = evaluate_of(self.loaded)
        identity = self.loaded.identity | ({"evaluate": evaluate} if evaluate else {})
        question = digest([command, identity, self.asked, self.new, self._bots, args.games, list(own_flags)])
        self._notebook = Notebook(args.progress or cache_folder() / "progress" / f"{question}.jsonl", question)
        self._read_notebook()
        is_native = args.engine != "python" and may_be_native(self._bots)
        self.setting = Setting(tuple(self._bots), "native" if is_native else "python", args.games, options.seed(args))
        self.workshop = Workshop(partial(studies.crew, args), self._notebook, args.jobs)

    def _news(self) -> list[str]:
        args, files = self._args, self.loaded.files
        if len(files) == 1:
            return []
        base = from_texts(carried(files[:1], bundled_too=True), {})
        if args.base_with:
            base = loaded_of(studies.Rules(args.game, args.base_with).load())
        return news(base.rules, self.loaded.rules)

    def _check(self) -> None:
        args, rules = self._args, self.loaded.rules
        cards = [kind.id for kind in rules.kinds if kind.catalogue in rules.catalogues]
        if unknown := next((it for it in args.ids if it not in cards), None):
            raise UsageError(printable(no_such("card", unknown, cards)[0]))
        if guest := next((name for name in self._bots if not is_built_in(name)), None):
            raise UsageError(printable(f"Cards are measured by the built-in bots, and {guest!r:.100} is none of them."))
        if args.games > MOST_GAMES:
            raise UsageError(f"Cards are measured in at most {MOST_GAMES:,} games.")
        outputs = {"--progress": args.progress, "-o": getattr(args, "output", None)}
        studies.check_flags(args, [self.game], {"--report": args.report, "--csv": args.csv} | outputs)

    def _read_notebook(self) -> None:
        args, notebook = self._args, self._notebook
        if args.progress:
            check_writable(args.progress)
            notebook.read()
            if None not in (args.seed, notebook.seed) and args.seed != notebook.seed:
                raise UsageError(printable(f"{args.progress} was begun with --seed {notebook.seed}."))
        else:
            with suppress(UsageError, OSError):
                notebook.read()
        if notebook.seed is not None and args.seed in (None, notebook.seed):
            args.seed = notebook.seed
            print(tell("worth going on", count(notebook.games, "game"), args.seed), file=sys.stderr)

    @property
    def command(self) -> str:
        args, setting = self._args, self.setting
        table = ["-n", str(setting.games), "--players", str(len(setting.bots)), "--bots", args.bots]
        language = ["--lang", args.lang] if args.lang != "en" else []
        return shell.command(*self._words, *table, "--seed", str(setting.seed), *language)

    @contextmanager
    def resumable(self) -> Iterator[None]:
        self._notebook.begin(self.setting.seed)
        try:
            yield
        except KeyboardInterrupt:
            with suppress(OSError):
                print(tell("worth resume"), file=sys.stderr)
            raise
        if not self._args.progress:
            self._notebook.discard()
            discard_stale(self._notebook.path.parent)

    @contextmanager
    def bar(self, games: int) -> Iterator[None]:
        before = self.workshop.games
        with progress_bar(games, tell("games")) as advance:

            def watch(played: int) -> None:
                with suppress(OSError):
                    advance(played - before, "")

            self.workshop.watch = watch
            yield

    def put_out(self, findings: Findings, data: object, lines: Sequence[str], written: Sequence[Path] = ()) -> int:
        """Gives the exit code. The files come first, since a terminal that was closed fails all printing."""
        args, wrote, errors = self._args, list(written), list[Error]()
        outputs: list[tuple[Path | None, Callable[[Findings], str]]]
        outputs = [(args.csv, partial(output.as_csv, decimal_comma=args.decimal_comma)), (args.report, _page)]
        for path, render in outputs:
            try:
                if path:
                    write_atomically(path, render(findings))
                    wrote.append(path)
            except UsageError as error:
                errors.append(error)
        print(json.dumps(data) if args.json else "\n".join(lines), flush=True)
        if findings.fault:
            print(printable(f"\n{tell('worth first failure')}\n{findings.fault}"), file=sys.stderr)
        for path in wrote:
            print(printable(tell("wrote", path)), file=sys.stderr)
        for refusal in errors:
            show_error(refusal)
        return 2 if errors else 1 if findings.failed else 0


def _page(findings: Findings) -> str:
    from zasady.lab.worth.report import as_html

    return as_html(findings)
