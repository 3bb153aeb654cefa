import shutil

from play.scene.scene_helpers import SPIES, load
from play.web.web_helpers import edit, expect, settle
from zasady.files.bundled import game_path
from zasady.play.scene.match import Match

HUMANS = ("human", "human")


def click_move(page, match, move):
    """Click what stands for a move, on the table if it is there. Gives the classes of what was clicked."""
    number, made = match.state.legal().index(move), len(match.moves)
    spot = page.evaluate(_FIND, f'.target[data-moves~="{number}"], #prompt [data-move="{number}"]')
    page.mouse.click(*spot[:2])
    if option := page.evaluate(_FIND, f'#popup:not([hidden]) [data-move="{number}"]'):
        page.mouse.click(*option[:2])
    settle(page)
    assert match.moves[made] == move.key
    return spot[2]


_FIND = """(selector) => {
  const found = document.querySelector(selector);
  found?.scrollIntoView({ block: "nearest" });
  const box = found?.getBoundingClientRect();
  return found && [box.left + box.width / 2, box.top + box.height / 2, [...found.classList]];
}"""


def _click_to_the_end(page, match):
    """Gives the classes of all that was clicked."""
    clicked = set()
    settle(page)
    while not match.state.over:
        clicked.update(click_move(page, match, match.suggestion()))
    expect(page.locator(".outcome")).to_contain_text(f"Player {match.state.winners[0] + 1}")
    return clicked


def test_a_whole_card_game_by_clicks(serve, visit, tmp_path):
    # Drawing is the slow part, so the deck is thin and the human has a small share of the turns.
    (thin := tmp_path / "thin.yaml").write_text(
        "format: 1\nexpansion: thin\nextends: lesne\npatch: {values: {removed_cards: 65}}"
    )
    served = serve("lesne", ["human", *["random"] * 4], expansions=[thin])
    page, match = visit(served), served.host.match
    assert {"face", "tile", "full"} <= _click_to_the_end(page, match)
    expect(page.locator("#scores .total td")).to_have_text([str(it) for it in match.state.scores()])
    _check_sides(page)


def test_a_whole_board_game_by_clicks(serve, visit):
    served = serve("pingwiny", seed=0)  # A short one.
    assert "spot" in _click_to_the_end(visit(served), served.host.match)


def _check_sides(page):
    offsets = page.evaluate("""() => [...document.querySelectorAll(".around .card")].map((card) => {
      const host = card.closest(".carrier").querySelector(".trunk > .card").getBoundingClientRect();
      const box = card.getBoundingClientRect();
      const side = box.bottom <= host.top ? "top" : box.top >= host.bottom ? "bottom"
        : box.right <= host.left ? "left" : box.left >= host.right ? "right" : "over it";
      return [card.closest(".slot").title, side];
    })""")
    assert {side for _, side in offsets} == {"top", "bottom", "left", "right"}
    assert all(title == f"Slot ({side})" for title, side in offsets)


def test_the_authoring_loop(serve, visit, tmp_path):
    rules = shutil.copyfile(game_path("tic_tac_toe"), tmp_path / "mine.yaml")
    page = visit(serve(rules, HUMANS, watch=True))
    marks = page.locator(".cell.claimed")
    for count, cell in enumerate(("a1", "b2", "c3"), 1):
        page.click(f'.target[data-name="{cell}"]')
        expect(marks).to_have_count(count)

    edit(rules, "Tic-tac-toe", "Noughts")
    expect(page.locator("h1")).to_have_text("Noughts")
    expect(page.locator(".notice")).to_contain_text("Every move so far is still legal")

    edit(rules, "mark is none", "mrak is none")
    line = next(number for number, text in enumerate(rules.read_text().splitlines(), 1) if "mrak" in text)
    expect(page.locator(".error .place")).to_contain_text(f"mine.yaml, line {line}")
    expect(page.locator(".error mark")).to_have_text("mrak")
    page.click('.target[data-name="a2"]')
    expect(marks).to_have_count(4)

    edit(rules, "mrak is none", "mark is none and it is not c3")
    expect(page.locator(".notice")).to_contain_text("Move 3 of 4 (Player 1: mark c3) is no longer legal")
    expect(page.locator(".error")).to_have_count(0)
    page.reload()
    expect(marks).to_have_count(2)


def test_keyboard_hint_undo_and_language(serve, visit):
    served = serve("tic_tac_toe", HUMANS, moves=["mark a1", "mark a2", "mark b1", "mark b2"])
    page = visit(served)
    page.keyboard.press("h")
    expect(page.locator(".hinted")).to_have_attribute("data-name", "c1")
    for key in ("ArrowRight", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect(page.locator('[data-name="c2"] .claim')).to_be_visible()
    expect(page.locator(".target:focus")).to_have_count(1)
    page.keyboard.press("u")
    expect(page.locator(".claim")).to_have_count(4)
    page.click("#language")
    expect(page.locator("h1")).to_have_text("Kółko i krzyżyk")
    page.reload()
    expect(page.locator("#undo")).to_have_text("Cofnij")


_WORDS = """() => [...document.body.querySelectorAll(":not(noscript, #language, dialog:not([open]) *)")]
  .flatMap((it) => [it.title, it.ariaLabel, ...[...it.childNodes].map((node) => node.data)])
  .join(" ").toLowerCase().match(/\\p{L}{4,}/gu)"""


def test_the_polish_page_has_no_english_in_its_menus_or_labels(serve, visit):
    page, words = visit(serve("pingwiny")), []
    for lang in ("en", "pl"):
        expect(page.locator("html")).to_have_attribute("lang", lang)
        page.click("#game-menu")
        words.append(set(page.evaluate(_WORDS)))
        page.click("#popup button >> nth=0")
        words[-1].update(page.evaluate(_WORDS))
        page.keyboard.press("Escape")
        page.click("#language")
    in_both = {"agent", "aluminium", "bank", "cement", "enter", "joker", "shift", "test"}
    assert sorted(words[0] & words[1] - in_both) == []


def test_a_double_click_is_one_move(serve, visit):
    served = serve("connect_four", HUMANS)
    page = visit(served)
    page.dblclick('[data-name="d5"]', delay=150)
    settle(page)
    page.keyboard.press("2")
    expect(page.locator('[data-name="b1"] .claim')).to_be_visible()
    assert served.host.match.moves == ["drop 4", "drop 2"]


def test_a_hidden_card_shows_its_mark_and_is_played_by_a_click(serve, visit):
    size = load("lanterns").new(2, 1).view(0)["players"][1]["hand"][0]["size"]
    served = serve("lanterns", ("random", "human"), moves=["whisper p2", f"size {size}"])
    card = visit(served).locator('.mat[data-seat="1"] .marked').first
    expect(card.locator(".meter b")).to_have_text(str(size))
    card.locator(".back").click()
    card.page.locator("#popup button").last.click()
    expect(card.page.locator("#log")).to_contain_text("discard 1")


def test_humans_at_one_screen(serve, visit):
    page = visit(serve("lesne", HUMANS))
    expect(page.locator("#hand .card")).to_have_count(0)
    page.click("#take-screen")
    expect(page.locator("#hand .card")).to_have_count(6)
    page.click(".cards.target")
    expect(page.locator("#prompt")).to_contain_text("Hand the screen to Player 2")
    expect(page.locator("#hand .card")).to_have_count(0)


def test_a_record_is_downloaded_and_stepped_through_and_a_new_game_is_seated(serve, visit, tmp_path):
    served = serve("tic_tac_toe", HUMANS, moves=["mark a1", "mark a2", "mark b1"])
    page = visit(served)
    page.click("#game-menu")
    with page.expect_download() as download:
        page.click("text=Download the game as a record")
    download.value.save_as(tmp_path / "game.json")
    page.set_input_files("#file", SPIES)
    expect(page.locator("#toast")).to_contain_text("spies.yaml is damaged, or not a record")
    page.set_input_files("#file", tmp_path / "game.json")
    expect(page.locator(".asked")).to_have_text("Move 0 of 3")
    for key, marks in (("ArrowRight", 1), ("End", 3), ("ArrowLeft", 2)):
        page.keyboard.press(key)
        expect(page.locator(".claim")).to_have_count(marks)
    page.click("#close-record")
    expect(page.locator(".claim")).to_have_count(3)

    page.click("#game-menu")
    page.click("#popup >> text=New game")
    page.locator("dialog select").first.select_option("random")
    page.click("dialog .main")
    expect(page.locator(".claim")).to_have_count(1)
    assert served.host.match.seats == ("random", "human")


def test_names_from_a_rule_file_stay_text(serve, visit, tmp_path):
    markup = "<img src=x><u>hi</u>"
    rules = tmp_path / "mine.yaml"
    shown = f'name: "{markup}", text: "{markup}", display: {{symbol: "<u>", color: "url(/x)"}}'
    rules.write_text(SPIES.read_text().replace("copies: 1", f"copies: 1, {shown}") + f'name: "{markup}"\n')
    page = visit(serve(rules, ("human", "random", "random")))
    page.click("#hand .target")
    for place in ("h1", "#hand .name", "#log", "#popup"):
        expect(page.locator(place)).to_contain_text(markup)
    assert page.locator("img, u, [style*=url]").count() == 0


def _late_forest(serve, players):
    """At the start of the human's turn, three quarters into a game."""
    match = Match(load("lesne"), ["random"] * players, 3)
    while not match.state.over:
        match.play(match.suggestion())
    seats = match.deciders
    start = next(at for at in range(len(seats) * 3 // 4, len(seats)) if seats[at] == 0 and seats[at - 1] != 0)
    return serve("lesne", ["human", *["random"] * (players - 1)], seed=3, moves=match.moves[:start])


def test_a_full_table_fits_a_tablet_with_no_word_broken(serve, visit):
    page = visit(_late_forest(serve, 3), 820, 1180)
    page.click("#language")
    expect(page.locator("#undo")).to_have_text("Cofnij")
    assert page.evaluate("""() => {
      const table = document.querySelector("#table").getBoundingClientRect();
      return [...document.querySelectorAll(".mat")].every((it) => it.getBoundingClientRect().bottom <= table.bottom);
    }""")
    broken = page.evaluate("""() => [...document.querySelectorAll(".face .name")].flatMap((name) =>
      [...name.textContent.matchAll(/\\p{L}+/gu)].filter((word) => {
        const range = new Range();
        range.setStart(name.firstChild, word.index);
        range.setEnd(name.firstChild, word.index + word[0].length);
        return range.getClientRects().length > 1;
      }).map(String))""")
    assert broken == []


def test_four_places_leave_an_upright_tablet_to_the_board(serve, visit):
    page = visit(serve("pingwiny", ["human"] * 4), 820, 1180)
    assert page.locator(".board").bounding_box()["width"] > 600
    assert len({round(it.bounding_box()["y"]) for it in page.locator(".mat").all()}) == 1


def test_a_finger_reads_a_shrunken_card_before_taking_it(serve, visit):
    match = Match(load("lesne"), ["random"] * 2, 1)
    while match.state.player or not any(it.key.startswith("take") for it in match.state.legal()):
        match.play(match.suggestion())
    served = serve("lesne", moves=match.moves)
    page, match = visit(served, 1024, 480), served.host.match
    made = len(match.moves)
    page.tap(".middle .full.target >> nth=0")
    expect(page.locator("#popup.menu .described").first).to_be_visible()
    assert len(match.moves) == made


def test_a_deck_with_a_known_top_stays_a_deck(serve, visit):
    page = visit(serve(SPIES, ("human", "random", "random")))
    page.click("#prompt >> text=Peek")
    expect(page.locator(".heaps .back .count")).to_have_text("2")
    expect(page.locator(".heaps .uppermost")).to_contain_text("On top: ")


def test_a_symbol_that_no_font_has_gives_way_to_the_name(serve, visit, tmp_path):
    rules = tmp_path / "mine.yaml"
    rules.write_text(SPIES.read_text().replace("copies: 1", 'copies: 1, text: Hush., display: {symbol: "\\U0010FF00"}'))
    page = visit(serve(rules, ("human", "random", "random")))
    expect(page.locator("#hand .face.bare")).to_have_count(1)
    expect(page.locator("#hand .art")).to_have_count(0)


def test_a_long_text_is_not_cut_off(serve, visit, tmp_path):
    rules = tmp_path / "mine.yaml"
    rules.write_text(SPIES.read_text().replace("copies: 1", f"copies: 1, text: {'draw one card ' * 13}"))
    face = visit(serve(rules, ("human", "random", "random"))).locator("#hand .face")
    assert face.evaluate(
        "(it) => it.querySelector('p').getBoundingClientRect().bottom <= it.getBoundingClientRect().bottom"
    )


def test_several_numbers_are_named_and_leave_the_name_clear(serve, visit, tmp_path):
    rules = tmp_path / "mine.yaml"
    text = SPIES.read_text().replace("worth: number", "worth: number, weight: number")
    rules.write_text(text.replace("copies: 1", "copies: 1, weight: 7"))
    page = visit(serve(rules, ("human", "random", "random")))
    last = page.locator("#hand .number").last
    expect(last).to_have_text("weight7")
    number, name = last.bounding_box(), page.locator("#hand .name").bounding_box()
    assert number["y"] + number["height"] <= name["y"]


def test_a_field_names_its_price_before_it_is_paid(serve, visit):
    match = Match(load("pingwiny"), ["random"] * 2, 1)
    while match.state.player or not match.state.legal()[0].key.startswith("build"):
        match.play(match.suggestion())
    page = visit(serve("pingwiny", moves=match.moves))
    page.click('.spot[data-moves~="0"]')
    expect(page.locator('#popup [data-move="0"] .price')).to_contain_text("pay: ")
