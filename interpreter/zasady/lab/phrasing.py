"""Figures as text, and findings in plain words. The terminal and the report say the same things."""

from __future__ import annotations

import math

from zasady.errors import listing, one_line
from zasady.lab.comparison import Change, Comparison
from zasady.lab.estimates import Estimate
from zasady.lab.measures import RATES
from zasady.lab.results import Failure, Results
from zasady.lab.summary import Card, Summary

NOTHING = "-"
CORRELATION = "Win rates are correlations: a card may go with winning because players who are ahead can afford it."
TOP_OWNER = "The first owner had the card before any rival, and the top owner had more copies than any."
_HOPELESS = 1_000_000


def number(value: float, *, signed: bool = False) -> str:
    places = 2 if 0 < abs(value) < 9.995 else 1 if value else 0
    text = f"{value:{'+' if signed and value else ''},.{places}f}"
    return text.lstrip("+-") if not text.strip("+-0.") else text


def percent(value: float) -> str:
    return f"{100 * value:.1f}%"


def count(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"


def value(estimate: Estimate | None, *, rate: bool = False) -> str:
    return NOTHING if estimate is None else percent(estimate.value) if rate else number(estimate.value)


def interval(estimate: Estimate | None, *, rate: bool = False) -> str:
    if estimate is None or estimate.low is None or estimate.high is None or estimate.low == estimate.high:
        return ""
    if rate:
        return f"{100 * estimate.low:.1f} to {100 * estimate.high:.1f}"
    return f"±{number(estimate.high - estimate.value)}"


def figure(estimate: Estimate | None, *, rate: bool = False) -> str:
    spread = interval(estimate, rate=rate)
    return value(estimate, rate=rate) + (f" ({spread})" if spread and rate else f" {spread}" if spread else "")


def setting(results: Results) -> str:
    study = results.study
    games = count(min(summary.games for summary in results.summaries), "game")
    if results.comparisons:
        games += " of each version, on " + ("different" if study.versions[1].own_seeds else "the same") + " seeds"
    bots = f"all {study.bots[0]}"
    if len(set(study.bots)) > 1:
        bots = ", ".join(study.bots) + (", changing seats" if study.rotate else ", in fixed seats")
    return one_line(f"{games}; {count(len(study.bots), 'player')} ({bots}); seed {study.seed}")


def warnings(results: Results) -> list[str]:
    found = []
    if not results.complete:
        found.append(f"Stopped early, after {results.tally.tried:,} of {count(results.study.games, 'game')}.")
    if faulted := results.tally.faulted:
        found.append(f"{count(faulted, 'game')} failed, and the figures leave {'it' if faulted == 1 else 'them'} out.")
    if set(results.study.bots) == {"random"}:
        found.append("Random play says little about balance. Try --bots greedy.")
    return found


def failures_by_cause(results: Results) -> list[list[Failure]]:
    groups: dict[tuple[str, str], list[Failure]] = {}
    for failure in results.failures:
        groups.setdefault((failure.version, failure.message), []).append(failure)
    return list(groups.values())


def ranked(summary: Summary) -> list[Card]:
    return [card for card in summary.cards if card.top_owner_wins]


def findings(summary: Summary) -> list[str]:
    found = []
    if lead := summary.seat_advantage:
        seats = len(summary.seats)
        share = f"{percent(lead.share)} of the games that have one winner (even is {percent(1 / seats)})"
        if lead.clear:
            way = "an advantage" if lead.share > 1 / seats else "a disadvantage"
            found.append(f"Seat {lead.seat + 1} has {way}: it wins {share}. That is more than noise.")
        else:
            found.append(f"No seat has a clear advantage. Seat {lead.seat + 1} wins {share}, which could be noise.")
    if ranked(summary):
        found += _standouts(summary)
    if unplayed := [card.name for card in summary.cards if not card.owner_wins]:
        found.append(f"Never played: {listing(unplayed)}.")
    return found


def _standouts(summary: Summary) -> list[str]:
    rates = [
        (card.name, card.top_owner_wins.value) for card in summary.cards if card.top_owner_wins and card.stands_out
    ]
    above = [f"{name} ({percent(rate)})" for name, rate in rates if rate > summary.even_share]
    below = [f"{name} ({percent(rate)})" for name, rate in reversed(rates) if rate < summary.even_share]
    average = f"The average player wins {percent(summary.even_share)}."
    found = [f"Having the most of these goes with winning: {listing(above, 5)}. {average}"] if above else []
    found += [f"Having the most of these goes with losing: {listing(below, 5)}."] if below else []
    return found or ["No card goes with winning or losing by more than noise, allowing for how many there are."]


def level(change: Change, amount: float) -> str:
    return percent(amount) if change.measure in RATES else number(amount)


def shift(change: Change, amount: float) -> str:
    return f"{100 * amount:+.1f}" if change.measure in RATES and amount else number(amount, signed=True)


def unit(change: Change) -> str:
    return " pp" if change.measure in RATES else ""


def plausible(change: Change) -> str:
    low, high = change.difference.low, change.difference.high
    return NOTHING if low is None or high is None else f"{shift(change, low)} to {shift(change, high)}"


def verdict(change: Change) -> str:
    found = change.difference
    if found.clear:
        return "more than noise"
    if found.identical:
        return "same in every game"
    if found.games_needed is None or found.games_needed > _HOPELESS:
        return "no sign of a change"
    return f"can't tell; about {_rounded_up(found.games_needed):,} games would"


def sentence(change: Change) -> str:
    found = change.difference
    size = number(abs(found.change))
    if change.measure in RATES:
        size = f"{100 * abs(found.change):.1f} percentage points"
    way = "up" if found.change > 0 else "down"
    return f"{change.title}: {way} by {size}, from {level(change, found.before)} to {level(change, found.after)}."


def conclusions(results: Results, index: int, most_cards: int = 5) -> list[str]:
    """What changed between the first version and the one in this comparison."""
    comparison, after = results.comparisons[index], results.summaries[index + 1]
    if not comparison.pairs:
        return ["No game was finished in both versions, so there is nothing to compare."]
    clear = [change for change in comparison.changes if change.difference.clear]
    cards = [change for change in clear if not change.main]
    found = [sentence(change) for change in (*(it for it in clear if it.main), *cards[:most_cards])]
    if len(cards) > most_cards:
        found.append(f"{count(len(cards) - most_cards, 'more figure')} of single cards changed too.")
    new = [card for card in after.cards if card.id in comparison.added]
    found = [_newcomer(card, after) for card in new[:most_cards]] + (found or [_nothing_clear(comparison, bool(new))])
    found[most_cards:most_cards] = [f"Also new: {_in_short(card, after)}." for card in new[most_cards:]]
    if gone := [card.name for card in results.summaries[0].cards if card.id in comparison.removed]:
        found.append(f"Removed: {listing(gone)}.")
    swept = results.sweep.card if results.sweep else None
    # A card may be too strong at every value, and then nothing changes.
    found += [f"At this value: {_in_short(card, after)}." for card in after.cards if card.id == swept]
    return found


def allowance(results: Results) -> str:
    compared = sum(len(comparison.changes) for comparison in results.comparisons)
    return (
        f"Verdicts and ranges allow for all {count(compared, 'figure')} compared: if nothing really differs, "
        "at most about 1 study in 20 says that something does. pp means percentage points."
    )


def _nothing_clear(comparison: Comparison, has_new_cards: bool) -> str:
    if all(change.difference.identical for change in comparison.changes):
        return f"The change made no difference to any figure in {count(comparison.pairs, 'game')}."
    text = f"Nothing {'else ' if has_new_cards else ''}changed by more than noise."
    needs = [(it.difference.games_needed or math.inf, it.title) for it in comparison.changes if it.main]
    games, title = min(needs)
    if games > _HOPELESS:
        return text
    needed = f"about {_rounded_up(int(games)):,} games would show it"
    return f'{text} The nearest is "{title}": if its change is real, {needed}.'


def _newcomer(card: Card, summary: Summary) -> str:
    if not card.owner_wins:
        return f"{card.name} is new, and was never played."
    text = f"{card.name} is new. It is played in {value(card.played, rate=True)} of games"
    text += f", for {value(card.points)} points a copy." if card.points else "."
    if card.top_owner_wins:
        cards = ranked(summary)
        text += (
            f" The player with the most of it wins {figure(card.top_owner_wins, rate=True)}, which ranks it"
            f" {cards.index(card) + 1} of {len(cards)}. That is a correlation, and its gap from the average player's"
            f" {percent(summary.even_share)} {'is more than noise' if card.stands_out else 'could be noise'}."
        )
    return text


def _in_short(card: Card, summary: Summary) -> str:
    if not card.owner_wins:
        return f"{card.name}, never played"
    parts = [card.name, f"played in {value(card.played, rate=True)} of games"]
    if card.points:
        parts.append(f"{value(card.points)} points a copy")
    if card.top_owner_wins:
        cards = ranked(summary)
        parts.append(
            f"top owner wins {value(card.top_owner_wins, rate=True)} ({cards.index(card) + 1} of {len(cards)})"
        )
    return ", ".join(parts)


def _rounded_up(games: int) -> int:
    step: int = 10 ** max(0, len(str(games)) - 2)
    return -(-games // step) * step
