"""`search`, against trying every path."""

import itertools
import math
import random
import weakref

import idastar
import pytest


def cheapest(graph, path, cost=0):
    """The least cost to the last node, and the first such path."""
    if path[-1] == len(graph) - 1:
        return cost, path
    onward = (cheapest(graph, [*path, node], cost + step) for node, step in graph[path[-1]] if node not in path)
    return min(onward, key=lambda found: found[0], default=(math.inf, None))


@pytest.mark.parametrize("algorithm", ["auto", "ida", "astar", "bfs"])
@pytest.mark.parametrize("costs", [[1, 2, 7], [0.25, 1, 2.5]])
def test_random_graphs(algorithm, costs):
    rng = random.Random(1)
    for _ in range(100):
        graph = [[(node, rng.choice(costs)) for node in rng.sample(range(8), rng.randrange(4))] for _ in range(8)]
        estimates = [cheapest(graph, [node])[0] * rng.choice([0.5, 1]) for node in range(8)]
        cost, path = cheapest(graph, [0])
        for memory in ["1GiB", 2000] if algorithm == "auto" else ["1GiB"]:
            functions = graph.__getitem__, estimates.__getitem__, (7).__eq__
            found = idastar.search(0, *functions, algorithm=algorithm, memory=memory, first=True)
            assert found == (path and (path, cost))
            found = idastar.search(0, *functions, algorithm=algorithm, memory=memory)
            steps = [dict(graph[node])[following] for node, following in itertools.pairwise(found[0])] if found else []
            assert (found and (found[0][0], found[0][-1], found[1], sum(steps))) == (path and (0, 7, cost, cost))
            assert not found or type(found[1]) is type(cost)


def count_up(number):
    return [(number + 1, 2**55 + 1)]


def test_whole_costs_are_exact_and_limits_hold():
    assert idastar.search(0, count_up, None, (3).__eq__) == ([0, 1, 2, 3], 3 * 2**55 + 3)
    assert idastar.search(0, count_up, None, (3).__eq__, max_cost=3 * 2**55 + 2) is None
    for limit in [{"timeout": 0.05}, {"max_nodes": 100}, {"memory": "1MiB", "algorithm": "astar"}]:
        with pytest.raises(idastar.Stopped) as caught:
            idastar.search(0, lambda number: [(number + 1, 1)], None, lambda _: False, **limit)
        assert caught.value.lower_bound > 0


def test_an_exception_comes_back_as_itself():
    error = KeyError("mine")

    def fail(_):
        raise error

    for functions in [(fail, None, bool), (count_up, fail, bool), (count_up, None, fail)]:
        with pytest.raises(KeyError) as caught:
            idastar.search(0, *functions)
        assert caught.value is error


@pytest.mark.parametrize(
    ("successors", "heuristic", "words"),
    [
        (lambda _: [(1, -1)], None, "negative"),
        (lambda _: [(1, math.nan)], None, "NaN"),
        (lambda _: [1], None, "pairs"),
        (lambda _: [([], 1)], None, "unhashable"),
        (count_up, lambda _: "far", "must be a number"),
        (count_up, lambda _: 1, "0 at a goal"),
    ],
)
def test_a_faulty_function_is_named(successors, heuristic, words):
    with pytest.raises((ValueError, TypeError), match=words):
        idastar.search(0, successors, heuristic, bool)


def test_states_are_let_go():
    ring = [frozenset([number]) for number in range(5)]
    watched = weakref.ref(ring[2])
    assert idastar.search(ring[0], lambda _, ring=ring: [(state, 1) for state in ring], None, lambda _: False) is None
    ring.clear()
    assert watched() is None
