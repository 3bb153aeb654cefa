"""Card text that is written from the rules, and the log's sentences."""

import re

import pytest

import zasady
from zasady.cli import main
from zasady.engine.queries.faces import Printer
from zasady.engine.state import machine_of
from zasady.files import bundled
from zasady.game import load_carried, loaded_of
from zasady.language.describe.cards import CardWords
from zasady.text.phrases import plural


def expansion(tmp_path, body):
    path = tmp_path / "trial.yaml"
    path.write_text(f"format: 1\nexpansion: trial\nextends: lesne\n{body}\n", encoding="utf-8")
    return path


def texts(game, kind):
    printers = [Printer(machine_of(game.new()).engine, lang) for lang in ("en", "pl")]
    return [it.face(it.kinds[kind]).text.replace("\n", " ") for it in printers]


CARDS = {
    "effect: draw 1, score: 3 per amphibian in forest": (
        "Effect: draw 1 card. Points: 3 for each amphibian in your forest.",
        "Efekt: dobierz 1 kartę. Punkty: 3 za każdego płaza w twoim lesie.",
    ),
    "effect: draw 2, bonus: draw 5": (
        "Effect: draw 2 cards. Bonus: draw 5 cards.",
        "Efekt: dobierz 2 karty. Bonus: dobierz 5 kart.",
    ),
    "score: 2 per wolf in forest": (
        "Points: 2 for each Wolf in your forest.",
        "Punkty: 2 za każdą kartę „Wilk szary” w twoim lesie.",
    ),
    "when: {opponent played bird: draw 1}": (
        "Whenever an opponent plays a bird, draw 1 card.",
        "Ilekroć przeciwnik zagra ptaka, dobierz 1 kartę.",
    ),
    "changes: {price while in hand: value - 1 if card is this}": (
        "While this card is in your hand: the price of this card goes down by 1.",
        "Gdy ta karta jest w twojej ręce: cena, jaką płacisz za tę kartę maleje o 1.",
    ),
    "when: {opponent played bird until your next turn: draw 1}": (
        "Until your next turn: whenever an opponent plays a bird, draw 1 card.",
        "Aż znów przyjdzie twoja kolej (tura): ilekroć przeciwnik zagra ptaka, dobierz 1 kartę.",
    ),
    "score: 4 if bat not in forest": (
        "Points: 4 if there are no bats in your forest.",
        "Punkty: 4, jeśli nie ma nietoperzy w twoim lesie.",
    ),
    "tags: [butterfly]": (
        "Points: 0/3/6/12/20/35/55 for each set of 1–7 different butterflies.",
        "Punkty: 0/3/6/12/20/35/55 za każdy zestaw 1–7 różnych motyli.",
    ),
    "cost: 2, score: 7, text: 'Pay {cost} for {score}. {other}'": ("Pay 2 for 7. {other}",) * 2,
    "score: 7, text: {pl: Siedem.}": ("Points: 7.", "Siedem."),
}


@pytest.fixture(scope="module")
def trial(tmp_path_factory):
    cards = "".join(f"\n    card_{number}: {{{card}}}" for number, card in enumerate(CARDS))
    return zasady.load("lesne", [expansion(tmp_path_factory.mktemp("trial"), f"add:\n  species:{cards}")])


@pytest.mark.parametrize("number", range(len(CARDS)))
def test_a_card_says_what_it_does(trial, number):
    assert tuple(texts(trial, f"card_{number}")) == list(CARDS.values())[number]


def test_polish_plurals():
    forms = {n: plural("kartę|karty|kart", n) for n in (0, 1, 2, 4, 5, 11, 12, 14, 21, 22, 25, 102, 112)}
    assert [n for n, form in forms.items() if form == "karty"] == [2, 4, 22, 102]
    assert [n for n, form in forms.items() if form == "kartę"] == [1]


def test_a_changed_card_says_its_new_rules(tmp_path):
    body = "patch: {species: {european_hare: {score: 9}, squeaker: {score: 4}}}\nremove: {species: {gnat: [text]}}"
    game = zasady.load("lesne", [expansion(tmp_path, body)])
    assert texts(game, "squeaker") == ["Points: 4.", "Punkty: 4."]
    assert texts(game, "european_hare")[0].endswith("Points: 9.")


def test_a_building_of_pingwiny_shows_no_code():
    assert texts(zasady.load("pingwiny"), "bank")[1] == "Ilekroć w twoich zbiorach wypadnie złoto, weź 1 złoto."


@pytest.mark.parametrize(
    ("card", "is_stale"),
    [
        ("score: 8, text: 'Points: 3.'", True),
        ("cost: 3, score: 8, text: 'Points: 3.'", True),
        ("effect: draw 2, score: 3, text: {en: 'Effect: draw 2.', pl: 'Efekt: dobierz 3.'}", True),
        ("score: 8, text: 'Points: {score}.'", False),
        ("effect: draw 2, score: 3, text: 'Draw 2, and score 3.'", False),
    ],
)
def test_a_text_whose_numbers_disagree_draws_a_warning(tmp_path, capsys, card, is_stale):
    path = expansion(tmp_path, f"add: {{species: {{newt: {{copies: 1, {card}}}}}}}")
    assert main(["validate", "lesne", "--with", str(path)]) == 0
    assert ("stale-text" in "".join(capsys.readouterr())) == is_stale


@pytest.mark.parametrize("game", bundled.game_ids())
def test_all_code_of_the_bundled_games_can_be_put_into_words(game):
    loaded = loaded_of(zasady.load(game))
    context, written, rules = loaded.context, loaded.context.draft.game, loaded.rules
    effects = [it.value.do for it in (*written.verbs.values(), *written.phases.values()) if it.value.do]
    effects += [it.value.do for phase in written.phases.values() for it in phase.value.actions.values() if it.value.do]
    for lang in ("en", "pl"):
        said = [rules.describer.formula(it.value.is_.text, lang) for it in written.values.values()]
        said += [(card := CardWords(context, lang)).steps(it.text, card.names) for it in effects]
        assert said and all(text and not re.search(r"[{}]", text) for text in said)


def test_a_deep_formula_is_cut_short():
    formula = "true"
    for _ in range(18):
        formula = f"any(deck, true and {formula})"
    game = load_carried([("deep.yaml", DEEP.replace("FORMULA", formula))], {})
    assert all(len(text) < 3_000 for text in texts(game, "pit"))


DEEP = """
format: 1
game: deep
players: 1
catalogues: {cards: {one: tile, home: deck, fields: {worth: number formula}}}
cards: {pit: {copies: 4, worth: "1 if FORMULA"}}
zones: {deck: {}, hand: {per: player}}
phases:
  turn: {each: player, do: choose 4 cards from deck to send; move cards to hand}
words:
  did send: {en: sends, pl: "wysyła {}"}
  count pit: {en: clone|clones, pl: klona|klony|klonów}
"""


def test_the_log_speaks_in_sentences():
    game = load_carried([("deep.yaml", DEEP.replace("FORMULA", "true").replace("copies: 4", "copies: 5"))], {})
    state = game.new()
    while not state.over:
        state.apply(state.legal()[0])
    assert [state.log(0, lang=lang)[-1].text for lang in ("en", "pl")] == [
        "sends 4 clones → hand",
        "wysyła 4 klony → hand",
    ]


def test_an_unknown_form_is_refused():
    with pytest.raises(zasady.RulesError, match="neither a move's label"):
        load_carried([("deep.yaml", DEEP.replace("FORMULA", "true").replace("count pit", "counted pit"))], {})
