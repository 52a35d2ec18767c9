from functools import cache

from hypothesis import given, settings
from hypothesis import strategies as st

from cabinet.games.hive.rules.comb import around
from cabinet.games.hive.rules.matching import Matching

PATCH = [(q, r) for q in range(6) for r in range(6)]


@cache
def most_pairs(cells):
    """By trying everything."""
    if not cells:
        return 0
    first = min(cells)
    rest = cells - {first}
    paired = [1 + most_pairs(rest - {other}) for other in around(first) if other in rest]
    return max([most_pairs(rest), *paired])


@settings(max_examples=200)
@given(st.permutations(PATCH), st.integers(0, len(PATCH)))
def test_it_finds_the_most_pairs_in_any_order(cells, count):
    matching = Matching()
    for cell in cells[:count]:
        matching.add(cell)
    assert len(matching) == most_pairs(frozenset(cells[:count]))
    for cell, other in matching.partner.items():
        assert other in around(cell) and matching.partner[other] == cell
