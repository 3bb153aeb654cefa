"""`choose`, `may`, menus and actions. All become the one `Ask` of checked code."""

from __future__ import annotations

from collections.abc import Sequence

from attrs import evolve, frozen

from zasady.errors import Span
from zasady.language.check import convert as c
from zasady.language.check import expressions, phrases, statements, verbs
from zasady.language.check.blind import by_place, own_row_in
from zasady.language.check.context import Abort
from zasady.language.check.scope import Scope, var
from zasady.language.parse import syntax as s
from zasady.model import code, limits
from zasady.model import operations as op
from zasady.model import types as t
from zasady.model.code import Apply, Block, Expr, Offer, mentions

CHOOSABLE = ("thing", "face", "kind", "space", "region", "player", "number", "zone", "placement")
DONE = Offer("done", declines=True)
SKIP = Offer("skip", declines=True)

_USAGE = "It is written: choose [N | up to N | LOW..HIGH | any] NAME from LIST [to LABEL] [for SUBJECT] [as NAME]"


@frozen
class Branch:
    offer: Offer
    item: code.Local | None
    body: Block

    def taking(self, span: Span, answer: code.Local) -> Block:
        """Name the items of the move that was made."""
        later = [part.item for part in self.offer.parts[1:] if part.item]
        values = [Apply(it.type, op.AT, (Apply(op.TABLE, op.ANSWER), c.number(n))) for n, it in enumerate(later, 2)]
        first = [(self.item, code.Var(self.item.type, answer))] if self.item else []
        return tuple(code.Take(span, item, value) for item, value in [*first, *zip(later, values, strict=True)])


def _label(scope: Scope, item: s.Expr) -> str:
    if not isinstance(item, s.Name):
        raise scope.fail(item.span, "wrong-phrase", "One word belongs here, to name the move.")
    scope.game.labels.setdefault(item.text, item.span)
    return item.text


def options(scope: Scope, written: s.Expr, name: str) -> Expr:
    source = expressions.items(scope, written, name)
    if c.item_of(source).type.base not in CHOOSABLE:
        raise scope.fail(written.span, "wrong-type", f"A player cannot choose from {source.type}.")
    if (row := own_row_in(source)) and not by_place(Offer(name, source)):
        message = f"This would show the player their own '{row.id}'. Choose straight from it: '{name} from {row.id}'."
        raise scope.fail(written.span, "wrong-phrase", message)
    return source


def _subject(scope: Scope, written: s.Expr | None = None) -> Expr | None:
    """What the question is about, for whoever shows it."""
    this = scope.locals.get("this")
    value = expressions.expect(scope, written, t.LOOK) if written else var(this) if this else None
    return c.unless_none(value, c.look) if value and value.type.has_kind else None


def choose(scope: Scope, node: s.Phrase, *, optional: bool = False) -> Block:
    words = [s.word(item) for item in node.items]
    if words == ["choose", "one"] and node.block:
        return _menu(scope, node, optional=optional)
    split = next((index for index in range(2, len(words) - 1) if words[index] == "from"), None)
    if split is not None and len(words) == split + 5 and words[split + 2] == "to" and all(words[-2:]):
        message = f"The label after 'to' is one word. Write '{words[-2]}_{words[-1]}', and give its text under 'words'."
        raise scope.fail(node.items[-2].span.to(node.items[-1].span), "wrong-phrase", message)
    if split is None or (len(words) - split) % 2:
        raise scope.fail(node.span, "wrong-phrase", _USAGE)
    extras = dict(zip(words[split + 2 :: 2], node.items[split + 3 :: 2], strict=True))
    if not extras.keys() <= {"to", "for", "as"} or len(extras) * 2 != len(words) - split - 2:
        raise scope.fail(node.span, "wrong-phrase", _USAGE)
    noun, written = node.items[split - 1], node.items[split + 1]
    label, name = _label(scope, extras.get("to", noun)), extras.get("as", noun)
    question = code.Ask(
        node.span, scope.you(node.span), (), code.Local("", t.NONE), None, _subject(scope, extras.get("for")), False,
        scope.secret, unless=statements.sits_out(scope, node.span), insists=scope.insists,
    )  # fmt: skip
    if split > 2:
        phrases.refuse_block(scope, node)
        if optional:
            raise scope.fail(node.span, "wrong-phrase", "For picks that may be left, write 'choose up to N'.")
        return _several(scope, question, _how_many(scope, node.items[1 : split - 1], node.span), name, written, label)
    source = options(scope, written, s.word(name) or "it")
    answer, offers = scope.bind(name, c.item_of(source).type), [Offer(label, source), *([SKIP] if optional else [])]
    ask, taking = evolve(question, offers=_never_empty(scope, offers), answer=answer), list[code.Statement]()
    if blind := by_place(ask.offers[0]):
        place = code.Local("place", t.NUMBER)
        ask = evolve(ask, offers=(blind.offer, *ask.offers[1:]), answer=place)
        taking.append(code.Let(node.span, answer, blind.thing_at(var(place))))
    if node.block is None:
        return ask, *taking
    then, otherwise = (statements.block(scope.child(), part or ()) for part in (node.block, node.otherwise))
    if answer.type != t.NUMBER:
        return ask, *taking, code.If(node.span, c.is_none(var(answer)), otherwise, then)
    branch = code.Local("branch", t.NUMBER, fleeting=True)
    return evolve(ask, branch=branch), code.If(node.span, statements.is_branch(branch, 0), then, otherwise)


def _never_empty(scope: Scope, offers: Sequence[Offer], way_out: Offer = SKIP) -> tuple[Offer, ...]:
    """After `always`, a question with no answer has the one move that declines."""
    if not scope.insists or not all(offer.source or offer.test for offer in offers):
        return tuple(offers)
    is_stuck: Expr | None = None
    for offer in offers:
        is_open = c.both(offer.test, code.Reduce(t.FLAG, "any", offer.source)) if offer.source else offer.test
        is_stuck = c.both(is_stuck, c.negate(is_open or c.TRUE))
    return *offers, evolve(way_out, test=is_stuck)


def _how_many(scope: Scope, items: Sequence[s.Expr], span: Span) -> tuple[Expr, Expr | None]:
    """The fewest picks, and the most; None if that is the same."""
    words = [s.word(item) for item in items]
    if words == ["any"]:
        return c.number(0), c.number(limits.LIST)
    if words[:2] == ["up", "to"] and len(items) == 3:
        return c.number(0), expressions.expect(scope, items[2], t.NUMBER)
    if len(items) != 1:
        raise scope.fail(span, "wrong-phrase", _USAGE)
    if isinstance(items[0], s.Binary) and items[0].operator == "..":
        return expressions.expect(scope, items[0].left, t.NUMBER), expressions.expect(scope, items[0].right, t.NUMBER)
    return expressions.expect(scope, items[0], t.NUMBER), None


def _several(
    scope: Scope, question: code.Ask, bounds: tuple[Expr, Expr | None], name: s.Expr, written: s.Expr, label: str
) -> Block:
    """One pick at a time. The list is worked out anew for each, and may mention the picks so far."""
    span, unfiltered = question.span, written
    while isinstance(unfiltered, s.Where):
        unfiltered = unfiltered.source
    picks = scope.new_local(name, options(evolve(scope, settles=None), unfiltered, "it").type)
    inner = scope if unfiltered is written else scope.child(picks)
    source = options(inner, written, "it")
    if by_place(Offer(label, source)):
        message = "A player who cannot see these things chooses them one at a time. Put 'choose' under 'repeat 2:'."
        raise scope.fail(span, "wrong-phrase", message)
    scope.locals[picks.name] = picks
    least = code.Local("least", t.NUMBER)
    most = code.Local("most", t.NUMBER) if bounds[1] else least
    answer, count = (
        code.Local("pick", c.item_of(source).type, fleeting=True),
        code.Reduce(t.NUMBER, "count", var(picks)),
    )
    if answer.type == t.THING:
        rest: Expr = c.keep(source, lambda item: c.negate(c.apply(op.CONTAINS, var(picks), item)))
    else:
        rest = Apply(source.type, op.WITHOUT, (source, var(picks)))
    done = [evolve(DONE, test=c.compare(count, ">=", var(least)))] if bounds[1] else []
    leave = (code.Break(span),)
    picking: code.Statement = code.Loop(
        span,
        (
            code.If(span, c.compare(count, ">=", var(most)), leave),
            evolve(question, offers=_never_empty(scope, [Offer(label, rest), *done], DONE), answer=answer, picks=picks),
            code.If(span, c.is_none(var(answer)), leave),
            code.Assign(span, picks, code.Concat(picks.type, var(picks), c.listed(picks.type, var(answer)))),
        ),
    )
    if not mentions(source, picks) and not scope.insists:
        size = code.Reduce(t.NUMBER, "count", source)
        forced = c.both(c.compare(size, "<=", var(least)), c.compare(var(least), "<=", var(most)))
        wanted = c.compare(var(least), ">", c.number(1))
        taking = code.If(span, c.negate(statements.sits_out(scope, span)), (code.Assign(span, picks, source),))
        picking = code.If(span, c.both(wanted, forced), (taking,), (picking,))
    limits_ = (code.Let(span, least, bounds[0]), *([code.Let(span, most, bounds[1])] if bounds[1] else []))
    return code.Let(span, picks, code.Const(picks.type, ())), code.If(span, c.TRUE, (*limits_, picking))


def narrowed(label: str, lists: Sequence[tuple[Expr, code.Local]], tests: Sequence[Expr]) -> Offer:
    """An offer under conditions. Each is checked, in their order, as soon as the items that it mentions are known."""
    pending, level = list(tests), 0
    levels: list[Expr | None] = [None] * (len(lists) + 1)
    while pending:
        test = pending.pop(0)
        if isinstance(test, code.Logic) and test.operator == "and":
            pending[:0] = [test.left, test.right]
        else:
            level = max([level, *(n for n, (_, item) in enumerate(lists, 1) if mentions(test, item))])
            levels[level] = c.both(levels[level], test)
    offer = None
    for (source, item), each in reversed(list(zip(lists, levels[1:], strict=True))):
        offer = Offer(label, code.Filter(source.type, source, item, each) if each else source, item=item, then=offer)
    return evolve(offer or Offer(label), test=levels[0])


def _menu(scope: Scope, node: s.Phrase, *, optional: bool) -> Block:
    branches: list[Branch] = []
    for line in node.block or ():
        with scope.game.recovering():
            branch = _branch(scope, line)
            if any(other.offer.label == branch.offer.label for other in branches):
                raise scope.fail(line.span, "duplicate-name", f"Two of these lines start with '{branch.offer.label}'.")
            branches.append(branch)
    if not branches:
        raise Abort
    otherwise = statements.block(scope.child(), node.otherwise or ())
    # A line of that name takes the place of the move that declines, wherever it is offered.
    own = next((it.offer for it in branches if it.offer.label == SKIP.label and not it.offer.source), None)
    skip = evolve(SKIP, test=c.negate(own.test or c.TRUE)) if own else SKIP
    return ask(scope, node.span, [*branches, *([Branch(skip, None, otherwise)] if optional else [])], otherwise)


def _branch(scope: Scope, line: s.Statement) -> Branch:
    test = None
    if isinstance(line, s.If) and len(line.then) == 1 and not line.otherwise:
        test, line = line.test, line.then[0]
    if (
        not isinstance(line, s.Phrase)
        or line.otherwise
        or not (len(line.items) == 1 or (len(line.items) == 4 and s.word(line.items[2]) == "from"))
    ):
        message = "Each line of 'choose one:' is written: LABEL [NAME from LIST] [if CONDITION]: STEPS"
        raise scope.fail(line.span, "wrong-phrase", message)
    inner, source, item = scope.child(), None, None
    if len(line.items) == 4:
        source = options(scope, line.items[3], s.word(line.items[1]) or "it")
        item = inner.bind(line.items[1], c.item_of(source).type, certain=True)
    tests = [expressions.expect(scope.offering(item) if item else scope, test, t.FLAG)] if test else []
    offer = narrowed(_label(scope, line.items[0]), [(source, item)] if source and item else [], tests)
    body = statements.block(inner, line.block or ())
    is_idle = not item and all(isinstance(step, code.Break | code.Return) for step in body)
    return Branch(evolve(offer, declines=is_idle and offer.label in (SKIP.label, DONE.label)), item, body)


def ask(scope: Scope, span: Span, branches: Sequence[Branch], otherwise: Block = (), *, always: bool = False) -> Block:
    """Ask for one of the branches and do it; `otherwise` if none is on offer."""
    answer, number = code.Local("answer", t.NONE, fleeting=True), code.Local("branch", t.NUMBER, fleeting=True)
    chain, branches = otherwise, [_blindly(span, branch) for branch in branches]
    for index, branch in reversed(list(enumerate(branches))):
        bound = branch.taking(span, answer)
        chain = (code.If(span, statements.is_branch(number, index), (*bound, *branch.body), chain),)
    offers = _never_empty(scope, [branch.offer for branch in branches])
    question = code.Ask(span, scope.you(span), offers, answer, number, _subject(scope), always, scope.secret)
    return (evolve(question, unless=statements.sits_out(scope, span), insists=scope.insists), *chain)


def _blindly(span: Span, branch: Branch) -> Branch:
    offer, body = branch.offer, branch.body
    if offer.then:
        rest = _blindly(span, Branch(offer.then, offer.then.item, body))
        offer, body = evolve(offer, then=rest.offer), rest.body
    blind = by_place(offer)
    if blind is None or branch.item is None:
        return Branch(offer, branch.item, body)
    place = code.Local("place", t.NUMBER)
    thing = blind.thing_at(var(place))
    offer = evolve(blind.offer, item=place, then=_given(offer.then, branch.item, thing))
    return Branch(offer, place, (code.Let(span, branch.item, thing), *body))


def _given(offer: Offer | None, item: code.Local, value: Expr) -> Offer | None:
    if offer is None or offer.source is None:
        return offer
    source = code.Bind(offer.source.type, item, value, offer.source) if mentions(offer.source, item) else offer.source
    return evolve(offer, source=source, then=_given(offer.then, item, value))


def naming(label: str, look: Expr, is_able: Expr | None) -> Offer:
    """An offer whose move names a kind. `is_able` holds when it is asked, but may not once a sample has redrawn it."""
    holder = look.args[0] if isinstance(look, Apply) else None
    thing = holder.local if isinstance(holder, code.Var) and holder.type == t.THING else None
    return Offer(label, c.listed(t.list_of(t.KIND), c.apply(op.LOOK_KIND, look)), is_able, about=thing)


def may(scope: Scope, node: s.Phrase) -> Block:
    if len(node.items) < 2:
        raise scope.fail(node.span, "wrong-phrase", "Write 'may STEP', or 'may LABEL:' with steps below it.")
    step, span = evolve(node, items=node.items[1:]), node.span
    first = s.word(step.items[0])
    if first == "choose":
        return choose(scope, step, optional=True)
    if first == "run" and len(step.items) == 2 and node.block is None:
        call = verbs.effect_call(scope, step.items[1])
        assert isinstance(call.target, code.Dispatch) and call.look
        scope.game.labels.setdefault(call.target.name, span)
        has_it = code.Has(t.FLAG, call.look, call.target)
        yes = Branch(naming(call.target.name, call.look, has_it), None, (code.Run(span, call),))
        asking = ask(scope, span, [yes, Branch(SKIP, None, ())])
        return asking if scope.insists else (code.If(span, has_it, asking),)
    label = _label(scope, step.items[0])
    if label == SKIP.label:
        raise scope.fail(span, "duplicate-name", "'skip' is the move that declines. Use another word.")
    headed = len(step.items) == 1 and node.block is not None
    errors = scope.game.report.errors
    body = statements.block(scope.child(), node.block or () if headed else (step,))
    if not headed and scope.game.report.errors > errors:
        # It may have been meant as 'may choose', whose name later steps use.
        raise Abort
    otherwise = statements.block(scope.child(), node.otherwise or () if headed else ())
    return ask(scope, span, [Branch(Offer(label), None, body), Branch(SKIP, None, otherwise)])
