import pytest

ADDED = [
    ("cards: {inn: {cost: 3}}", "cards.inn", "{cost: 3}"),
    ("cards: [inn]", "cards.inn", "''"),
    ("cards: {mill: {tags: [large]}}", "cards.mill.tags", "[small, large]"),
    ("cards: {mill: {tags: large}}", "cards.mill.tags", "[small, large]"),
    ("cards: {hut: {tags: [large]}}", "cards.hut", "{tags: [large]}"),
    ("cards: {mill: {price: {gold: 1}}}", "cards.mill.price", "{wood: 1, stone: 2, gold: 1}"),
    ("cards: {mill: {when: {built small: stop}}}", "cards.mill.when", "{built large: draw 1, built small: stop}"),
    ("cards: {well: {name: {pl: Studnia}}}", "cards.well.name", "{en: Well, pl: Studnia}"),
    ("tags: {old: {en: old}}", "tags", "{small: '', large: '', old: {en: old}}"),
    ("goods: [gold]", "goods", "{wood: '', stone: '', gold: ''}"),
    ("catalogues: {cards: {fields: {age: number}}}", "catalogues.cards.fields", "{cost: number, age: number}"),
    ("catalogues: {goods: {fields: {age: number}}}", "catalogues.goods", "{one: good, fields: {age: number}}"),
    ("catalogues: {pets: pet}, pets: [cat]", "pets", "{cat: ''}"),
    ("options: {mode: {choices: [endless]}}", "options.mode.choices", "[short, long, endless]"),
    ("phases: {build: {actions: {sell: {do: stop}}}}", "phases.build.actions.sell", "{do: stop}"),
    ("phases: {rest: {actions: {nap: {do: stop}}}}", "phases.rest", "{do: draw 1, actions: {nap: {do: stop}}}"),
    ("phases: {turn: {phases: [trade]}}", "phases.turn.phases", "[build, rest, trade]"),
    ("board: {spaces: {dock: {at: [1, 1]}}}", "board.spaces.dock", "{at: [1, 1]}"),
    ("board: {links: {road: {between: {square: [dock]}}}}", "board.links.road.between.square", "[gate, yard, dock]"),
    ("board: {links: {road: {between: {gate: [yard]}}}}", "board.links.road.between.gate", "[yard]"),
    ("dice: {coin: [wood, wood]}", "dice.coin", "[wood, wood]"),
    ("verbs: {draw exactly (n): stop}", "verbs.draw exactly (n)", "stop"),
    ("words: {buy: {de: kaufen}}", "words.buy", "{en: buy, pl: kup, de: kaufen}"),
    ("rules: {tax: {when: {built: stop}}}", "rules", "{tax: {when: {built: stop}}}"),
    ("evaluate: points", "evaluate", "points"),
]

PATCHED = [
    ("cards: {well: {cost: 5}}", "cards.well", "{name: Well, cost: 5}"),
    ("cards: {hut: {cost: 5}}", "cards.hut", "{cost: 5}"),
    ("cards: {mill: {name: Windmill}}", "cards.mill.name", "{en: Windmill, pl: Młyn}"),
    ("cards: {well: {name: {pl: Studnia}}}", "cards.well.name", "{en: Well, pl: Studnia}"),
    ("cards: {mill: {price: {wood: 3}}}", "cards.mill.price", "{wood: 3, stone: 2}"),
    ("cards: {mill: {tags: [large]}}", "cards.mill.tags", "[large]"),
    ("cards: {mill: {tags: []}}", "cards.mill.tags", "[]"),
    ("cards: {mill: {when: {built  large: stop}}}", "cards.mill.when", "{built  large: stop}"),
    ("cards: {well: {when: {built: stop}}}", "cards.well.when", "{built: stop}"),
    ("goods: {wood: {name: Wood}}", "goods", "{wood: {name: {en: Wood}}, stone: ''}"),
    ("tags: {small: {pl: mały}}", "tags", "{small: {pl: mały}, large: ''}"),
    ("name: {pl: Miasto}", "name", "{en: Town, pl: Miasto}"),
    ("players: {max: 4}", "players", "{min: 2, max: 4}"),
    ("players: 3", "players", "{min: 3, max: 3}"),
    ("options: {limit: {max: 12}}", "options.limit", "{default: 10, max: 12}"),
    ("options: {mode: long}", "options.mode", "{choices: [short, long], default: long}"),
    ("catalogues: {goods: {home: bank}}", "catalogues.goods", "{one: good, home: bank}"),
    (
        "catalogues: {cards: {fields: {cost: {default: 1}}}}",
        "catalogues.cards.fields.cost",
        "{type: number, default: 1}",
    ),
    ("score: {cards: {each: hand}}", "score.cards", "{points: count(hand), each: hand}"),
    ("values: {tally: 1}", "values.tally (sort)", "{about: How many., is: 1}"),
    ("verbs: {draw (n): {about: Take.}}", "verbs.draw (n)", "{do: deal n from deck to hand, about: {en: Take.}}"),
    ("verbs: {pay for: stop}", "verbs.pay (n) for (card)", "{do: stop}"),
    ("events: {built: {about: New.}}", "events", "{built (card): {about: {en: New.}}}"),
    ("phases: {build: {actions: {buy: {if: true}}}}", "phases.build.actions.buy", "{if: true, do: draw 1}"),
    ("counters: {stock: {per: player}}", "counters.stock", "{per: player, max: 6}"),
    ("dice: {die: [stone, stone]}", "dice.die", "[stone, stone]"),
    ("things: {1: well}", "things.1", "well"),
    ("board: {spaces: {gate: {at: [0, 0]}}}", "board.spaces", "{gate: {at: [0, 0]}, square: '', yard: ''}"),
    ("setup: stop", "setup", "stop"),
    ("wins: lowest", "wins", "lowest"),
]

REPLACED = [
    ("cards: {mill: {cost: 9}}", "cards", "{mill: {cost: 9}, well: {name: Well, cost: 1}, hut: ''}"),
    ("values: {tally (kind): 1}", "values", "{removed: 30, tally (kind): 1}"),
    ("phases: {build: {do: stop}}", "phases.build", "{do: stop}"),
    ("phases: {build: {actions: {buy: {do: x}}}}", "phases.build.actions", "{buy: {do: x}, wait: {do: stop}}"),
    ("board: {spaces: [north, south]}", "board.spaces", "[north, south]"),
    ("board: {links: {road: {between: {a: [b]}}}}", "board.links.road", "{name: Road, between: {a: [b]}}"),
    ("setup: stop", "setup", "stop"),
]

REMOVED = [
    ("cards: [mill, well]", "cards", "{hut: ''}"),
    ("goods: wood", "goods", "{stone: ''}"),
    ("cards: {mill: , hut: }", "cards", "{well: {name: Well, cost: 1}}"),
    ("cards: {well: [cost]}", "cards.well", "{name: Well}"),
    ("cards: {mill: {tags: [small]}}", "cards.mill.tags", "[]"),
    ("cards: {mill: {when: [built large]}}", "cards.mill.when", "{}"),
    ("phases: {turn: {phases: [build]}}", "phases.turn.phases", "[rest]"),
    ("phases: {build: {actions: [buy]}}", "phases.build.actions", "{wait: {do: stop}}"),
    ("board: {links: {road: {between: {square: [gate]}}}}", "board.links.road.between.square", "[yard]"),
    ("verbs: [draw (x), pay for]", "verbs", "{}"),
    ("setup: ", "setup", ""),
]


@pytest.mark.parametrize(
    ("operation", "change", "path", "expected"),
    [
        (operation, *case)
        for operation, cases in {"add": ADDED, "patch": PATCHED, "replace": REPLACED, "remove": REMOVED}.items()
        for case in cases
    ],
)
def test_an_operation_changes_its_target_and_no_other_section(stack, operation, change, path, expected):
    merged, base = stack(one=f"{operation}: {{{change}}}"), stack()
    assert merged.holds(path, expected), merged.at(path)
    assert all(merged.data[key] == value for key, value in base.data.items() if f"{key}:" not in change)


@pytest.mark.parametrize(
    ("body", "code", "marked", "fix"),
    [
        ("add: {cards: {mill: {cost: 1}}}", "already-there", "mill", None),
        ("add: {cards: {mill: {name: {en: Mill}, tags: [small]}}}", "already-there", "mill", None),
        ("add: {cards: {hut: {cost: 1}}}", "already-there", "hut", None),
        ("add: {cards: {mill: {tags: [small]}}}", "already-there", "small", None),
        ("add: {cards: {mill: {price: {wood: 2}}}}", "already-there", "wood", None),
        ("add: {tags: [large]}", "already-there", "large", None),
        ("add: {tags: {large: big}}", "already-there", "large", None),
        ("add: {verbs: {draw (many): stop}}", "already-there", "draw (many)", None),
        ("add: {phases: {build: {actions: {buy: {do: stop}}}}}", "already-there", "buy", None),
        ("add: {board: {spaces: [gate]}}", "already-there", "gate", None),
        ("add: {dice: {die: [gold]}}", "already-there", "die", None),
        ("add: {setup: stop}", "already-there", "setup", None),
        ("add: {counters: [bank]}", "wrong-value", "[bank]", None),
        ("add: [cards]", "wrong-value", "[cards]", None),
        ("patch: {cards: {mil: {cost: 1}}}", "no-target", "mil", "mill"),
        ("patch: {crads: {mill: {cost: 1}}}", "no-target", "crads", "cards"),
        ("patch: {evalute: points}", "no-target", "evalute", "evaluate"),
        ("patch: {rules: {tax: {about: x}}}", "no-target", "rules", None),
        ("patch: {cards: {mill: {when: {built larg: stop}}}}", "no-target", "built larg", "built large"),
        ("patch: {phases: {rest: {actions: {buy: {do: stop}}}}}", "no-target", "actions", None),
        ("patch: {verbs: {drew (n): stop}}", "no-target", "drew (n)", "draw (n)"),
        ("patch: {verbs: {draw (k): stop}}", "changed-signature", "draw (k)", "draw (n)"),
        ("patch: {cards: {mill: 3}}", "wrong-value", "3", None),
        ("patch: {game: city}", "misplaced-key", "game", None),
        ("patch: {cards: {mill: }}", "empty-change", "mill", None),
        ("replace: {cards: {inn: {cost: 1}}}", "no-target", "inn", None),
        ("replace: {evaluate: points}", "no-target", "evaluate", "values"),
        ("replace: {zones: 3}", "wrong-value", "3", None),
        ("remove: {cards: [wel]}", "no-target", "wel", "well"),
        ("remove: {cards: {mill: {tags: [large]}}}", "no-target", "large", None),
        ("remove: {cards: {mill: {cost: 2}}}", "no-target", "cost", None),
        ("remove: {dice: {die: [wood]}}", "no-target", "die", None),
        ("remove: {cards: [{mill: x}]}", "wrong-value", "[{mill: x}]", None),
        ("remove: {cards: }", "empty-change", "cards", None),
        ("remove: [format]", "misplaced-key", "format", None),
    ],
)
def test_a_wrong_operation_gives_one_finding_and_changes_nothing(stack, body, code, marked, fix):
    merged = stack(one=body)
    assert [(found.path, found.code, found.span.text) for found in merged.findings] == [("one.yaml", code, marked)]
    assert fix is None or merged.findings[0].fix == fix
    assert merged.data == stack().data


def test_every_value_keeps_the_place_it_was_written_at(stack):
    merged = stack(one="patch:\n  cards:\n    well:\n      cost: 5\n  verbs:\n    draw: {about: Take.}")
    well = merged.tree.get("cards").get("well")
    assert str(well.get("cost").span) == "one.yaml:7:13"
    assert well.get("name").span.path == "town.yaml"
    assert merged.tree.get("verbs").get("draw (n)").get("do").span.text == "deal n from deck to hand"


def test_the_game_itself_is_left_as_it_was(stack):
    merged = stack(one="patch: {cards: {well: {cost: 5}}}\nremove: {cards: [mill]}")
    cards = merged.files[0].root.get("cards")
    assert list(cards.entries) == ["mill", "well", "hut"]
    assert cards.get("well").get("cost").text == "1"


def test_independent_mistakes_are_all_reported(stack):
    merged = stack(one="add: {tags: [small]}\npatch: {cards: {inn: {cost: 1}}}", two="remove: {zones: [bank]}")
    assert merged.codes == ["already-there", "no-target", "no-target"]
