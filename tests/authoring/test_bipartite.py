import itertools
import random

from zasady.positions.bipartite import match


def most_served(wants, supply):
    """By trying every way to give each taker one of their goods, or none."""
    ways = itertools.product(*([*goods, None] for goods in wants.values()))
    return max(len(way) - way.count(None) for way in ways if all(way.count(it) <= supply[it] for it in supply))


def test_as_many_takers_are_served_as_can_be():
    luck = random.Random(0)
    for _ in range(200):
        supply = {good: luck.randint(0, 2) for good in range(4)}
        wants = {taker: luck.sample(range(4), luck.randint(0, 3)) for taker in range(5)}
        takers = match(wants, supply)
        served = [taker for good in supply for taker in takers[good] if good in wants[taker]]
        assert len(set(served)) == sum(map(len, takers.values())) == most_served(wants, supply)
        assert all(len(takers[good]) <= supply[good] for good in supply)
