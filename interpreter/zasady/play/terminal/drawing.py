"""A scene as lines of text. The numbers of the moves that point at something stand before it in brackets."""

from __future__ import annotations

import string
from collections.abc import Iterator, Sequence

from attrs import evolve

from zasady.engine.queries.faces import Face, Meter
from zasady.errors import one_line
from zasady.play.scene.view_model import Area, Board, Card, Pile, Points, Price, Prompt, Scene, Space
from zasady.play.terminal.maps import Map, needs_map
from zasady.text.terminal import styled
from zasady.text.wording import capital, catalogue, say

_SEAT_COLORS = ("red", "blue", "green", "magenta", "cyan", "yellow")
_SEAT_MARKS = "XO"
_INLINE = 100
"""A zone whose list is longer than this gets a line for each thing."""


class Drawer:
    def __init__(self, lang: str, seats: Sequence[str]) -> None:
        self._lang, self._seats = lang, seats
        self._listed: dict[int, int] | None = None
        """Where only some choices are open: the place of each in the list."""

    def narrow(self, open_choices: Sequence[int]) -> None:
        self._listed = {choice: n for n, choice in enumerate(open_choices)}

    def table(self, scene: Scene, *, in_full: bool = False) -> Iterator[str]:
        """The reader's own place comes last, next to the question."""
        yield styled(f"── {one_line(scene.title)}{f' · {one_line(scene.phase)}' if scene.phase else ''} ──", "bold")
        yield from self._area(scene.shared, "")
        if scene.board:
            yield from self._board(scene.board, in_full=in_full)
            if won := [one_line(it.title) for it in scene.board.spaces if it.winning]:
                yield say("won with", self._lang, ", ".join(won))
        for seat in sorted(range(len(scene.players)), key=lambda seat: seat == scene.seat):
            player = scene.players[seat]
            who = say("you", self._lang) if seat == scene.seat else one_line(_sitter(self._seats[seat], self._lang))
            notes = [f"{self._mark(seat)}"] if scene.board and scene.board.grid else []
            notes += [one_line(player.team)] if player.team else []
            notes += [say("points", self._lang, _number(player.score))] if player.score else []
            notes += [say("is out", self._lang)] if player.out else []
            yield " · ".join([self._in_color(f"{player.name} ({who})", seat), *notes])
            yield from self._area(player.area, "  ")
        if in_full and scene.prices:
            yield f"{say('prices', self._lang)}: {_prices(scene.prices)}"
        yield from self._faults(scene)

    def _faults(self, scene: Scene) -> Iterator[str]:
        for fault in scene.faults:
            place = f"{fault.path}, {say('page.line', self._lang, fault.line)}: " if fault.path else ""
            yield styled(one_line(f"{say('score fails', self._lang)} {place}{fault.message}"), "red")

    def question(self, question: Prompt) -> Iterator[str]:
        about = " / ".join(one_line(face.name) for face in question.about)
        is_news = about and about not in question.text
        yield styled(one_line(question.text), "bold") + (f" – {say('for', self._lang, about)}" if is_news else "")
        yield from (f"  {one_line(capital(it))}" for it in (question.effect, question.price) if it)
        width = len(str(len(question.choices)))
        for number, choice in enumerate(question.choices):
            price = styled(f"  ({one_line(choice.price)})", "dim") if choice.price else ""
            yield f"  {number + 1:>{width}}. {one_line(choice.text)}{price}"

    def scores(self, scene: Scene) -> Iterator[str]:
        for seat, player in enumerate(scene.players):
            if player.score:
                yield f"{self._in_color(player.name, seat)}: {say('points', self._lang, _number(player.score))}"
            for part in player.parts:
                items = ", ".join(f"{one_line(name)} {points}" for name, points in part.items)
                yield f"  {one_line(part.name)}: {_number(part)}" + (styled(f"  ({items})", "dim") if items else "")
        yield from self._faults(scene)

    def face(self, face: Face) -> str:
        facts, text = _facts(face), one_line(face.text.replace(".\n", ". ").replace("\n", "; "))
        return one_line(face.name) + (styled(f"  {facts}", "dim") if facts else "") + (f" – {text}" if text else "")

    def _in_color(self, text: str, seat: int) -> str:
        return styled(text, f"bold {_SEAT_COLORS[seat % len(_SEAT_COLORS)]}")

    def _mark(self, seat: int) -> str:
        return self._in_color(self._letter(seat), seat)

    def _letter(self, seat: int) -> str:
        return _SEAT_MARKS[seat] if len(self._seats) == 2 else f"{seat + 1:X}"[-1]

    def _numbers(self, moves: Sequence[int]) -> str:
        moves = moves if self._listed is None else [self._listed[it] for it in moves if it in self._listed]
        return styled(f"[{','.join(str(move + 1) for move in moves)}]", "bold yellow") + " " if moves else ""

    def _area(self, area: Area, indent: str) -> Iterator[str]:
        brief = [pile for pile in area.piles if pile.face_down or not pile.count]
        if brief or area.meters:
            yield indent + " · ".join([*_meters(area.meters), *map(self._inline, brief)])
        for pile in area.piles:
            if pile not in brief:
                yield from (indent + line for line in self._pile(pile))

    def _inline(self, pile: Pile) -> str:
        listed = [Card([], pile.count)] if pile.face_down else pile.cards
        cards = ", ".join(map(self._card, listed)) or say("empty", self._lang)
        return f"{self._numbers(pile.moves)}{one_line(pile.name)}: {cards}"

    def _pile(self, pile: Pile) -> Iterator[str]:
        if pile.spread and any(card.meters or card.moves for card in pile.cards):
            yield f"{self._numbers(pile.moves)}{one_line(pile.name)}:"
            yield from (f"  {self._card(card)}" for card in pile.cards)
            return
        is_read = (pile.private and not pile.closed) or any(card.moves and not card.piles for card in pile.cards)
        explains = is_read and any(face.text or len(face.fields) > 1 for card in pile.cards for face in card.faces)
        line = self._inline(pile)
        if not explains and (len(line) <= _INLINE or not any(card.piles or card.faces[1:] for card in pile.cards)):
            yield line
            return
        yield f"{self._numbers(pile.moves)}{one_line(pile.name)}:"
        for card in pile.cards:
            if not (explains and card.faces):
                yield f"  {self._card(card)}"
                continue
            for which, face in enumerate(card.faces):
                lead = "  / " if which else f"• {self._numbers(card.moves)}{_times(card)}"
                more = "" if which else self._extras(card)
                yield f"  {lead}{self._numbers(face.moves)}{self.face(face)}{more}"

    def _card(self, card: Card) -> str:
        if card.place:
            rest = self._card(evolve(card, place=None, moves=[])) if card.faces else f"?{self._extras(card)}"
            return f"{self._numbers(card.moves)}{say('place number', self._lang, card.place)} {rest}"
        if not card.faces:
            return say("unseen", self._lang, card.count) + self._extras(card)
        names = " / ".join(self._numbers(face.moves) + _name(face) for face in card.faces)
        return f"{self._numbers(card.moves)}{_times(card)}{names}{self._extras(card)}"

    def _extras(self, card: Card) -> str:
        text = f" {say('points', self._lang, card.points)}" if card.points else ""
        carried = [*_meters(card.meters), *(self._inline(pile) for pile in card.piles)]
        return text + (f" {{{'; '.join(carried)}}}" if carried else "")

    def _board(self, board: Board, *, in_full: bool) -> Iterator[str]:
        cells = board.grid[0] * board.grid[1] if board.grid else 0
        for region in range(max(1, len(board.regions))):
            spaces = [space for space in board.spaces if space.region == region]
            if board.regions:
                area = board.regions[region].area
                notes = [*_meters(area.meters), *map(self._inline, area.piles)]
                yield " · ".join([styled(capital(one_line(board.regions[region].name)), "bold"), *notes])
            if needs_map(board):
                drawn = Map(board, spaces, self._mark)
                yield from drawn.lines()
                untold = (it for it in spaces if not drawn.tells_all_of(it))
                yield from (self._space(it, board, in_full=in_full) for it in untold)
                continue
            if board.grid:
                yield from self._grid(spaces[:cells], board.grid[0])
            for number, space in enumerate(spaces):
                is_told = number < cells and (_is_just_claimed(space.area) or (_symbol(space.area) and not in_full))
                if (
                    space.area.piles or space.area.meters or space.part == "route" or (in_full and number >= cells)
                ) and not is_told:
                    yield self._space(space, board, in_full=in_full)
        for line in board.lines:
            if line.owner is not None:
                ends = " – ".join(one_line(board.spaces[end].title) for end in (line.start, line.end))
                yield f"{one_line(line.badge.name)} ({self._seat_name(line.owner)}): {ends}"

    def _seat_name(self, seat: int) -> str:
        return self._in_color(say("player", self._lang, seat + 1), seat)

    def _space(self, space: Space, board: Board, *, in_full: bool) -> str:
        notes = _meters(space.area.meters)
        if space.part == "route":
            notes.insert(0, _facts(space.face))
        for card in (card for pile in space.area.piles for card in pile.cards):
            notes.append(self._card(card) + ("" if card.owner is None else f" ({self._seat_name(card.owner)})"))
        notes += [styled(_prices(space.prices), "dim")] if in_full and space.prices else []
        ways = [(it.start, it.end) for it in board.lines] + [(it.end, it.start) for it in board.lines if not it.one_way]
        near = [board.spaces[there] for here, there in ways if in_full and board.spaces[here] is space]
        names = dict.fromkeys(one_line(it.face.name if it.region == space.region else it.title) for it in near)
        links = styled(f"  → {', '.join(names)}", "dim") if names else ""
        return f"  {self._numbers(space.moves)}{' · '.join([one_line(space.face.name), *notes])}{links}"

    def _grid(self, spaces: Sequence[Space], columns: int) -> Iterator[str]:
        cells = [self._cell(space) for space in spaces]
        widest = max(width for _, width in cells)
        for row in reversed(range(len(spaces) // columns)):
            padded = (text + " " * (widest - width) for text, width in cells[row * columns : (row + 1) * columns])
            yield f"{row + 1:>3}  " + " ".join(padded).rstrip()
        yield "     " + (" " * widest).join(string.ascii_lowercase[:columns])

    def _cell(self, space: Space) -> tuple[str, int]:
        """With its width. A piece shows its symbol, and then its owner's mark, since colour may be off."""
        cards = [card for pile in space.area.piles for card in pile.cards]
        seats = [*(card.owner for card in cards), *(meter.seat for meter in space.area.meters)]
        seat = next((seat for seat in seats if seat is not None), None)
        top = next((card for card in reversed(cards) if card.faces and card.faces[0].symbol), None)
        if top is None:
            return self._mark(seat) if seat is not None else "*" if cards or space.area.meters else "·", 1
        from rich.cells import cell_len

        symbol = one_line(top.faces[0].symbol or "")
        if top.owner is None:
            return symbol, cell_len(symbol)
        return self._in_color(symbol + self._letter(top.owner).lower(), top.owner), cell_len(symbol) + 1


def _sitter(name: str, lang: str) -> str:
    """A bot of one's own has no words but its name."""
    return catalogue(lang).get(f"seat.{name}", name)


def _is_just_claimed(area: Area) -> bool:
    return not area.piles and len(area.meters) == 1 and area.meters[0].seat is not None


def _symbol(area: Area) -> str | None:
    """Of a piece that is all there is to tell about its space."""
    match area:
        case Area([Pile(cards=[Card(faces=[face], count=1, meters=[], piles=[])])], []):
            return face.symbol
    return None


def _number(points: Points) -> str:
    return str(points.points) if points.points is not None else "!" if points.fails else "?"


def _prices(prices: Sequence[Price]) -> str:
    return one_line("; ".join(f"{it.name} – {it.text}" for it in prices))


def _times(card: Card) -> str:
    return f"{card.count} × " if card.count > 1 else ""


def _name(face: Face) -> str:
    """With what is printed on this copy, such as a suit or a rank."""
    marks = [
        (_holds_kind(it) and it.badge and it.badge.symbol) or f"({it.text})"
        for it in face.fields
        if it.printed or _holds_kind(it) or (face.patches and it.number is None)
    ]
    return one_line(" ".join([face.name, *marks]))


def _holds_kind(field: Meter) -> bool:
    return field.badge is not None and field.number is None


def _facts(face: Face) -> str:
    return " · ".join([*_meters(face.fields), *([one_line(", ".join(face.tags))] if face.tags else [])])


def _meters(meters: Sequence[Meter]) -> list[str]:
    """Those of one name, which count several kinds, are told together."""
    told: dict[str, list[str]] = {}
    for meter in meters:
        badge = meter.badge
        if badge and meter.text == badge.name:
            text = f"{badge.symbol or ''} {badge.name}"
        else:
            text = f"{badge.name} {meter.text}" if badge else meter.text
        told.setdefault(meter.name, []).append(text)
    return [one_line(f"{name}: {', '.join(texts)}") for name, texts in told.items()]
