"""Random nests of steps, run by the compiler and by a few lines of Python generators, must do the same.

Before every decision the state is also replaced by its clone or its restored save, so that every way of pausing and
going on inside loops, branches and verbs is tried.
"""

import random
from contextlib import suppress

import pytest

from fuzz.engines import compare

MODULUS = 1009
VERBS = 3


class Stop(Exception):
    pass


class Returned(Exception):
    pass


class TurnEnded(Exception):
    pass


class Author:
    """Makes a step as its lines, and as a generator over (trace, locals) that yields each question's keys."""

    def __init__(self, seed):
        self.rng, self.names, self.verbs = random.Random(seed), 0, []

    def block(self, depth, known, *, loop=False, verb=False):
        known, steps = list(known), []
        for _ in range(self.rng.randint(1, 3)):
            steps.append(self.step(depth, known, loop, verb))

        def run(trace, values):
            for _, step in steps:
                yield from step(trace, values) or ()

        return [f"  {line}" for lines, _ in steps for line in lines], run

    def step(self, depth, known, loop, verb):
        rng, self.names = self.rng, self.names + 1
        name, number, used = f"x{self.names}", rng.randint(0, 3), rng.choice(known)
        sorts = ["note", "note", "choose", "let", "leave"] + ["call"] * bool(self.verbs)
        sort = rng.choice(sorts + ["if", "repeat", "each", "may", "menu"] * (depth > 0) * 2)

        def holds(trace):
            return (trace[0] + number) % 3 == 0

        def inner(*more, loop=loop):
            return self.block(depth - 1, [*known, *more], loop=loop, verb=verb)

        test = f"(trace + {number}) % 3 is 0"
        if sort == "note":

            def note(trace, values):
                trace[0] = (trace[0] * 7 + values[used] + number) % MODULUS

            return [f"trace = (trace * 7 + {used} + {number}) % {MODULUS}"], note
        if sort == "let":
            known.append(name)
            return [f"let {name} = trace + {number}"], lambda trace, values: values.update({name: trace[0] + number})
        if sort == "choose":
            known.append(name)

            def choose(trace, values):
                values[name] = (yield [f"pick {n}" for n in range(number + 1)]) if number else 0

            return [f"choose {name} from 0..{number} to pick"], choose
        if sort == "leave":
            words, signal = rng.choice(
                [("end turn", TurnEnded)] + [("stop", Stop)] * 3 * loop + [("return 5", Returned)] * verb
            )

            def leave(trace, values):
                if holds(trace):
                    raise signal(5)

            return [f"{words} if {test}"], leave
        if sort == "call":
            index = rng.randrange(len(self.verbs))
            known.append(name)

            def call(trace, values):
                try:
                    yield from self.verbs[index](trace, {"n": values[used]})
                    values[name] = trace[0]
                except Returned as result:
                    values[name] = result.args[0]

            return [f"work{index} {used} as {name}"], call
        if sort in ("repeat", "each"):
            lines, body = inner(*[name] * (sort == "each"), loop=True)

            def repeat(trace, values):
                with suppress(Stop):
                    for values[name] in range(1, (trace[0] + number) % 3 + 1):
                        yield from body(trace, values)

            times = f"(trace + {number}) % 3"
            return [f"repeat {times}:" if sort == "repeat" else f"for each {name} in 1..{times}:", *lines], repeat
        (first_lines, first), (second_lines, second) = inner(), inner()
        if sort == "if":
            lines = [f"if {test}:", *first_lines, "else:", *second_lines]
            return lines, lambda trace, values: (first if holds(trace) else second)(trace, values)

        def ask(trace, values):
            keys = ["go", "skip"] if sort == "may" else ["go", "stay"]
            picked = (yield keys) if sort == "may" or holds(trace) else 1
            yield from (second if picked else first)(trace, values)

        if sort == "may":
            return ["may go:", *first_lines, "else:", *second_lines], ask
        menu = [f"go if {test}:", *first_lines, "stay:", *second_lines]
        return ["choose one:", *(f"  {line}" for line in menu)], ask

    def game(self):
        text = ["counters: {trace: {}}", "verbs:"]
        for index in range(VERBS):
            lines, body = self.block(2, ["n"], verb=True)
            text += [f"  work{index} (n): |", *(f"  {line}" for line in lines), "    return trace"]
            self.verbs.append(body)
        lines, turn = self.block(3, ["turn"])
        text += ["phases:", "  turn:", "    repeat: 4", f"    then: trace = (trace + 1) % {MODULUS}", "    do: |"]

        def play(trace):
            for number in range(1, 5):
                with suppress(TurnEnded):
                    yield from turn(trace, {"turn": number})
                trace[0] = (trace[0] + 1) % MODULUS

        return "\n".join([*text, *(f"    {line}" for line in lines)]), play


@pytest.mark.parametrize("seed", range(40))
def test_compiled_steps_do_what_generators_do(tiny, seed):
    text, play = Author(seed).game()
    game, rng, trace = tiny(text), random.Random(seed), [0]
    state, oracle, answer = game.new(2, 0), play(trace), None
    for _ in range(60):
        try:
            keys = oracle.send(answer)
        except StopIteration:
            keys = []
        assert (state.legal(), state.view(0)["shared"]["trace"]) == (keys, trace[0]), text
        if not keys:
            assert state.over
            break
        state = game.restore(state.save()) if rng.random() < 0.3 else state.clone()
        answer = rng.randrange(len(keys))
        state.apply(keys[answer])


@pytest.mark.parametrize("seed", range(6))
def test_native_steps_do_the_same(tiny, seed):
    compare(tiny(Author(seed).game()[0]), seeds=range(5), decisions=60)
