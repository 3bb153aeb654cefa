"""What the language reference states in prose. Each `note N` in the rules leaves N in a trace."""

import textwrap
from pathlib import Path

import pytest

import zasady
from manual.page_runner import updated

GAME = """\
format: 1
game: trial
players: 3
catalogues:
  designs: {one: design, home: deck, fields: {price: {type: number, default: 1}}, abilities: {live: stall}}
tags: [red]
designs:
  ant: {copies: 4, tags: [red]}
  bee: {copies: 4, price: 2}
zones:
  deck: {order: stack, seen_by: nobody}
  hand: {per: player, seen_by: owner}
  stall: {per: player}
counters:
  trace: {type: numbers}
  gold: {per: player}
events:
  rang (n): {}
values:
  fee: 1
verbs:
  note (n): trace += n
  put (design): move first(design in deck) to stall
  ring: note 0
phases:
  turn:
    each: player
"""


def start(setup="", sections="", moves=()):
    text = updated(GAME, textwrap.dedent(sections).lstrip("\n"))
    text += "setup: |\n" + textwrap.indent(textwrap.dedent(setup), "  ") if setup else ""
    Path("trial.yaml").write_text(text, encoding="utf-8")
    state = zasady.load("trial.yaml").new(seed=1)
    for move in moves:
        state.apply(move)
    return state


def trace(*rules, **more):
    return start(*rules, **more).view(None)["shared"]["trace"]


def phases(**entries):
    return "phases:\n" + "".join(f"  {name}: {{{keys}}}\n" for name, keys in entries.items())


CASES = {
    "loops over players": (
        "as after(you):\n  for each player: note seat\n  for each opponent: note seat",
        "",
        [2, 3, 1, 3, 1],
    ),
    "a name of your own is not filled in": ("for each rival in opponents: note 10 * seat + rival.seat", "", [12, 13]),
    "a closing if governs the step": ("gold = 3\ngold = 5 if gold > 3\nnote gold", "", [3]),
    "the first few": ("put ant; put ant; put ant\nmove first(ant in stall, 2) to hand\nnote count(hand)", "", [2]),
    "let takes a list as it is": ("put ant\nlet old = stall\nput ant\nnote count(old)", "", [1]),
    "one answer is not asked": ("put ant; put ant\nchoose card from stall\nnote card.price", "", [1]),
    "no answer": ("choose card from stall: note 1\nelse: note 2\nchoose n from 1..0\nnote n", "", [2, 0]),
    "fewer than wanted": ("put ant; put bee\nchoose 3 cards from stall\nnote count(cards)", "", [2]),
    "like and counts_as": (
        "put cub; put elk\nnote count(ant in stall); note count(red in stall); note sum(stall.price)",
        "designs:\n  cub: {copies: 1, like: bee}\n  elk: {copies: 1, counts_as: [ant]}\n",
        [1, 0, 3],
    ),
    "a disguise lasts": (
        "put ant\nturn first(stall) into bee\nmove stall to hand\nnote sum(hand.price)\n"
        "turn first(hand) face up\nnote sum(hand.price)",
        "",
        [2, 1],
    ),
    "carried things": (
        "put ant\nmove top of deck to first(stall).back\nnote count(stall)\nfirst(stall).dust = 2\n"
        "move first(stall) to hand\nnote count(hand)\nmove hand to stall\n"
        "note count(stall.back); note sum(stall.dust)",
        "zones:\n  back: {per: thing, in: stall}\ncounters:\n  dust: {per: thing, in: stall}\n",
        [2, 2, 0, 0],
    ),
    "move does not ask accepts": (
        "put ant; note count(stall)",
        "zones:\n  stall: {per: player, accepts: it is bee}\n",
        [1],
    ),
    "start and limits": (
        "for each player: note gold\ngold += 9; note gold",
        "counters:\n  gold: {per: player, start: 4 + seat(player), max: 8}\n",
        [5, 6, 7, 8],
    ),
    "fields with arguments, for another player": (
        "put ant; gold = 3; note first(stall).bonus(2); note after(you).bonus(first(stall), 2)",
        """
        catalogues:
          designs: {one: design, home: deck, fields: {bonus (n): {type: number formula, default: gold + n}}}
        designs:
          bee: {}
        """,
        [5, 2],
    ),
    "links are their maker's": (
        "link gate to well by tunnel; note count(well.tunnel); note count(after(you).tunnel(gate))",
        "board:\n  spaces: [gate, well]\n  links:\n    tunnel: {made_in_play: true}\n",
        [1, 0],
    ),
    "the parts of a pass": (
        "",
        phases(turn="repeat: 2, do: note turn, phases: [inner], then: note 9", inner="repeat: 2, do: note 10 * inner"),
        [1, 10, 20, 9, 2, 10, 20, 9],
    ),
    "until counts finished passes": ("", phases(turn="each: player, until: turn is 4, do: note seat"), [1, 2, 3, 1]),
    "until is about the next player": ("", phases(turn="each: player, until: seat is 3, do: note seat"), [1, 2]),
    "if is checked once": ("", phases(turn="each: player, if: seat is 1, do: note seat"), [1, 2, 3]),
    "end keeps its own then, and skips inner ones": (
        "",
        phases(turn="repeat: 2, phases: [inner], then: note 1", inner="do: end turn, then: note 2"),
        [1, 1],
    ),
    "extra turns are not counted": (
        "",
        phases(turn="each: player, do: note seat; extra turn if turn is 1"),
        [1, 1, 2, 3],
    ),
    "next": ("", phases(turn="each: player, next: before(you), until: turn is 3, do: note seat"), [1, 3, 2]),
    "elimination": (
        "",
        phases(turn="each: player, repeat: 2, do: eliminate you if seat < 3; note seat", last="do: note seat"),
        [1, 2, 3, 3, 1],
    ),
    "take any with no action": ("", phases(turn="take: any, actions: {go: {if: gold > 0}}, then: note 1"), [1]),
    "take all with no action": (
        "",
        phases(turn="take: all, actions: {go: {if: gold > 0}}, otherwise: note 1, then: note 2"),
        [1, 2],
    ),
    "the order of triggers": (
        "for each player: put bee; put ant\nas after(you): announce rang 0",
        """
        designs:
          ant: {copies: 4, when: {opponent rang: note 10 * seat + 1}}
          bee: {copies: 4, when: {anyone rang: note 10 * seat + 2, rang 1: note 0}}
        rules:
          own: {when: {rang: note 100 + seat}}
        """,
        [22, 32, 31, 12, 11, 102],
    ),
    "modifiers add up in order": (
        "put bee; put ant; put ant; note fee; note after(you).fee",
        """
        designs:
          ant: {copies: 4, changes: {fee: value + 1}}
          bee: {copies: 4, changes: {fee: value * 10}}
        rules:
          each: {changes: {anyone fee: value + 100}}
        """,
        [312, 301],
    ),
    "only the first replacement": (
        "put bee; put ant; ring",
        """
        designs:
          ant: {copies: 4, instead: {ring: note 1}}
          bee: {copies: 4, instead: {ring: note 2; ring}}
        """,
        [2, 0],
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_trace(name):
    setup, sections, expected = CASES[name]
    assert trace(setup, sections) == expected


@pytest.mark.parametrize(
    ("setup", "moves", "legal"),
    [
        ("put ant; put ant; put bee\nchoose card from stall to sell", [], ["sell ant", "sell bee"]),
        ("put ant\nmove first(ant in deck) to hand\nchoose card from stall + hand", [], ["card ant", "card ant@2"]),
        ("may choose rival from opponents", [], ["rival p2", "rival p3", "skip"]),
        ("choose 1..2 ns from 1..3", [], ["ns 1", "ns 2", "ns 3"]),
        ("choose 1..2 ns from 1..3", ["ns 2"], ["ns 1", "ns 3", "done"]),
        ("choose any cards from deck where sum(cards.price) + price <= 3", ["cards bee"], ["cards ant", "done"]),
    ],
)
def test_moves(setup, moves, legal):
    assert start(setup, moves=moves).legal() == legal


def test_a_lone_action_is_asked_and_its_cost_is_paid_first():
    rules = phases(turn="actions: {go: {cost: 2, do: note paid}, dear: {cost: 3}}")
    rules += "values:\n  can_pay (n): n < 3\nverbs:\n  pay (n): note n; return 7\n"
    assert start("", rules).legal() == ["go"]
    assert trace("", rules, moves=["go"]) == [2, 7]


def test_only_an_actions_where_is_about_the_named_player():
    rules = phases(turn="actions: {rob: {for: rival from opponents where gold > 0, if: gold is 0, do: note gold}}")
    assert start("after(you).gold = 4", rules).legal() == ["rob p2"]
    assert trace("after(you).gold = 4", rules, moves=["rob p2"]) == [0]


@pytest.mark.parametrize(
    ("setup", "keys"),
    [("secretly choose bid from [77, 88]", ""), ("", "secret: true, actions: {bid: {for: n from 77..78}}")],
)
def test_others_are_not_told_a_secret_answer(setup, keys):
    state = start(setup, phases(turn=keys), ["bid 77"])
    assert [any("77" in line.text for line in state.log(seat)) for seat in (0, 1)] == [True, False]


def test_choosing_from_a_hidden_zone_shows_it_and_picking_does_not():
    def known(step):
        state = start(f"shuffle deck\ndeal 8 from deck to after(you).hand\n{step}")
        return sum(card is not None for card in state.view(0)["players"][1]["hand"])

    assert known("choose card from after(you).hand") == 8
    assert known("pick from after(you).hand at random as card") == 0


@pytest.mark.parametrize(
    ("setup", "sections", "winners"),
    [
        ("gold = 1", "score: {gold: gold}\n", [0]),
        ("gold = 1", "score: {gold: gold}\nwins: lowest\n", [1, 2]),
        ("gold = 1; eliminate you", "score: {gold: gold}\n", [1, 2]),
        ("gold = 1; lose", "score: {gold: gold}\n", [1, 2]),
        ("gold = 1", "score: {gold: gold}\nwins: lowest\nties: [gold, seat]\n", [2]),
        ("eliminate players", "", []),
    ],
)
def test_winners(setup, sections, winners):
    state = start(setup, sections)
    assert state.over
    assert state.winners == winners
