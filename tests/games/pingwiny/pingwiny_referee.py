"""The base game's legal moves, worked out from a view by rules written apart from games/pingwiny.yaml."""

PRICES = {
    "bank": (2, 2, 2),
    "aluminium_works": (1, 2, 1),
    "cement_works": (2, 1, 1),
    "laboratory": (4, 4, 3),
    "factory": (5, 5, 2),
    "airport": (4, 3, 2),
    "north_wind_base": (5, 5, 5),
}
BRIDGE, FLIGHT, CLONE, REMOTE = (3, 3, 1), (1, 0, 1), (2, 2, 2), (6, 6, 6)
ROADS = {
    "base": ["laboratory", "bank", "north_wind_base"],
    "bank": ["laboratory", "north_wind_base", "factory"],
    "aluminium_works": ["laboratory", "factory", "trench_left_outer", "trench_left_inner"],
    "cement_works": ["north_wind_base", "factory", "trench_right_outer", "trench_right_inner"],
    "airport": ["factory", "trench_left_inner", "trench_right_inner"],
    "trench_left_outer": ["trench_left_inner"],
    "trench_right_outer": ["trench_right_inner"],
}


def across(pairs, end):
    return {there for pair in pairs for here, there in (pair, pair[::-1]) if here == end}


class Referee:
    def __init__(self, view):
        self.view, self.you, self.spaces = view, view["player"], view["spaces"]
        self.islands = range(1, len(view["regions"]) + 1)
        self.bridges = [(link["from"], link["to"]) for link in view["links"] if link["owner"] == self.you]

    def island(self, space):
        return self.view["regions"][int(space[-1]) - 1]

    def is_home(self, space):
        return space.endswith(f"@{self.you + 1}")

    def holder(self, space):
        return next((pawn["owner"] for pawn in self.spaces[space]["pawns"]), None)

    def affords(self, price):
        store = self.view["players"][self.you]["store"]
        missing = max(0, price[0] - store["aluminium"]) + max(0, price[1] - store["cement"])
        return store["gold"] >= price[2] + missing

    def controls(self, building):
        sites = [(self.holder(space), self.spaces[space]["builder"]) for space in self.everywhere(building)]
        return any(owner is not None and self.you == (owner if holder is None else holder) for holder, owner in sites)

    def everywhere(self, field):
        return [f"{field}@{island}" for island in self.islands]

    def has_room(self, space):
        if space.startswith("base") and self.is_home(space):
            return False
        return self.holder(space) != self.you or len(self.spaces[space]["pawns"]) < 4

    def places(self):
        return {
            space
            for space, state in self.spaces.items()
            if self.has_room(space)
            and self.holder(space) in (self.you, None)
            and (state["pawns"] or self.is_home(space) or state["builder"] == self.you)
        }

    def sites(self):
        for building, price in PRICES.items():
            for space in self.everywhere(building):
                is_open = self.is_home(space) or (self.view["out"] and self.island(space)["ruler"] is None)
                is_free = self.spaces[space]["builder"] is None and self.holder(space) in (self.you, None)
                if is_open and is_free and self.affords(price if self.is_home(space) else REMOTE):
                    yield space

    def bridgeheads(self):
        for island in self.islands:
            for side in ("outer", "inner"):
                ends = f"trench_left_{side}@{island}", f"trench_right_{side}@{island % len(self.islands) + 1}"
                if ends[1] not in across(self.bridges, ends[0]):
                    yield from (end for end in ends if self.is_home(end) or self.holder(end) == self.you)

    def destinations(self, source):
        field, island = source.split("@")
        roads = [(start, end) for start, ends in ROADS.items() for end in ends]
        found = {f"{end}@{island}" for end in across(roads, field)} | across(self.bridges, source)
        if field == "airport" and self.spaces[source]["builder"] is not None and self.affords(FLIGHT):
            found |= set(self.everywhere("airport")) - {source}
        return set(filter(self.has_room, found))

    def purchases(self):
        if not self.view["shared"]["has_built"]:
            yield from (f"build {site}" for site in self.sites())
            if self.controls("factory") and self.affords(BRIDGE):
                yield from (f"bridge {trench}" for trench in self.bridgeheads())
        has_clone = any(pawn["kind"] == "clone" for pawn in self.view["players"][self.you]["pool"])
        if has_clone and self.controls("north_wind_base") and self.affords(CLONE) and self.places():
            yield "buy_clone"

    def sources(self):
        for space, state in self.spaces.items():
            is_ready = any(pawn["owner"] == self.you and not pawn.get("moved") for pawn in state["pawns"])
            if is_ready and not self.island(space)["has_left"] and self.destinations(space):
                yield space

    def legal(self, last_move):
        """The keys of the legal moves; None for a question that the referee does not judge."""
        match self.view["question"]["labels"][0]:
            case "build":
                return {*self.purchases(), "done"}
            case "from":
                return {*(f"from {space}" for space in self.sources()), "done"}
            case "go":
                return {f"go {space}" for space in self.destinations(last_move.removeprefix("from "))}
            case "place":
                return {f"place {space}" for space in self.places()}
        return None
