"""Draws the IR for Graphviz: a cluster for each block and each op with regions."""

from __future__ import annotations

import sys
from typing import NamedTuple

from passopt.asm.names import Names
from passopt.ir.attribute import Attribute
from passopt.ir.attributes import ArrayAttr
from passopt.ir.core import Block, Operation, Value
from passopt.ir.elements import DenseElementsAttr, ElementsAttr
from passopt.pm.analysis import Analyses, Preserved
from passopt.pm.passes import Pass, option

_LARGE = 16  # elements
_ESCAPES = str.maketrans({char: "\\" + char for char in '{}<>|"\n'})


class ViewOpGraph(Pass[Operation], name="view-op-graph"):
    """Print the IR as a Graphviz graph, on stderr."""

    max_label_len: int = option("Cut attributes and types to this length", default=20)
    print_attrs: bool = option("Show attributes", default=True)
    print_control_flow_edges: bool = option("Join each op to the next", default=False)
    print_data_flow_edges: bool = option("Join each value to its uses", default=True)
    print_result_types: bool = option("Show the types of results", default=True)

    def run(self, op: Operation, analyses: Analyses) -> Preserved:
        sys.stderr.write(_Drawing(self, op).text())
        return Preserved.ALL


class _Node(NamedTuple):
    number: int
    cluster: int = 0  # that it stands for, if any


class _Drawing:
    def __init__(self, options: ViewOpGraph, root: Operation) -> None:
        self.options = options
        self.root = root
        self.names = Names(root, False, lazy=False)
        kinds = dict.fromkeys(op.name for op in root.walk(post_order=True))
        self.hues = {name: index / len(kinds) for index, name in enumerate(kinds)}
        self.lines: list[str] = []
        self.depth = 1
        self.count = 0
        self.producers: dict[Value, _Node] = {}
        self.uses: list[tuple[Value, _Node]] = []
        self.edges: list[str] = []

    def text(self) -> str:
        self._op(self.root)
        for value, user in self.uses if self.options.print_data_flow_edges else ():
            if value in self.producers:
                self._edge(self.producers[value], user, "solid", self._port(value))
        return "\n".join(["digraph G {", "  compound = true;", *self.lines, *self.edges, "}\n"])

    def _line(self, text: str) -> None:
        self.lines.append("  " * self.depth + text)

    def _node(self, attributes: str) -> _Node:
        self.count += 1
        self._line(f"v{self.count} [{attributes}];")
        return _Node(self.count)

    def _open_cluster(self, label: str) -> _Node:
        self.count += 1
        self._line(f"subgraph cluster_{self.count} {{")
        self.depth += 1
        anchor = self._node('label = " ", shape = plain')  # edges can only join nodes
        self._line(f'label = "{label}";')
        return _Node(anchor.number, anchor.number - 1)

    def _close_cluster(self) -> None:
        self.depth -= 1
        self._line("}")

    def _edge(self, tail: _Node, head: _Node, style: str, port: str = "") -> None:
        start = f"v{tail.number}" + (f":res_{port}:s" if port and not tail.cluster else "")
        end = f"v{head.number}" + (f":arg_{port}:n" if port and not head.cluster else "")
        ends = (("lhead", head), ("ltail", tail))
        clusters = "".join(
            f"{key} = cluster_{node.cluster}, " for key, node in ends if node.cluster
        )
        self.edges.append(f"  {start} -> {end}[{clusters}style = {style}];")

    def _block(self, block: Block) -> None:
        self._open_cluster("")
        for argument in block.arguments:
            label = self._result_label(argument)
            self.producers[argument] = self._node(f'label = "{label}", shape = Mrecord')
        previous = None
        for op in block.ops():
            node = self._op(op)
            if previous is not None and self.options.print_control_flow_edges:
                self._edge(previous, node, "dashed")
            previous = node
        self._close_cluster()

    def _op(self, op: Operation) -> _Node:
        if op.regions:
            node = self._open_cluster(self._cluster_label(op))
            for block in [block for region in op.regions for block in region.blocks]:
                self._block(block)
            self._close_cluster()
        else:
            node = self._node(
                f'fillcolor = "{self.hues[op.name]:f} 0.3 0.95", label = "{self._record(op)}", '
                "shape = Mrecord, style = filled"
            )
        self.uses += [(operand, node) for operand in op.operands]
        self.producers.update(dict.fromkeys(op.results, node))
        return node

    def _cluster_label(self, op: Operation) -> str:
        label = op.name.translate(_ESCAPES)
        if self.options.print_result_types:
            label += f" : ({', '.join(str(r.type) for r in op.results).translate(_ESCAPES)})"
        return label + (f"\\l{self._attributes(op)}" if self.options.print_attrs else "")

    def _record(self, op: Operation) -> str:
        operands = "|".join(f"<arg_{self._port(v)}> {self.names.of(v)}" for v in op.operands)
        results = "|".join(self._result_label(result) for result in op.results)
        attributes = self._attributes(op) if self.options.print_attrs else ""
        middle = op.name.translate(_ESCAPES) + "\\l" + (attributes and "\\l" + attributes)
        fields = [operands and f"{{{operands}}}", middle, results and f"{{{results}}}"]
        return "{" + "|".join(filter(None, fields)) + "}"

    def _port(self, value: Value) -> str:
        return self.names.of(value)[1:].replace("#", "_")

    def _result_label(self, value: Value) -> str:
        label = f"<res_{self._port(value)}> {self.names.of(value)}"
        return f"{label} {self._short(value.type)}" if self.options.print_result_types else label

    def _attributes(self, op: Operation) -> str:
        names = sorted([*(field.name for field in op.definition.properties), *op.attributes.names])
        values = {name: op.get_attribute(name) for name in names}
        return "".join(
            f"{name.translate(_ESCAPES)}: {self._attribute(value)}\\l"
            for name, value in values.items()
            if value is not None
        )

    def _attribute(self, value: Attribute) -> str:
        if isinstance(value, DenseElementsAttr) and value.is_splat:
            return str(value).translate(_ESCAPES)
        if isinstance(value, ElementsAttr) and value.shaped_type.element_count > _LARGE:
            rank = value.shaped_type.rank
            return f"{'[' * rank}...{']' * rank} : {self._short(value.type)}"
        if isinstance(value, ArrayAttr) and len(value.elements) > _LARGE:
            return "[...]"
        return self._short(value)

    def _short(self, value: Attribute) -> str:
        text, limit = str(value), self.options.max_label_len
        return (text if len(text) <= limit else text[:limit] + "...").translate(_ESCAPES)
