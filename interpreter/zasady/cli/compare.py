"""`zasady compare`"""

from __future__ import annotations

import argparse

from attrs import evolve

from zasady import Game, UsageError
from zasady.cli import studies
from zasady.cli.studies import Rules
from zasady.errors import printable
from zasady.game import loaded_of
from zasady.lab.speech import speaking, tell
from zasady.lab.study import Version
from zasady.lab.sweep import Sweep
from zasady.text import shell


def configure(parser: argparse.ArgumentParser) -> None:
    studies.configure(parser)
    group = parser.add_argument_group("what to compare", "--with and --set make the change, unless there is a --sweep.")
    group.add_argument(
        "--sweep", metavar="NAME=VALUES", action="append", help="an option or CARD.FIELD, with 0..4, 0..20:5 or a,b"
    )
    group.add_argument("--base-with", metavar="EXPANSION", action="append", default=[], help="on both sides")
    group.add_argument("--base-set", metavar="OPTION=VALUE", action="append", default=[], help="on both sides")
    group.add_argument("--other-seeds", action="store_true", help="do not pair the games; alone, this shows the noise")


def run(args: argparse.Namespace) -> int:
    with speaking(args.lang):
        return _compare(args)


def _compare(args: argparse.Namespace) -> int:
    base, change = Rules(args.game, args.base_with, args.base_set), Rules(args.game, args.expansions, args.settings)
    changed = _on_top(base, change)
    command = ["compare", args.game, *base.flags("--base-"), *change.flags(), *["--other-seeds"] * args.other_seeds]
    if args.sweep:
        return _sweep(args, command, changed)
    before, after = base.load(), changed.load()
    if not args.other_seeds and not change.flags():
        advice = "Name a change with --with, --set or --sweep."
        if before.expansions and not base.expansions:
            meant = shell.command("zasady", "compare", before.id, "--with", args.game)
            advice = f"To try this expansion, write: {meant}"
        raise UsageError(printable(f"There is nothing to compare. {advice}"))
    versions = [
        Version(tell("as it is"), before),
        Version(_label(before, after), after, own_seeds=args.other_seeds),
    ]
    return studies.conduct(args, command, versions, [base, changed])


def _on_top(base: Rules, change: Rules) -> Rules:
    overruled = {setting.partition("=")[0].strip() for setting in change.settings}
    kept = [setting for setting in base.settings if setting.partition("=")[0].strip() not in overruled]
    return Rules(base.game, [*base.expansions, *change.expansions], [*kept, *change.settings])


def _label(before: Game, after: Game) -> str:
    added = [name for name in after.expansions if name not in before.expansions]
    defaults = {name: option.default for name, option in loaded_of(after).rules.options.items()} | before.options
    settings = [f"{name}={value}" for name, value in after.options.items() if value != defaults[name]]
    return tell("with", ", ".join(added + settings)) if added or settings else tell("same rules")


def _sweep(args: argparse.Namespace, command: list[str], rules: Rules) -> int:
    if len(args.sweep) > 1:
        raise UsageError("--sweep varies one thing at a time. Run a study for each.")
    sweep = Sweep.parse(args.sweep[0])
    versions, places = sweep.versions(rules.load())
    versions[1:] = [evolve(version, own_seeds=args.other_seeds) for version in versions[1:]]
    # No flag of `zasady run` patches a card.
    named = [
        None if sweep.card else _on_top(rules, Rules(args.game, (), [f"{sweep.name}={value}"]))
        for value, place in zip(sweep.values, places, strict=True)
        if place
    ]
    return studies.conduct(args, [*command, "--sweep", args.sweep[0]], versions, [rules, *named], (sweep, places))
