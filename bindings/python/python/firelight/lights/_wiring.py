"""Graphs, matrices and masks, as the lists that the library takes.

networkx and SciPy are never imported: their objects are known by their methods.
"""

import numbers
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from firelight import _native
from firelight._boards import WIRINGS, Array, Source
from firelight._errors import InputError, refusal
from firelight._limits import shown
from firelight._options import Keywords, Settings, plain, settings

Shape = tuple[int, int]

_CONVERTED = frozenset({"edges", "graph", "buttons", "effects", "locked"})


def rules(keywords: Keywords, source: Source = None) -> Settings:
    """The settings of a call about the board in `source`."""
    if _CONVERTED.isdisjoint(keywords):
        return settings(keywords)
    given = {name: value for name, value in keywords.items() if value is not None}
    if _is_graph(given.get("edges")) and "graph" not in given:
        given["graph"] = given.pop("edges")
    graph = given.pop("graph", None)
    locked = given.pop("locked", None)
    if graph is not None:
        given = _with_graph(given, graph)
    elif hasattr(given.get("edges"), "_graph"):
        given["edges"] = _edges_of_view(given["edges"])
    elif _is_list(given.get("buttons")):
        given["buttons"] = _buttons(given["buttons"], given.get("states"))
    sparse: list[tuple[str, object]] = []
    if hasattr(given.get("effects"), "tocoo"):
        sparse.append(("sparse effects", _sparse_rows(given.pop("effects"))))
    elif _is_list(given.get("effects")):
        lists = plain(given["effects"])
        matrix = _matrix(lists)
        given["effects"] = lists if matrix is None or matrix.dtype != bool else matrix.astype(int)

    def with_locks(locks: object) -> Settings:
        found = settings({**given, "locked": locks})
        found[0].extend(sparse)
        return found

    def shape() -> Shape | None:
        try:
            return _native.size(source, with_locks(None))
        except InputError:
            # A pack has no one shape. Any other fault is met again by the call itself.
            return None

    if _is_list(locked):
        is_wired = any(keywords.get(name) is not None for name in WIRINGS)
        locked = _locked(locked, shape, graph, is_wired=is_wired)
    elif isinstance(locked, bool | np.bool_) or (graph is not None and locked is not None):
        raise refusal(f"locked= is {shown(locked)}, which is not a list")
    return with_locks(locked)


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def _is_graph(value: object) -> bool:
    return all(hasattr(value, name) for name in ("nodes", "adj", "is_directed"))


def _with_graph(given: dict[str, Any], graph: Any) -> dict[str, Any]:
    if not _is_graph(graph):
        raise refusal(f"graph= is {shown(graph)}", "give a networkx graph, or pairs as edges=")
    for other in given.keys() & {"rule", "vertices", *WIRINGS}:
        raise refusal(f"graph= already says what {other}= says", "leave out one of them")
    places = _places(graph)
    if not places:
        raise refusal("graph= has no nodes")
    reach = [
        sorted({own, *map(places.__getitem__, graph.adj[node])}) for node, own in places.items()
    ]
    if graph.is_directed():
        return {"size": (1, len(places)), **given, "buttons": reach}
    pairs = [[own, end] for own, ends in enumerate(reach) for end in ends if own <= end]
    return {**given, "edges": pairs, "vertices": len(places)}


def _places(graph: Any) -> dict[Any, int]:
    return {node: place for place, node in enumerate(graph.nodes)}


def _edges_of_view(edges: Any) -> list[Any]:
    """`G.edges`, whose numbers are the vertices. A loop at each node keeps the lone ones."""
    graph = edges._graph
    if graph.is_directed():
        raise refusal(
            "edges= has arrows, but its edges go both ways", "give graph=G, or G.to_undirected()"
        )
    if not all(isinstance(node, numbers.Integral) for node in graph.nodes):
        raise refusal("edges= names its vertices by other things than numbers", "give graph=G")
    return [*graph.edges(), *((node, node) for node in graph.nodes)]


def _buttons(value: object, states: object) -> object:
    """Lists of lights, unless they look like a matrix. A list may name a light twice."""
    if hasattr(value, "tocoo"):
        raise refusal("buttons= lists each button's lights", "give a sparse matrix as effects=")
    lists = plain(value)
    matrix = _matrix(lists)
    if matrix is None or matrix.ndim != 2:
        return lists
    repeats = any(len(set(lights)) < len(lights) for lights in lists)
    most = states - 1 if isinstance(states, numbers.Integral) else 1
    if matrix.dtype == bool or (repeats and matrix.max() <= most):
        raise refusal(
            "buttons= lists each button's lights, but this looks like a matrix",
            "give a matrix as effects=, or lists that repeat a light as text: buttons='1 1; 1 2'",
        )
    return lists


def _sparse_rows(matrix: Any) -> tuple[int, list[list[tuple[int, int]]]]:
    """The number of columns, and each row as pairs of a column and an amount."""
    entries = matrix.tocoo()
    if len(entries.shape) != 2 or entries.dtype.kind not in "biuf":
        raise refusal(f"effects= is {shown(matrix)}, which is no matrix of whole numbers")
    rows: list[list[tuple[int, int]]] = [[] for _ in range(entries.shape[0])]
    for row, column, amount in zip(
        entries.row.tolist(), entries.col.tolist(), entries.data.tolist(), strict=True
    ):
        if amount % 1 != 0 or abs(amount) >= 2**63:
            raise refusal(f"effects[{row}, {column}] is {amount}, which is no amount for a light")
        rows[row].append((column, int(amount)))
    return entries.shape[1], rows


def _matrix(lists: object) -> Array | None:
    try:
        array = np.array(lists)
    except ValueError:
        return None
    return array if array.size and array.dtype.kind in "biuf" else None


def _locked(value: Any, shape: Callable[[], Shape | None], graph: Any, *, is_wired: bool) -> object:
    """The locks as a list for each: its cell, or with free wiring its number."""
    items = np.atleast_1d(value).tolist() if isinstance(value, np.ndarray) else list(value)
    # Nobody writes a mask as pairs in a list.
    are_pairs = all(isinstance(item, tuple) and len(item) == 2 for item in items)
    array = None if are_pairs else _matrix(plain(items))
    if array is not None and array.ndim <= 2 and np.isin(array, (0, 1)).all():
        cells = _masked_cells(array, shape(), is_wired=is_wired)
        if cells is not None:
            return cells
    if graph is not None:
        places = _places(graph)
        for item in items:
            if item not in graph:
                raise refusal(f"locked= holds {shown(item)}, which is no node of graph=")
        return [[places[item]] for item in items]
    if not any(isinstance(item, numbers.Real) for item in items):
        return items
    # `locked=(1, 2)` looks like one cell, so it must not be taken for two lights.
    if not is_wired or (isinstance(value, tuple) and len(value) == 2):
        help = "list cells as (row, column) from 0, as in locked=[(1, 2)], or give a mask"
        raise refusal(f"locked= is {shown(value)}, which is no list of cells", help)
    return [[item] if isinstance(item, numbers.Real) else item for item in items]


def _masked_cells(array: Array, shape: Shape | None, *, is_wired: bool) -> Array | None:
    """The cells that an array of 0 and 1 marks, or None if it is a list of locks and no mask."""
    grid = np.atleast_2d(array)
    fits = shape is not None and grid.shape in (shape, (1, shape[0] * shape[1]))
    has_form = array.shape[1] == 2 if array.ndim == 2 else is_wired
    if array.dtype != bool and has_form and len(np.unique(array, axis=0)) == len(array):
        if not fits or array.shape == (1, 2) != shape:
            return None
        help = "give a mask as booleans, or cells as tuples: locked=[(0, 1), (1, 0)]"
        raise refusal("locked= may be a mask of 0 and 1, or a list of lights", help)
    if shape is not None and not fits:
        sizes = "{}x{}, but the board is {}x{}".format(*grid.shape, *shape)
        raise refusal(f"locked= is a mask of {sizes}")
    return np.argwhere(grid if shape is None else grid.reshape(shape))
