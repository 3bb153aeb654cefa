"""Doubts about a game that has no errors."""

from __future__ import annotations

from itertools import islice

from zasady.errors import Finding
from zasady.language.check.context import Context
from zasady.language.check.warnings.abilities import idle_abilities, rival_replacements
from zasady.language.check.warnings.additions import (
    copies_beside_things,
    misplaced_phases,
    overprinted_fields,
    rival_phases,
)
from zasady.language.check.warnings.players import unnamed_players
from zasady.language.check.warnings.reach import unreachable_spaces
from zasady.language.check.warnings.real_cards import impossible_cards
from zasady.language.check.warnings.secrets import open_secrets, telltales
from zasady.language.check.warnings.shadows import hidden_counters
from zasady.language.check.warnings.texts import stale_texts
from zasady.language.check.warnings.translations import missing_translations
from zasady.language.check.warnings.uses import Uses, silent_triggers, unused
from zasady.language.read.nodes import Mapping
from zasady.language.schema.limits import FINDINGS
from zasady.model.code import Program


def warnings(game: Context, program: Program, root: Mapping, lang: str | None = None) -> list[Finding]:
    uses, rules = Uses(game), program.rules
    sorts = (
        unused(game, rules, root, uses),
        silent_triggers(game, uses),
        rival_replacements(game),
        idle_abilities(game, program),
        iter(game.doubts.values()),
        unreachable_spaces(game, root, uses),
        open_secrets(game),
        telltales(game, program),
        unnamed_players(game),
        hidden_counters(game),
        misplaced_phases(game, rules),
        rival_phases(game),
        copies_beside_things(game, rules),
        overprinted_fields(game, rules),
        stale_texts(game, rules, root),
        impossible_cards(game, rules),
        missing_translations(game, rules, root, lang),
    )
    return [finding for found in sorts for finding in islice(found, FINDINGS)]
