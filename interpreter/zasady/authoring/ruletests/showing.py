"""What a failed test found, in the notation that tests are written in."""

from __future__ import annotations

from typing import Any

from zasady.engine.state import State, machine_of
from zasady.errors import listing
from zasady.model import types as t
from zasady.model.types import Type
from zasady.positions.describing import Describer
from zasady.positions.matching import lying_in

_MOST_THINGS = 30


def flow(data: object) -> str:
    if isinstance(data, dict):
        return "{" + ", ".join(f"{key}: {flow(value)}" for key, value in data.items()) + "}"
    if isinstance(data, list):
        return "[" + ", ".join(map(flow, data)) + "]"
    return str(data).lower() if data is None or isinstance(data, bool) else str(data)


def show_value(state: State, type_: Type, value: Any) -> str:
    describer = Describer(machine_of(state).engine, machine_of(state).slots)
    if type_ == t.ZONE and value is not None:
        things = (
            machine_of(state).slots[value]
            if not machine_of(state).engine.layout.zone_at(value).stack
            else lying_in(machine_of(state).engine, machine_of(state).slots, value)
        )
        type_, value = t.THINGS, things
    return flow(describer.value(type_, value[:_MOST_THINGS] if type_.is_list else value)) + " ..." * (
        type_.is_list and len(value) > _MOST_THINGS
    )


def legal_moves(state: State) -> str:
    if state.over:
        return "The game is over."
    return f"p{state.player + 1} can play: {listing((move.key for move in state.legal()), 20)}."
