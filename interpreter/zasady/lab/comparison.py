"""Which figures are compared between versions, and how sure each verdict must be."""

from __future__ import annotations

from attrs import evolve, frozen

from zasady.lab.estimates import ALPHA, Difference, difference
from zasady.lab.measures import RATES, Key, Measure
from zasady.lab.speech import tell
from zasady.lab.summary import Summary
from zasady.lab.tally import Pairs

_OF_A_CARD = (Measure.COPIES, Measure.FIRST_TURN, Measure.POINTS, Measure.FIRST_OWNER_WINS, Measure.TOP_OWNER_WINS)
"""All that a report charts of a card."""


@frozen
class Change:
    measure: Measure
    of: str | int | None
    title: str
    main: bool
    """It is of the game as a whole, or of the swept card."""
    difference: Difference


@frozen
class Comparison:
    """The first version against another."""

    label: str
    pairs: int
    changes: list[Change]
    """The main ones in a fixed order, then the cards' from the surest."""
    added: list[str]
    removed: list[str]
    """The ids of cards that only one of the two has."""


def compare(
    summaries: list[Summary], pairs: list[Pairs], kinds: list[set[str]], swept_card: str | None
) -> list[Comparison]:
    """`kinds` has the ids that each version declares."""
    base, others = summaries[0], summaries[1:]
    chosen = [
        _choose(base, other, paired, kinds[0] & declared, swept_card)
        for other, paired, declared in zip(others, pairs, kinds[1:], strict=True)
    ]
    # Bonferroni's correction, over all versions together. The main figures and the cards' get half of the risk each,
    # or a game with a hundred cards could show nothing about its seats.
    counts = {main: sum(it is main for keys in chosen for it in keys.values()) for main in (True, False)}
    share = ALPHA / max(1, sum(map(bool, counts.values())))
    found = []
    for other, paired, declared, keys in zip(others, pairs, kinds[1:], chosen, strict=True):
        names = {card.id: card.name for card in (*base.cards, *other.cards)}
        is_partial = paired.games < max(base.games, other.games)
        changes = [
            Change(
                *key,
                tell("in shared games", _title(key, names)) if is_partial else _title(key, names),
                main,
                _possible(key[0], difference(sums, paired.games, share / counts[main])),
            )
            for key, main in keys.items()
            if (sums := paired.of(key))
        ]
        changes.sort(key=lambda change: -1 if change.main else change.difference.p)
        added = [card.id for card in other.cards if card.id not in kinds[0]]
        removed = [card.id for card in base.cards if card.id not in declared]
        found.append(Comparison(other.label, paired.games, changes, added, removed))
    return found


def _possible(measure: Measure, found: Difference) -> Difference:
    """With few games the test accepts changes that no rate could make."""
    if measure not in RATES or found.low is None or found.high is None:
        return found
    return evolve(found, low=max(found.low, -1.0), high=min(found.high, 1.0))


def _choose(base: Summary, other: Summary, paired: Pairs, shared: set[str], swept: str | None) -> dict[Key, bool]:
    """The figures to compare, each with whether it is a main one."""
    seats = range(len(base.seats))
    main: list[Key] = [(Measure.WINS, seat) for seat in seats]
    main += [(Measure.BOT_WINS, bot) for bot in base.bots if len(base.bots) > 1]
    main += [(Measure.TEAM_WINS, team) for team in base.teams]
    main += [(Measure.LOSSES, None)] if base.losses or other.losses else []
    main.append((Measure.DRAWS, None))
    if base.score_parts or other.score_parts:
        main += [(Measure.SCORE, None), (Measure.MARGIN, None)]
        # Of two seats, one's lead is the other's lag.
        main += [(Measure.LEAD, seat) for seat in (seats if len(seats) > 2 else [0])]
    main.append((Measure.TURNS if base.turns and other.turns else Measure.DECISIONS, None))
    keys = dict.fromkeys(main, True)
    keys |= {(measure, card): card == swept for card in sorted(shared) for measure in _OF_A_CARD}
    return {key: is_main for key, is_main in keys.items() if paired.of(key)}


def _title(key: Key, names: dict[str, str]) -> str:
    measure, of = key
    subject = of + 1 if isinstance(of, int) else names[of] if of and measure in _OF_A_CARD else of
    return tell(f"of {measure}", subject)
