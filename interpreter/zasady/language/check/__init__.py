"""The check stage: resolves every name and type, and turns a draft into a program."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress

from attrs import evolve

from zasady.language.check import (
    abilities,
    board,
    components,
    definitions,
    grants,
    kinds,
    legality,
    making,
    placing,
    size,
    statements,
    teams,
    trials,
)
from zasady.language.check.constants import declare_options
from zasady.language.check.context import Context, TooLarge
from zasady.language.check.flow import Flow
from zasady.language.check.misses import gather_misses
from zasady.language.check.phases import declare_phases
from zasady.language.check.scope import Scope, new_you
from zasady.language.check.scoring import check_score
from zasady.language.check.showing import check_showing
from zasady.language.check.words import check_word
from zasady.language.read.nodes import Scalar
from zasady.language.schema.empty_headings import blame_heading
from zasady.language.schema.limits import FINDINGS
from zasady.model import code
from zasady.model import types as t
from zasady.model.rules import Counter, Describer, Rules, Words, Zone


def check(game: Context, settings: Mapping[str, object], describer: Describer) -> code.Program | None:
    """None if there are errors. Either way `game` keeps the definitions and references that were found."""
    program, earlier = None, game.report.findings
    try:
        with game.report.at_most(FINDINGS), suppress(TooLarge), game.recovering():
            size.measure_sections(game)
            program = _check_code(game, *_declare(game, settings, describer))
            legality.fill_in(game)
            trials.refuse_unforeseeable(game)
    except RecursionError:
        game.fail(game.draft.game.span, "too-large", "Steps, values and verbs lie too deep within one another.")
    gather_misses(game, earlier)
    blame_heading(game.report)
    return None if game.report.failed else program


def _declare(game: Context, settings: Mapping[str, object], describer: Describer) -> tuple[Rules, kinds.Kinds]:
    declare_options(game, settings)
    board.prepare(game)
    written = game.draft.game
    found = kinds.declare_kinds(game)
    links = written.board.links if written.board else {}
    board.declare_board(
        game, found.rows, {name: kinds.display(item.value) for name, item in links.items() if item.value}
    )
    components.declare_stores(game)
    making.declare_reserve(game)
    dice, designs = components.declare_dice(game), components.declare_things(game, found.rows)
    definitions.declare_definitions(game)
    grants.declare_grants(game, found.rows)
    sides = teams.declare_teams(game)
    phases = declare_phases(game)
    players = range(written.players.min, (written.players.max or written.players.min) + 1)
    if not players:
        game.fail(written.players.span, "wrong-value", "The players' 'min' is above their 'max'.")
    rules = Rules(
        id=written.game.text,
        span=written.span,
        name=written.name,
        about=written.about,
        players=players,
        options=game.options,
        catalogues=game.catalogues,
        kinds=tuple(game.kinds),
        tags=found.tags,
        zones={name: game.zones[name] for name in written.zones if name in game.zones},
        counters=tuple(game.counters),
        designs=designs,
        dice=dice,
        board=game.board,
        events=tuple(it.target.event for it in game.events.values() if it.target),
        phases={name: phases[name] for name in written.phases if name in phases},
        words=_words(game),
        lowest_wins=written.wins == "lowest",
        teams=sides,
        describer=describer,
    )
    game.outline = phases
    return rules, found


def _words(game: Context) -> dict[str, Words]:
    written = game.draft.game
    actions = [item for phase in written.phases.values() if phase.value for item in phase.value.actions.values()]
    for key, item in written.words.items():
        check_word(game, key, item)
    named = {item.key.text: item.value.name for item in actions if item.value and item.value.name}
    return named | {name: item.value for name, item in written.words.items() if item.value}


def _check_code(game: Context, rules: Rules, found: kinds.Kinds) -> code.Program:
    written = game.draft.game
    game.score = game.routine("the score", written.span, (new_you(),), pure=True)
    game.score.result = t.NUMBER
    placing.declare_accepting(game, found.rows)
    definitions.check_definitions(game)
    placing.check_accepting(game, found.rows)
    for script in found.scripts:
        _check_script(game, script)
    abilities.check_abilities(game, found.rows, rules.designs)
    flow = Flow(game, game.outline)
    regions = written.board.regions.count if written.board and written.board.regions else None
    main = flow.main()
    if game.makeable or game.destroys:
        rules = evolve(rules, zones={**rules.zones, game.reserve.id: game.reserve})
    return code.Program(
        rules=rules,
        main=main,
        score=game.score,
        parts=check_score(game, game.score),
        ties=tuple(definitions.formula_routine(game, "the tie-break", text, t.NUMBER) for text in written.ties),
        evaluate=_number(game, "evaluate", written.evaluate),
        regions=_number(game, "the number of regions", regions),
        starts={counter: routine for counter in game.counters if (routine := _start(game, counter))},
        accepts=game.accepts,
        first_players=flow.first_players,
        ordered=_ordered_zones(game),
        eliminates=game.eliminates,
        extra_turns=game.extra_turns,
        showing=check_showing(game),
        team=teams.check_teams(game),
    )


def _number(game: Context, title: str, text: Scalar | None) -> code.Routine | None:
    return definitions.formula_routine(game, title, text, t.NUMBER) if text else None


def _check_script(game: Context, script: kinds.Script) -> None:
    field = script.field
    parameters = (code.Local("this", field.holder), *(code.Local(name, type_) for name, type_ in field.parameters))
    if field.role == "formula":
        routine = definitions.formula_routine(game, script.title, script.text, field.type, *parameters)
    else:
        routine = game.routine(script.title, script.text.span, (new_you(), *parameters), pure=False)
        routine.body = statements.effect(Scope.of(game, routine), script.text, returns=True)
    for dispatch in (game.dispatches[field.id], *([game.own_code[field.id]] if script.own else [])):
        dispatch.routines.update(dict.fromkeys(script.kinds, routine))


def _start(game: Context, counter: Counter) -> code.Routine | None:
    item = game.draft.game.counters.get(counter.id) if counter.role == "counter" else None
    entry = item.value if item else None
    if entry is None or entry.start is None:
        return None
    owners = [code.Local(word.text, type_, certain=True) for word, type_ in zip(entry.per, counter.per, strict=True)]
    return definitions.formula_routine(game, f"the start of '{counter.id}'", entry.start, counter.type, *owners)


def _ordered_zones(game: Context) -> frozenset[Zone]:
    nodes = code.walk(*(statement for routine in game.routines for statement in routine.body))
    read = {node.store for node in nodes if isinstance(node, code.Address) and node not in game.blind}
    return frozenset(zone for zone in game.zones.values() if zone in read or zone.seen_by != "nobody")
