"""Figures as text, and findings in plain words. The terminal and the report say the same things."""

from __future__ import annotations

import math

from zasady.errors import one_line
from zasady.lab.comparison import Change, Comparison
from zasady.lab.estimates import Estimate
from zasady.lab.measures import RATES
from zasady.lab.results import Failure, Results
from zasady.lab.speech import count, digits, listing, tell
from zasady.lab.summary import Card, Summary

NOTHING = "-"
_HOPELESS = 1_000_000
_HELD_OFTEN = 10
_HARDLY_PLAYED = 0.1
"""Bots neglect a card that they held in so many games, and played in less than this share of them."""


def number(value: float, *, signed: bool = False) -> str:
    places = 2 if 0 < abs(value) < 9.995 else 1 if value else 0
    text = digits(value, f"{'+' if signed and value else ''},.{places}f")
    return text.lstrip("+-") if not text.strip("+-0.,") else text


def percent(value: float) -> str:
    return f"{digits(100 * value, '.1f')}%"


def value(estimate: Estimate | None, *, rate: bool = False) -> str:
    return NOTHING if estimate is None else percent(estimate.value) if rate else number(estimate.value)


def interval(estimate: Estimate | None, *, rate: bool = False) -> str:
    if estimate is None or estimate.low is None or estimate.high is None or estimate.low == estimate.high:
        return ""
    if rate:
        return tell("range", digits(100 * estimate.low, ".1f"), digits(100 * estimate.high, ".1f"))
    return f"±{number(estimate.high - estimate.value)}"


def figure(estimate: Estimate | None, *, rate: bool = False) -> str:
    spread = interval(estimate, rate=rate)
    return value(estimate, rate=rate) + (f" ({spread})" if spread and rate else f" {spread}" if spread else "")


def setting(results: Results) -> str:
    study = results.study
    games = count(min(summary.games for summary in results.summaries), "game")
    if results.comparisons:
        games = tell("other seeds" if study.versions[1].own_seeds else "same seeds", games)
    bots = tell("all bots", study.bots[0])
    if len(set(study.bots)) > 1:
        bots = tell("changing seats" if study.rotate else "fixed seats", ", ".join(study.bots))
    parts = [tell("setting", games, count(len(study.bots), "player"), bots, study.seed)]
    parts += [tell("learned", file) for file in dict.fromkeys(it.file_name for it in study.learned.values())]
    return one_line("; ".join(parts))


def warnings(results: Results) -> list[str]:
    found = []
    if not results.complete:
        found.append(tell("stopped", digits(results.tally.tried), count(results.study.games, "game")))
    if faulted := results.tally.faulted:
        found.append(tell("one failed" if faulted == 1 else "many failed", count(faulted, "game")))
    if set(results.study.bots) == {"random"}:
        found.append(tell("random play"))
    return found


def failures_by_cause(results: Results) -> list[list[Failure]]:
    groups: dict[tuple[str, str], list[Failure]] = {}
    for failure in results.failures:
        groups.setdefault((failure.version, failure.message), []).append(failure)
    return list(groups.values())


def ranked(summary: Summary) -> list[Card]:
    return [card for card in summary.cards if card.top_owner_wins]


def findings(results: Results) -> list[str]:
    found, summary = [], results.summaries[0]
    if lead := summary.seat_advantage:
        even = 1 / len(summary.seats)
        way = "no advantage" if not lead.clear else "advantage" if lead.share > even else "disadvantage"
        found.append(tell(way, lead.seat + 1, tell("seat share", percent(lead.share), percent(even))))
    if ranked(summary):
        found += _standouts(summary)
    if unplayed := [card.name for card in summary.cards if not card.owner_wins]:
        found.append(tell("never played", listing(unplayed)))
    return found + _unjudged(summary.cards, summary, results.worth_command)


def _unjudged(cards: list[Card], summary: Summary, command: str) -> list[str]:
    """Of cards that the bots held and left unplayed, and of those that are never held, such as buildings."""
    names, dealt = [], {card.catalogue for card in summary.cards if card.unplayed and card.unplayed.value}
    for card in cards:
        played, unplayed = (it.value if it else 0 for it in (card.played, card.unplayed))
        held = played + unplayed
        if held * summary.games >= _HELD_OFTEN and played < _HARDLY_PLAYED * held:
            names.append(tell("neglected", card.name, percent(held), percent(played)))
        elif not held and card.catalogue not in dealt and summary.games >= _HELD_OFTEN:
            names.append(card.name)
    return [tell("cannot judge", listing(names, 5), command)] if names else []


def _standouts(summary: Summary) -> list[str]:
    rates = [
        (card.name, card.top_owner_wins.value) for card in summary.cards if card.top_owner_wins and card.stands_out
    ]
    above = [f"{name} ({percent(rate)})" for name, rate in rates if rate > summary.even_share]
    below = [f"{name} ({percent(rate)})" for name, rate in reversed(rates) if rate < summary.even_share]
    average = tell("average player", percent(summary.even_share))
    found = [tell("go with winning", listing(above, 5), average)] if above else []
    found += [tell("go with losing", listing(below, 5))] if below else []
    return found or [tell("no standout")]


def level(change: Change, amount: float) -> str:
    return percent(amount) if change.measure in RATES else number(amount)


def shift(change: Change, amount: float) -> str:
    return digits(100 * amount, "+.1f") if change.measure in RATES and amount else number(amount, signed=True)


def unit(change: Change) -> str:
    return tell("pp") if change.measure in RATES else ""


def plausible(change: Change) -> str:
    low, high = change.difference.low, change.difference.high
    return NOTHING if low is None or high is None else tell("range", shift(change, low), shift(change, high))


def verdict(change: Change) -> str:
    found = change.difference
    if found.clear:
        return tell("clear")
    if found.identical:
        return tell("identical")
    if found.games_needed is None or found.games_needed > _HOPELESS:
        return tell("no sign")
    return tell("unsure", digits(_rounded_up(found.games_needed)))


def sentence(change: Change) -> str:
    found = change.difference
    size = number(abs(found.change))
    if change.measure in RATES:
        size = tell("percentage points", digits(100 * abs(found.change), ".1f"))
    way = "up" if found.change > 0 else "down"
    return tell(way, change.title, size, level(change, found.before), level(change, found.after))


def conclusions(results: Results, index: int, most_cards: int = 5) -> list[str]:
    """What changed between the first version and the one in this comparison."""
    comparison, after = results.comparisons[index], results.summaries[index + 1]
    if not comparison.pairs:
        return [tell("no pairs")]
    clear = [change for change in comparison.changes if change.difference.clear]
    cards = [change for change in clear if not change.main]
    found = [sentence(change) for change in (*(it for it in clear if it.main), *cards[:most_cards])]
    if len(cards) > most_cards:
        found.append(tell("more changed", count(len(cards) - most_cards, "more figure")))
    new = [card for card in after.cards if card.id in comparison.added]
    found = [_newcomer(card, after) for card in new[:most_cards]] + (found or [_nothing_clear(comparison, bool(new))])
    found[most_cards:most_cards] = [tell("also new", _in_short(card, after)) for card in new[most_cards:]]
    if gone := [card.name for card in results.summaries[0].cards if card.id in comparison.removed]:
        found.append(tell("removed", listing(gone)))
    swept = [card for card in after.cards if results.sweep and card.id == results.sweep.card]
    # A card may be too strong at every value, and then nothing changes.
    found += [tell("at this value", _in_short(card, after)) for card in swept]
    if comparison.pairs < max(results.summaries[0].games, after.games):
        found.append(tell("shared games", count(comparison.pairs, "game")))
    of_interest = [*new, *swept] or ([] if results.sweep else after.cards)
    advice = [tell("measure new", results.worth_command)] if new else []
    return found + (_unjudged(of_interest, after, results.worth_command) or advice)


def allowance(results: Results) -> str:
    text = tell("allowance", count(sum(len(comparison.changes) for comparison in results.comparisons), "figure"))
    return f"{text} {tell('learned habits')}" if results.study.learned else text


def _nothing_clear(comparison: Comparison, has_new_cards: bool) -> str:
    if all(change.difference.identical for change in comparison.changes):
        return tell("no difference", count(comparison.pairs, "game"))
    text = tell("nothing else changed" if has_new_cards else "nothing changed")
    needs = [(it.difference.games_needed or math.inf, it.title) for it in comparison.changes if it.main]
    games, title = min(needs)
    return text if games > _HOPELESS else tell("nearest", text, title, digits(_rounded_up(int(games))))


def _newcomer(card: Card, summary: Summary) -> str:
    if not card.owner_wins:
        return tell("new and unplayed", card.name)
    points = tell("for points", value(card.points)) if card.points else ""
    text = tell("new", card.name, value(card.played, rate=True), points)
    if card.top_owner_wins:
        cards, gap = ranked(summary), tell("is clear" if card.stands_out else "is unclear")
        wins = figure(card.top_owner_wins, rate=True)
        text += tell("new ranked", wins, cards.index(card) + 1, len(cards), percent(summary.even_share), gap)
    return text


def _in_short(card: Card, summary: Summary) -> str:
    if not card.owner_wins:
        return tell("short unplayed", card.name)
    parts = [card.name, tell("short played", value(card.played, rate=True))]
    if card.points:
        parts.append(tell("short points", value(card.points)))
    if card.top_owner_wins:
        parts.append(tell("short top", value(card.top_owner_wins, rate=True), percent(summary.even_share)))
    return ", ".join(parts)


def _rounded_up(games: int) -> int:
    step: int = 10 ** max(0, len(str(games)) - 2)
    return -(-games // step) * step
