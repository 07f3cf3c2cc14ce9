"""Races the installed package: `solve_many` against the command, and `search` against A* on `heapq`."""

from __future__ import annotations

import heapq
import itertools
import json
import random
import subprocess
import sys
import time
from collections.abc import Callable, Hashable, Iterator
from typing import Any, NamedTuple

import idastar

Tubes = tuple[tuple[int, ...], ...]


class Problem(NamedTuple):
    """The arguments of `idastar.search`."""

    start: Any
    successors: Callable[[Any], Iterator[tuple[Any, float]]]
    heuristic: Callable[[Any], float]
    is_goal: Callable[[Any], bool]


def astar(start: Hashable, successors: Any, heuristic: Any, is_goal: Any) -> float | None:  # noqa: ANN401
    """Run A* as courses teach it, in its quickest form: among equal sums, the deepest and newest state goes first."""
    costs, parents, order = {start: 0}, {}, itertools.count(0, -1)
    queue = [(heuristic(start), 0, 0, start)]
    while queue:
        _, negated, _, state = heapq.heappop(queue)
        if -negated > costs[state]:
            continue
        if is_goal(state):
            return -negated
        for child, step in successors(state):
            cost = step - negated
            if cost < costs.get(child, sys.maxsize):
                costs[child], parents[child] = cost, state
                heapq.heappush(queue, (cost + heuristic(child), -cost, next(order), child))
    return None


def tiles(board: str) -> Problem:
    """Return an eight puzzle with Manhattan distance."""
    steps = [[abs(a // 3 - b // 3) + abs(a % 3 - b % 3) for b in range(9)] for a in range(9)]

    def slides(state: tuple[int, ...]) -> Iterator[tuple[tuple[int, ...], int]]:
        blank = state.index(0)
        for cell in range(9):
            if steps[blank][cell] == 1:
                child = list(state)
                child[blank], child[cell] = child[cell], 0
                yield tuple(child), 1

    def manhattan(state: tuple[int, ...]) -> int:
        return sum(steps[cell][tile - 1] for cell, tile in enumerate(state) if tile)

    return Problem(tuple(map(int, board.split())), slides, manhattan, (*range(1, 9), 0).__eq__)


def tolls(side: int) -> Problem:
    """Return a grid on which each square has a toll of 1 to 9."""
    rng = random.Random(1)
    toll = {(x, y): rng.randint(1, 9) for x in range(side) for y in range(side)}

    def steps(at: tuple[int, int]) -> Iterator[tuple[tuple[int, int], int]]:
        x, y = at
        return ((to, toll[to]) for to in [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)] if to in toll)

    return Problem((0, 0), steps, lambda at: 2 * side - 2 - at[0] - at[1], (side - 1, side - 1).__eq__)


def water_sort(seed: int, colours: int = 6) -> Problem:
    """Return a water sort, in which a pour joins at most two runs of one colour."""
    water = random.Random(seed).sample(list(range(colours)) * 4, 4 * colours)

    def pours(tubes: Tubes) -> Iterator[tuple[Tubes, int]]:
        for (i, source), (j, target) in itertools.permutations(enumerate(tubes), 2):
            if source and len(target) < 4 and (not target or target[-1] == source[-1]):
                while source and len(target) < 4 and source[-1] == tubes[i][-1]:
                    source, target = source[:-1], (*target, source[-1])
                child = list(tubes)
                child[i], child[j] = source, target
                yield tuple(sorted(child)), 1

    def extra_runs(tubes: Tubes) -> int:
        return sum(1 for tube in tubes for _ in itertools.groupby(tube)) - colours

    start = ((), (), *(tuple(water[at : at + 4]) for at in range(0, len(water), 4)))
    return Problem(start, pours, extra_runs, lambda tubes: extra_runs(tubes) == 0)


def race(name: str, against: str, theirs: Callable[[], object], ours: Callable[[], object]) -> None:
    """Print a row of the table, from the best of three turns each."""
    seconds: list[list[float]] = [[], []]
    for _ in range(3):
        results = []
        for times, run in zip(seconds, [theirs, ours], strict=True):
            began = time.perf_counter()
            results.append(run())
            times.append(time.perf_counter() - began)
        assert results[0] == results[1], f"the answers differ in {name}"
    their_time, our_time = map(min, seconds)
    print(f"| {name} | {against} | {their_time:.2f} s | {our_time:.2f} s | {their_time / our_time:.1f}x |", flush=True)


def race_search(name: str, problems: list[Problem]) -> None:
    """Race `search` on some problems."""
    race(
        f"`search`, {name}",
        "A\\* on `heapq`",
        lambda: [astar(*problem) for problem in problems],
        lambda: [found and found[1] for found in (idastar.search(*problem) for problem in problems)],
    )


def race_batch(program: str, name: str, *options: str) -> None:
    """Race `solve_many` on 10,000 boards."""

    def run(*arguments: str, text: str = "") -> str:
        return subprocess.run([program, *arguments], input=text, text=True, capture_output=True, check=True).stdout

    text = run("generate", name, "--cases", "10000", *options)
    race(
        f"`solve_many`, 10,000 boards of {name}",
        "the command",
        lambda: [json.loads(line)["length"] for line in run("solve", name, "--json", text=text).splitlines()],
        lambda: [answer.length for answer in idastar.Puzzle(name).solve_many(text.splitlines())],
    )


def main(program: str) -> None:
    """Print the table. `program` is the command as cargo builds it."""
    print("| race | against | theirs | ours | ratio |\n|---|---|--:|--:|--:|")
    race_search("40 eight puzzles", [tiles(each.board) for each in idastar.Puzzle("eight").generate(40, distance=26)])
    race_search("400x400 tolls", [tolls(400)])
    race_search("20 water sorts", [water_sort(seed) for seed in range(20)])
    race_batch(program, "rush-hour")
    race_batch(program, "fifteen")


if __name__ == "__main__":
    main(sys.argv[1])
