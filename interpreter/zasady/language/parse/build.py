"""Turns Lark's tree into the syntax tree, with each node's place in its file."""

from __future__ import annotations

from typing import Any

from attrs import evolve
from lark import Token, Tree

from zasady.errors import Span
from zasady.language.parse import syntax as s
from zasady.language.parse.postlexer import Slip
from zasady.language.read.nodes import Scalar
from zasady.model import limits

_SYNONYMS = {"==": "is", "!=": "is not"}


class Builder:
    """Has a method for each rule of the grammar, which gets the rule's children."""

    def __init__(self, scalar: Scalar) -> None:
        self._scalar = scalar

    def build(self, node: Any, depth: int = 0) -> Any:
        if not isinstance(node, Tree):
            return node
        if depth > limits.NESTING:
            message = f"This is nested or chained more than {limits.NESTING} deep. Give parts of it names."
            raise Slip(0, 1, message, "too-large")
        return getattr(self, node.data)(*[self.build(child, depth + 1) for child in node.children])

    def _span(self, token: Token) -> Span:
        return self._scalar.locate(token.start_pos or 0, token.end_pos or 0)

    def _name(self, token: Token) -> s.Name:
        return s.Name(self._span(token), str(token))

    def effect(self, *statements: s.Statement) -> s.Block:
        return statements

    block = otherwise_if = effect

    def formula(self, inner: Any) -> Any:
        return inner

    otherwise = formula

    def phrase(self, verb: Token, *rest: s.Expr) -> s.Statement:
        items = (self._name(verb), *rest)
        span = items[0].span.to(items[-1].span)
        return _lift(span, items[-1], lambda last: s.Phrase(span, (*items[:-1], last)))

    def phrase_if(self, verb: Token, test: s.Expr) -> s.Statement:
        return s.If(self._span(verb), test, (self.phrase(verb),))

    def phrase_for_each(self, verb: Token, name: Token, source: s.Expr | None) -> s.Statement:
        return s.ForEach(self._span(verb), self._name(name), source, (self.phrase(verb),))

    def assignment(self, *parts: Any) -> s.Statement:
        *items, operator, value = parts
        span = items[0].span.to(value.span)
        if s.word(items[0]) == "let":
            return s.Assignment(span, tuple(items), str(operator), value)
        repeated = isinstance(value, s.Gather)
        return _lift(span, value, lambda last: s.Assignment(span, tuple(items), str(operator), last, repeated))

    def if_(self, keyword: Token, test: s.Expr, then: s.Block, otherwise: s.Block | None) -> s.Statement:
        return s.If(self._span(keyword).to(test.span), test, then, otherwise or ())

    def for_each(self, keyword: Token, name: Token, source: s.Expr | None, body: s.Block) -> s.Statement:
        return s.ForEach(self._span(keyword).to(self._span(name)), self._name(name), source, body)

    def headed(self, head: s.Statement, block: s.Block, otherwise: s.Block | None) -> s.Statement:
        if isinstance(head, s.If):
            return evolve(head, then=(self.headed(head.then[0], block, otherwise),))
        if isinstance(head, s.ForEach):
            return evolve(head, body=(self.headed(head.body[0], block, otherwise),))
        assert isinstance(head, s.Phrase)
        return evolve(head, block=block, otherwise=otherwise)

    def gather(self, body: s.Expr, name: Token, source: s.Expr | None) -> s.Expr:
        return s.Gather(body.span.to(source.span if source else self._span(name)), body, self._name(name), source)

    def going_through(self, name: Token, source: s.Expr) -> s.Expr:
        return s.From(self._span(name).to(source.span), self._name(name), source)

    def conditional(self, then: s.Expr, test: s.Expr, otherwise: s.Expr | None) -> s.Expr:
        return s.Conditional(then.span.to((otherwise or test).span), then, test, otherwise)

    def where(self, source: s.Expr, test: s.Expr) -> s.Expr:
        return s.Where(source.span.to(test.span), source, test)

    def binary(self, left: s.Expr, operator: str, right: s.Expr) -> s.Expr:
        text = " ".join(operator.split())
        return s.Binary(left.span.to(right.span), _SYNONYMS.get(text, text), left, right)

    def unary(self, operator: Token, operand: s.Expr) -> s.Expr:
        return s.Unary(self._span(operator).to(operand.span), str(operator), operand)

    def per(self, amount: s.Expr, counted: s.Expr, source: s.Expr | None, test: s.Expr | None) -> s.Expr:
        if source:
            counted = self.binary(counted, "in", source)
        if test:
            counted = self.where(counted, test)
        return self.binary(amount, "per", counted)

    def of(self, name: Token, receiver: s.Expr) -> s.Expr:
        return s.Access(self._span(name).to(receiver.span), self._name(name), receiver, ())

    def member(self, receiver: s.Expr, name: Token, call: tuple[tuple[s.Expr, ...], Span] | None) -> s.Expr:
        args, end = call or ((), self._span(name))
        return s.Access(receiver.span.to(end), self._name(name), receiver, args)

    def number(self, token: Token) -> s.Expr:
        if not token.isascii() or not token.isdigit():
            raise Slip.at(token, f"'{token[:30]}' is not a whole number. Put a space between a number and a word.")
        if len(token) > 20 or int(token) > limits.NUMBER:
            raise Slip.at(token, f"Numbers go up to {limits.NUMBER:,}.", "too-large")
        return s.Number(self._span(token), int(token))

    def name(self, name: Token, call: tuple[tuple[s.Expr, ...], Span] | None) -> s.Expr:
        found = self._name(name)
        return s.Access(found.span.to(call[1]), found, None, call[0]) if call else found

    def possessive(self, owner: Token, name: Token, call: tuple[tuple[s.Expr, ...], Span] | None) -> s.Expr:
        return self.member(s.Name(self._span(owner), "you" if owner == "your" else "it"), name, call)

    def brackets(self, opening: Token, inner: s.Expr, closing: Token) -> s.Expr:
        return s.Brackets(self._span(opening).to(self._span(closing)), inner)

    def list_of(self, opening: Token, *rest: Any) -> s.Expr:
        items, end = self.arguments(*rest)
        return s.ListOf(self._span(opening).to(end), items)

    def arguments(self, *parts: Any) -> tuple[tuple[s.Expr, ...], Span]:
        return tuple(part for part in parts[:-1] if part is not None), self._span(parts[-1])


def _lift(span: Span, last: s.Expr, statement: Any) -> s.Statement:
    """A closing `if` without `else`, or `for each`, governs the whole statement."""
    if isinstance(last, s.Gather):
        return s.ForEach(span, last.name, last.source, (_lift(span, last.body, statement),))
    if isinstance(last, s.Conditional) and last.otherwise is None:
        return s.If(span, last.test, (statement(last.then),))
    plain: s.Statement = statement(last)
    return plain
