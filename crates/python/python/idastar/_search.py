"""A search of a problem that is given as functions."""

from __future__ import annotations

import atexit
import sys
import threading
from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

from . import _core
from ._arguments import Algorithm, algorithm_name, seconds, size, whole_or_none
from ._errors import Stopped

State = TypeVar("State", bound=Hashable)

atexit.register(_core.end_daemon_searches)


def _bytes_of(state: object, depth: int = 3) -> int:
    """Estimate what a state takes. Its numbers and words are mostly shared with other states."""
    parts = state if isinstance(state, tuple | frozenset) else getattr(state, "__dict__", {}).values()
    own = (part for part in parts if depth > 0 and not isinstance(part, int | str))
    return sys.getsizeof(state) + sum(_bytes_of(part, depth - 1) for part in own)


def search(
    start: State,
    successors: Callable[[State], Iterable[tuple[State, float]]],
    heuristic: Callable[[State], float] | None,
    is_goal: Callable[[State], object],
    *,
    algorithm: Algorithm = "auto",
    first: bool = False,
    max_cost: float | None = None,
    max_nodes: int | None = None,
    timeout: float | None = None,
    memory: str | int = "1GiB",
) -> tuple[list[State], float] | None:
    """Find a cheapest path, and return its states from the start to the goal, with its cost.

    States are any hashable values. `successors` gives pairs of a state and the cost of the step to it. `heuristic` must
    never exceed the cost that is left, and may be `None`. Costs are whole numbers or floats, and not negative. The
    functions must give the same each time. The result is any of the cheapest paths. With `first` it is the first of
    them in the order of the successors, which takes longer.

    The default is A*, and IDA* once the memory is full. "ida" keeps only its path, and "bfs" uses no heuristic. The
    result is `None` if there is no path that costs at most `max_cost`. `Stopped` is raised after about `max_nodes`
    nodes or `timeout` seconds, and when the states of "astar" or "bfs" fill the `memory`.
    """
    for name, function in {"successors": successors, "heuristic": heuristic or bool, "is_goal": is_goal}.items():
        if not callable(function):
            raise TypeError(f"{name} must be a function of a state, but is {function!r}")
    settings = {
        "algorithm": algorithm_name(algorithm),
        "first": bool(first),
        "is_daemon": threading.current_thread().daemon,
        "max_cost": max_cost,
        "max_nodes": whole_or_none("max_nodes", max_nodes),
        "timeout": seconds(timeout),
        "memory": size(memory),
        "state_bytes": _bytes_of(start),
    }
    path, cost, stop = _core.search(start, (successors, heuristic, is_goal), settings)
    if stop:
        error = Stopped(f"stopped, {stop}: a path costs at least {cost}")
        error.lower_bound = cost
        raise error
    return None if path is None else (path, cost)
