"""Prints the most rooks on a map of `.` and `X`, and the seconds of igraph's matching call alone."""

import statistics
import sys
import time
from pathlib import Path

import igraph

MOST_RUNS = 5
ENOUGH_SECONDS = 3.0


def edges_of(rows: list[str]) -> tuple[int, int, list[tuple[int, int]]]:
    """The numbers of runs across and down, and for each open cell the two runs through it."""
    across = down = 0
    above: list[int | None] = [None] * len(rows[0])
    edges = []
    for row in rows:
        after_wall = True
        for column, cell in enumerate(row):
            if cell != ".":
                above[column], after_wall = None, True
                continue
            across += after_wall
            after_wall = False
            run = above[column]
            if run is None:
                run = above[column] = down
                down += 1
            edges.append((across - 1, run))
    return across, down, edges


def main() -> None:
    across, down, edges = edges_of(Path(sys.argv[1]).read_text().split())
    graph = igraph.Graph(
        n=across + down, edges=[(row, across + run) for row, run in edges]
    )
    sides = [False] * across + [True] * down
    runs: list[float] = []
    while len(runs) < MOST_RUNS and sum(runs) < ENOUGH_SECONDS:
        start = time.perf_counter()
        # The bare C call: the public wrapper adds the time of checking the result in Python.
        mates = igraph.GraphBase._maximum_bipartite_matching(graph, sides)
        runs.append(time.perf_counter() - start)
    print(sum(mate >= 0 for mate in mates[:across]), statistics.median(runs))


if __name__ == "__main__":
    main()
