"""Rule files made to exhaust the loader. Each gives its text and the code that it is refused with.

`PYTHONPATH=tests python -m fuzz.hostile` prints the processor time and the peak memory of each refusal.
"""

HEAD = "format: 1\ngame: big\nplayers: 2\nphases: {turn: {do: win}}\n"
CARDS = HEAD + "zones: [deck]\ncatalogues:\n  plans:\n    one: plan\n    home: deck\n    printed: [size]\n    fields:\n"
CARDS += "      size: {type: number, default: 1}\n      effect: effect\n"


def rows(pattern, count):
    return "".join(pattern.replace("$", str(n)).replace("^", str(n + 1)) + "\n" for n in range(count))


def formula(text):
    return f"{HEAD}evaluate: {text}\n"


HOSTILE = {
    "nested lists": (lambda: HEAD + "about: " + "[" * 100_000, "nested-too-deep"),
    "nested brackets": (lambda: formula("(" * 9000 + "1" + ")" * 9000), "too-large"),
    "nested blocks": (
        lambda: HEAD + "setup: |\n" + "".join(f"  {' ' * n}if true:\n" for n in range(150)) + " " * 160 + "win",
        "too-large",
    ),
    "chain of signs": (lambda: formula("1" + "+1" * 9000), "too-large"),
    "chain of minuses": (lambda: formula("1" + "-" * 19_000 + "1"), "too-large"),
    "chain of prefixes": (lambda: HEAD + "setup: " + "may " * 4000 + "win", "too-large"),
    "chain of values": (lambda: HEAD + "values:\n" + rows("  v$: v^ + v^", 900) + "  v900: 1", "too-large"),
    "chain of verbs": (
        lambda: HEAD + "verbs:\n" + rows("  v$: v^ as x; return x", 900) + "  v900: return 1",
        "too-large",
    ),
    "chain of phases": (
        lambda: HEAD.partition("phases")[0] + "phases:\n" + rows("  p$: {phases: p^}", 900) + "  p900:",
        "too-large",
    ),
    "chain of likes": (lambda: CARDS + "plans:\n" + rows("  k$: {like: k^}", 4000) + "  k4000:", "too-large"),
    "chain of counts_as": (lambda: CARDS + "plans:\n" + rows("  k$: {counts_as: k^}", 4000) + "  k4000:", "too-large"),
    "long formula": (lambda: formula("1 + " * 400_000 + "1"), "too-large"),
    "many long formulas": (lambda: HEAD + "values:\n" + rows("  v$: sum([" + "1," * 9000 + "1])", 100), "too-large"),
    "inherited code": (
        lambda: CARDS + "plans:\n  k: {effect: " + "win;" * 4000 + "win}\n" + rows("  k$: {like: k}", 4000),
        "too-large",
    ),
    "huge number": (lambda: formula("9" * 5000), "too-large"),
    "huge product": (lambda: formula("999999999 * 999999999"), "too-large"),
    "huge range": (lambda: HEAD + "dice: {die: 1..999999999999}", "wrong-value"),
    "many ranges": (lambda: HEAD + "dice: {die: [" + "1..9999, " * 40_000 + "]}", "too-large"),
    "product of ranges": (lambda: CARDS + "plans: [k]\nthings: {t: {kind: k, a: 1..9999, b: 1..9999}}", "too-large"),
    "many ranged things": (
        lambda: CARDS + "plans: [k]\nthings:\n" + rows("  t$: {kind: k, size: 1..9999}", 999),
        "too-large",
    ),
    "many copies": (lambda: CARDS + "plans:\n" + rows("  k$: {copies: 9999}", 4000), "too-large"),
    "many kinds": (lambda: CARDS + "plans:\n" + rows("  k$:", 45_000), "too-large"),
    "many things": (lambda: CARDS + "plans: [k]\nthings:\n" + rows("  $: k", 45_000), "too-large"),
    "many faces": (lambda: CARDS + "plans: [k]\nthings:\n" + rows("  $: " + "k/" * 50 + "k", 9000), "too-large"),
    "many fields": (
        lambda: CARDS + rows("      f$: {type: number, default: 0}", 98) + "plans:\n" + rows("  k$:", 5000),
        "too-large",
    ),
    "many spaces": (lambda: HEAD + "board:\n  spaces:\n" + rows("    - s$", 90_000), "too-large"),
    "many zones": (lambda: HEAD + "zones:\n" + rows("  - z$", 90_000), "too-large"),
    "many unknown keys": (lambda: HEAD + rows("key_$: 1", 45_000), "too-many-errors"),
    "many unknown fields": (lambda: CARDS + "plans:\n" + rows("  k$: {field_$: 1}", 5000), "too-many-errors"),
    "many unknown names": (
        lambda: CARDS + "plans:\n" + rows("  some_card_$: {effect: win if soem_card_$}", 5000),
        "too-many-errors",
    ),
    "many unknown tags": (lambda: CARDS + "plans:\n" + rows("  k$: {tags: [t$]}", 5000), "too-many-errors"),
    "many bad values": (lambda: CARDS + "plans:\n" + rows("  k$: {tags: {a: $}}", 5000), "too-many-errors"),
    "many long unknown names": (
        lambda: HEAD + "values:\n" + rows("  " + "ab" * 45 + "$: " + "ba" * 45 + "x$", 300),
        "too-many-errors",
    ),
    "many empty headings": (lambda: CARDS + "plans:\n" + rows("  k$:", 4999) + "  last: {size: x}", "wrong-value"),
    "many missed patches": (
        lambda: "format: 1\nexpansion: big\nextends: tic_tac_toe\npatch:\n  counters:\n" + rows("    c$: 1", 45_000),
        "no-target",
    ),
    "many uses of a catalogue": (
        lambda: CARDS + "plans:\n" + rows("  k$: {effect: win if plans in deck}", 5000),
        "too-large",
    ),
    "many uses of all zones": (
        lambda: HEAD + "zones:\n" + rows("  z$: {accepts: zone.accepts(it)}", 1000),
        "too-large",
    ),
    "long key": (lambda: HEAD + "? " + "k" * 1_900_000 + "\n: 1", "unknown-key"),
}


def _measure(name):
    import resource
    import time

    from fuzz.target import examine

    text = HOSTILE[name][0]()
    start = time.process_time()
    codes = {finding.code for finding in examine(text).findings}
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(f"{name:26}{time.process_time() - start:6.2f} s{megabytes:5} MB  {', '.join(sorted(codes))}", flush=True)


if __name__ == "__main__":
    from multiprocessing import Process

    for name in HOSTILE:
        process = Process(target=_measure, args=(name,))
        process.start()
        process.join(20)
        process.kill()
