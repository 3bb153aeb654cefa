"""Lays out a seat's view by the game's declarations."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from attrs import evolve

from zasady import State
from zasady.engine.queries.faces import Badge, Meter, Printer
from zasady.engine.queries.marked_view import THING, Listed, MarkedView
from zasady.engine.queries.question import question_of
from zasady.engine.queries.result import open_team, verdict
from zasady.engine.state import machine_of
from zasady.model import types as t
from zasady.model.rules import Counter, Kind, Store, Zone
from zasady.play.scene import board_layout
from zasady.play.scene.episodes import Chronicler
from zasady.play.scene.facts import Facts
from zasady.play.scene.maps import Mapper
from zasady.play.scene.prompt import Prompter
from zasady.play.scene.recent import changed_places
from zasady.play.scene.scores import Scores
from zasady.play.scene.targets import Place, Targets
from zasady.play.scene.view_model import Area, Board, Card, Line, Pile, Player, Region, Scene, Space
from zasady.play.scene.winning import winning_spaces
from zasady.text.wording import capital, say

_MOST_EMPTY = 8
"""Of a zone or counter that goes by kind: with more kinds than this, the empty ones are left out."""
_HEAP = 30
_ROW = 13

_plan = lru_cache(maxsize=4)(board_layout.plan)


def scene_of(state: State, seat: int | None, lang: str, *, asking: bool = True) -> Scene:
    """With `asking`, a seat that decides now gets its question, and its moves are marked on the table."""
    return _Composer(state, seat, lang, asking, Scores(state, seat, lang)).scene()


def still_of(still: State, seat: int | None, lang: str, phase: str | None, player: int, scores: Scores) -> Scene:
    """Of a table in the middle of a move, which does not itself tell its phase or who acts."""
    composer = _Composer(still, seat, lang, False, scores)
    return evolve(composer.scene(), phase=composer.phase(phase), player=player)


class _Composer:
    def __init__(self, state: State, seat: int | None, lang: str, asking: bool, scores: Scores) -> None:
        self._state, self._seat, self._lang = state, seat, lang
        self._view = view = MarkedView(state, seat)
        self._rules = rules = view.engine.rules
        self._question = question_of(state) if asking and state.player == seat else None
        self._targets, self._recent = Targets(view, self._question), changed_places(view)
        self._seen = view.read({place[1] for place in self._targets.moves_at if place[0] == "zone"})
        self._printer = Printer(view.engine, lang)
        self._scores, self._facts = scores, Facts(view, self._printer, lang)
        self._stores = rules.declared_stores
        self._drawn: set[int] = set()
        self._aimed_things = {place[1] for place in self._targets.moves_at if place[0] in ("thing", "face")}

    def scene(self) -> Scene:
        table, rules, question = self._seen, self._rules, self._question
        shared = self._area(table["shared"], None)
        shared.meters.extend(self._facts.gauges(None))
        players = [self._player(seat, stores) for seat, stores in enumerate(table["players"])]
        board = self._board() if rules.board.kinds else None
        prompt = question and Prompter(self._view, question, table, self._printer, self._facts, self._lang)
        return Scene(
            title=rules.title(self._lang),
            seat=self._seat,
            player=table["player"],
            phase=self.phase(table["phase"]),
            outcome=self._outcome(),
            winners=table["winners"],
            shared=shared,
            players=players,
            board=board,
            episodes=Chronicler(self._view, self._printer, self._lang).episodes(),
            prices=self._facts.price_list,
            faults=self._scores.faults,
            question=prompt.prompt(self._targets, self._drawn) if prompt else None,
        )

    def _moves(self, *place: Any) -> list[int]:
        moves = self._targets.moves_at.get(place, [])
        self._drawn.update(moves)
        return moves

    def phase(self, innermost: str | None) -> str:
        table, parts = self._seen, []
        for phase in self._rules.path_to(innermost) if innermost else ():
            passes = table["passes"][phase.id]
            is_counted = not phase.parent if phase.each_player else passes > 1 or phase.children
            title = phase.title(self._lang) + (f" {passes}" if is_counted else "")
            is_owned = phase.each_player and phase.parent and table["turn"] is not None
            parts.append(f"{say('player', self._lang, table['turn'] + 1)}: {title}" if is_owned else title)
        return capital(" · ".join(parts)) if parts or self._state.over else say("setup", self._lang)

    def _outcome(self) -> str | None:
        state = self._state
        if not state.over:
            return None
        return verdict(machine_of(state), state.winners, self._lang)

    def _player(self, seat: int, stores: Mapping[str, Any]) -> Player:
        name, is_out = say("player", self._lang, seat + 1), seat in self._seen["out"]
        total, parts = self._scores.totals[seat], self._scores.parts[seat]
        area, moves = self._area(stores, t.PLAYER), self._moves("player", seat)
        area.meters.extend(self._facts.gauges(seat))
        return Player(name, area, is_out, total, parts, moves, open_team(machine_of(self._state), seat, self._lang))

    # Zones and counters

    def _area(self, values: Mapping[str, Any], owner: t.Type | None) -> Area:
        """Of a space, a region or a thing, only what is in use."""
        area, is_sparse = Area([], []), owner not in (None, t.PLAYER)
        for store in self._stores:
            if store.owner != owner or store.id not in values or (isinstance(store, Counter) and store.quiet):
                continue
            entries = list(self._entries(store.per[1:] if owner else store.per, values[store.id]))
            keeps_empty = not is_sparse and len(entries) <= _MOST_EMPTY
            for names, kind, value in entries:
                if isinstance(store, Zone):
                    self._add_pile(area, store, names, kind, value, keeps_empty)
                elif not store.display.get("hide") and (
                    (keeps_empty and not store.type.is_list) or not _is_blank(store, value)
                ):
                    area.meters.append(self._meter(store, names, kind, value))
        return area

    def _entries(self, per: tuple[t.Type, ...], value: Any) -> Iterator[tuple[list[str], Kind | None, Any]]:
        """Each value under a store, with the names of its further owners, and the kind among them."""
        if not per:
            yield [], None, value
            return
        for owner, inner in zip(self._view.engine.layout.members(per[0]), value.values(), strict=True):
            kind = self._rules.kinds[owner] if per[0].base == "kind" else None
            for names, other, found in self._entries(per[1:], inner):
                yield [self._printer.title(per[0], owner), *names], kind or other, found

    def _meter(self, counter: Store, names: list[str], kind: Kind | None, value: Any) -> Meter:
        assert isinstance(counter, Counter)
        name, hints = counter.title(self._lang), counter.display
        is_of_kind = kind and len(names) == 1 and counter.type.base != "kind"
        meter = self._printer.meter(name if is_of_kind else _with(name, names), counter.type, value)
        badge = self._printer.badge(kind) if kind and is_of_kind else meter.badge
        return evolve(meter, badge=badge, most=counter.most, color=hints.get("color"), symbol=hints.get("symbol"))

    def _add_pile(
        self, area: Area, zone: Zone, names: list[str], kind: Kind | None, things: Listed, keeps_empty: bool
    ) -> None:
        hints = {**(kind.display if kind else {}), **zone.display}
        is_aimed_at = ("zone", things.address) in self._targets.moves_at or (
            zone.display.get("hide") and any(it[THING] in self._aimed_things for it in things if it)
        )
        if not is_aimed_at and (zone.display.get("hide") or not (things or keeps_empty)):
            return
        is_private = zone.seen_by == "owner" or (zone.seen_by == "team" and not self._is_partners(things))
        listed = sorted(things, key=self._order) if is_private and not zone.stack else things
        spread = self._spread(zone, things)
        listed = listed[::-1] if hints.get("heap") and not zone.stack else listed
        cards = spread or _grouped([self._card(it, zone) for it in listed], zone, len(things))
        name, moves = _with(zone.title(self._lang), names), self._moves("zone", things.address)
        side, symbol, color = (hints.get(hint) for hint in ("side", "symbol", "color"))
        is_known = cards and cards[0].faces and (is_private or zone.stack)
        has_targets = any(it and it[THING] in self._aimed_things for it in things)
        face_down = things.closed and bool(things) and not (is_known or has_targets or spread)
        looks = bool(spread), bool(hints.get("middle")), zone.stack or bool(hints.get("heap"))
        marks = zone.stack, is_private, things.closed, face_down
        area.piles.append(Pile(name, cards, len(things), *marks, side, symbol, color, moves, *looks))

    def _spread(self, zone: Zone, things: Listed) -> list[Card]:
        """The things of a row, or of a zone where unknown ones bear marks. Otherwise nothing."""
        has_marks = things.closed and any(it.within is zone for it in self._view.engine.secrets.open_marks)
        if not (zone.is_row or has_marks):
            return []
        marks = self._view.marks(things.address)
        if not (zone.is_row or any(marks) or (zone.stack and zone.per and len(things) <= _ROW)):
            return []
        cards = [
            self._card(thing, zone) if thing else Card([], meters=self._area(marked, t.THING).meters)
            for thing, marked in zip(things, marks, strict=True)
        ][:: -1 if zone.is_listed_from_top else 1]
        for place, card in enumerate(cards if zone.stack else (), 1):
            card.moves = card.moves + self._moves("place", things.address, place)
            card.place = place if len(cards) <= _ROW or card.meters or card.moves else None
        return _grouped(cards, zone, len(things))

    def _is_partners(self, things: Listed) -> bool:
        return not things.closed and self._view.engine.layout.player_at[things.address] != self._seat

    def _order(self, thing: Mapping[str, Any] | None) -> tuple[int, list[int]]:
        """A hand is held sorted: by what is printed on each copy, such as a suit, and then by kind."""
        if thing is None:
            return 1_000, []
        faces = thing.get("faces", [thing])
        kind = self._printer.kinds[faces[0]["kind"]]
        fields = self._rules.catalogues[kind.catalogue].fields
        printed = [it for name, it in faces[0].items() if name in fields and fields[name].type.base == "kind"]
        return len(faces), [it for it in (*reversed(printed), kind.index) if it is not None]

    def _card(self, thing: Mapping[str, Any] | None, zone: Zone) -> Card:
        if thing is None:
            return Card([])
        number, area = thing[THING], self._area(thing, t.THING)
        faces = self._printer.faces(thing)
        place: Place = ("thing", number)
        for which, face in enumerate(faces):
            face.moves = self._moves("face", number, which)
        return Card(
            faces,
            face_down=thing.get("face_down", False),
            really=self._printer.faces(thing["really"]) if "really" in thing else [],
            owner=thing.get("owner"),
            piece="owner" in thing and zone.seen_by == "all" and not area.piles and self._is_token(thing),
            points=self._scores.of_things.get(number),
            meters=area.meters,
            piles=area.piles,
            moves=self._moves(*place),
            picked=place in self._targets.picked,
            recent=place in self._recent,
            prices=self._facts.prices_at.get(place, []),
        )

    def _is_token(self, thing: Mapping[str, Any]) -> bool:
        """All of its kind look alike, and it goes on a board or has nothing to be read."""
        kind = self._printer.kinds.get(thing.get("kind", ""))
        if kind is None or self._rules.catalogues[kind.catalogue].printed or self._printer.patches(kind.index, 0):
            return False
        return bool(self._rules.board.kinds) or not (kind.values or kind.text or kind.code)

    # The board

    def _links(self) -> Iterator[tuple[str, int, int, int | None]]:
        """Each link's id, its two spaces, and for one made in play, its owner."""
        for name, link in self._rules.board.links.items():
            if link.made:
                yield from ((name, it.start, it.end, it.owner) for it in self._view.tabletop.links() if it.link is link)
                continue
            for here, ends in enumerate(self._view.engine.geometry.links(link)):
                yield from ((name, here, there, None) for there in ends if link.one_way or here < there)

    def _board(self) -> Board:
        board, lang = self._rules.board, self._lang
        table, links = self._seen, list(self._links())
        printed = tuple((here, there) for _, here, there, owner in links if owner is None)
        plan = _plan(board, max(1, len(table["regions"])), printed)
        spaces = []
        for number, (stores, at) in enumerate(zip(table["spaces"].values(), plan.spaces, strict=True)):
            region, index = divmod(number, len(board.kinds))
            face, place = self._printer.face(self._rules.kinds[board.kinds[index]]), ("space", number)
            title, area = self._printer.title(t.SPACE, number), self._area(stores, t.SPACE)
            marks = place in self._targets.picked, place in self._recent
            if prices := self._facts.prices_at.get(place, []):
                # What is printed on its kind may not be what this space costs.
                face.fields = [it for it in face.fields if it.badge is None or it.number is None]
            spaces.append(Space(face, title, *_xy(at), region, area, self._moves(*place), *marks, prices, False))
        for number in winning_spaces(self._view, spaces):
            spaces[number] = evolve(spaces[number], winning=True)
        regions = [
            Region(self._printer.title(t.REGION, n), self._area(stores, t.REGION), *_xy(at), self._moves("region", n))
            for n, (stores, at) in enumerate(zip(table["regions"], plan.names, strict=True))
        ]
        lines = []
        for name, here, there, owner in links:
            link = board.links[name]
            if not link.display.get("hide"):
                badge = Badge(link.title(lang), link.display.get("symbol"), link.display.get("color"))
                lines.append(Line(badge, here, there, link.one_way, owner))
        drawn, moves = Board(*_xy(plan.size), board.grid, spaces, regions, lines), self._question
        return Mapper(self._view, self._printer, lang).completed(drawn, moves.named if moves else (), self._recent)


def _xy(point: complex) -> tuple[float, float]:
    return round(point.real, 3), round(point.imag, 3)


def _with(name: str, owners: list[str]) -> str:
    return f"{name} ({', '.join(owners)})" if owners else name


def _is_blank(counter: Store, value: Any) -> bool:
    assert isinstance(counter, Counter)
    return value is None if counter.type.may_be_none else not value


def _grouped(cards: list[Card], zone: Zone, count: int) -> list[Card]:
    """Unknown things, pieces, and the cards of a large heap are drawn once, with their number."""
    groups: list[Card] = []
    heaps: dict[str, Card] = {}
    for card in cards:
        if card.faces and not card.piece and (count <= _HEAP or card.piles):
            groups.append(card)
            continue
        likeness = repr(evolve(card, recent=False))
        heap = heaps.get(likeness)
        if heap and (heap is groups[-1] or not zone.stack):
            heap.count, heap.recent = heap.count + 1, heap.recent or card.recent
        else:
            heaps[likeness] = card
            groups.append(card)
    return groups
