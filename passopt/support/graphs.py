"""Algorithms on graphs whose nodes are 0, 1, 2... None of them recurses."""

from typing import TypeVar

Node = TypeVar("Node")


def immediate_dominators(successors: list[list[int]]) -> list[int]:
    """Each node's immediate dominator from node 0; -1 for that node and for unreachable ones.

    This is Lengauer and Tarjan's algorithm with path compression, O(e log n) on any graph.
    """
    nodes, parent, predecessors = _depth_first(successors)
    count = len(nodes)
    semi = list(range(count))
    best = list(range(count))
    ancestor = [-1] * count
    dominator = [0] * count
    waiting: list[list[int]] = [[] for _ in range(count)]
    for node in range(count - 1, 0, -1):
        for predecessor in predecessors[node]:
            semi[node] = min(semi[node], semi[_lowest(predecessor, ancestor, best, semi)])
        waiting[semi[node]].append(node)
        above = ancestor[node] = parent[node]
        while waiting[above]:
            other = waiting[above].pop()
            lowest = _lowest(other, ancestor, best, semi)
            dominator[other] = lowest if semi[lowest] < semi[other] else above
    result = [-1] * len(successors)
    for node in range(1, count):
        if dominator[node] != semi[node]:
            dominator[node] = dominator[dominator[node]]
        result[nodes[node]] = nodes[dominator[node]]
    return result


def _depth_first(successors: list[list[int]]) -> tuple[list[int], list[int], list[list[int]]]:
    """The reachable nodes in preorder, then their parents and predecessors by preorder number."""
    number = [-1] * len(successors)
    nodes: list[int] = []
    parent: list[int] = []
    predecessors: list[list[int]] = []
    edges = [(0, 0)]
    while edges:
        origin, node = edges.pop()
        if number[node] < 0:
            number[node] = len(nodes)
            nodes.append(node)
            parent.append(origin)
            predecessors.append([])
            for successor in reversed(successors[node]):
                edges.append((number[node], successor))
        predecessors[number[node]].append(origin)
    return nodes, parent, predecessors


def _lowest(node: int, ancestor: list[int], best: list[int], semi: list[int]) -> int:
    """The node with the least semidominator on the linked path above `node`."""
    path: list[int] = []
    step = node
    while ancestor[step] >= 0 and ancestor[ancestor[step]] >= 0:
        path.append(step)
        step = ancestor[step]
    for step in reversed(path):
        above = ancestor[step]
        if semi[best[above]] < semi[best[step]]:
            best[step] = best[above]
        ancestor[step] = ancestor[above]
    return best[node]


def strongly_connected_components(edges: dict[Node, list[Node]]) -> list[list[Node]]:
    """Tarjan's algorithm. A component comes after all those that it has edges to."""
    components: list[list[Node]] = []
    numbers: dict[Node, int] = {}
    lowest: dict[Node, int] = {}  # of the nodes that are in no component yet
    open_nodes: list[Node] = []
    for root in edges:
        path: list[tuple[Node, int]] = [] if root in numbers else [(root, 0)]
        while path:
            node, edge = path.pop()
            if node not in numbers:
                numbers[node] = lowest[node] = len(numbers)
                open_nodes.append(node)
            if edge < len(edges[node]):
                target = edges[node][edge]
                if target in numbers:
                    lowest[node] = min(lowest[node], lowest.get(target, len(numbers)))
                    path.append((node, edge + 1))
                else:
                    path += [(node, edge), (target, 0)]
            elif lowest[node] == numbers[node]:
                components.append([])
                while node in lowest:
                    components[-1].append(open_nodes.pop())
                    del lowest[components[-1][-1]]
    return components
