"""Build an 8-bit ONNX graph from a BERT model's weights, so that nobody needs PyTorch to export one."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from lexdb.store.matrices import Matrix

WORD_PIECES = "embeddings.word_embeddings.weight"
# The external file with the table of word pieces: most of a model, so graphs of one base share it.
TABLE_FILE = "pieces"
# Without VNNI, x86 adds two products of bytes in 16 bits. Weights up to this size cannot overflow that.
LARGEST_WEIGHT = 63
RUNTIME = "com.microsoft"  # onnxruntime's fused operators
EPSILON = 1e-12


def quantised(rows: Matrix, largest: int) -> tuple[NDArray[np.int8], Matrix]:
    """Whole numbers, and for each row the factor that restores it."""
    scales = np.maximum(np.abs(rows).max(axis=1), 1e-12) / np.float32(largest)
    return (rows / scales[:, None]).round().astype(np.int8), scales


class Bert:
    """`weights` has the names that Hugging Face's BertModel gives them."""

    def __init__(self, weights: Mapping[str, Matrix], heads: int) -> None:
        self._weights, self._heads = weights, heads
        self.table, self._table_scales = quantised(weights[WORD_PIECES], 127)

    def graph(self, changes: Mapping[str, Matrix], last: Matrix | None = None) -> bytes:
        """From `input_ids`, unpadded, to a vector per piece.

        `changes` are added to the weights of those names, and the vectors are multiplied by `last`.
        """
        weights = {**self._weights, **{name: self._weights[name] + each for name, each in changes.items()}}
        graph, layer = _Graph(weights), 0
        vectors = graph.normalised("embeddings", self._pieces(graph), self._positions(graph))
        while f"encoder.layer.{layer}.output.dense.weight" in weights:
            vectors, layer = self._layer(graph, f"encoder.layer.{layer}", vectors), layer + 1
        if last is not None:
            vectors = graph.product(vectors, last.T, np.zeros(last.shape[1], np.float32))
        return graph.finished(vectors)

    def _pieces(self, graph: "_Graph") -> str:
        table = TensorProto(name="table", data_type=TensorProto.INT8, dims=self.table.shape)
        table.data_location = TensorProto.EXTERNAL
        table.external_data.add(key="location", value=TABLE_FILE)
        graph.constants.append(table)
        rows = graph.add("Cast", graph.add("Gather", "table", "input_ids"), to=TensorProto.FLOAT)
        return graph.add("Mul", rows, graph.add("Gather", self._table_scales[:, None], "input_ids"))

    def _positions(self, graph: "_Graph") -> str:
        places, segments = (
            self._weights[f"embeddings.{of}_embeddings.weight"] for of in ("position", "token_type")
        )
        return graph.add(
            "Slice", places + segments[0], np.array([0]), graph.add("Shape", "input_ids", start=1)
        )

    def _layer(self, graph: "_Graph", name: str, given: str) -> str:
        roles = [graph.linear(f"{name}.attention.self.{role}", given) for role in ("query", "key", "value")]
        attended = graph.add("MultiHeadAttention", *roles, domain=RUNTIME, num_heads=self._heads)
        attended = graph.linear(f"{name}.attention.output.dense", attended)
        middle = graph.normalised(f"{name}.attention.output", attended, given)
        wide = graph.add("Gelu", graph.linear(f"{name}.intermediate.dense", middle), domain=RUNTIME)
        return graph.normalised(f"{name}.output", graph.linear(f"{name}.output.dense", wide), middle)


class _Graph:
    """A graph in the making. Each method adds nodes, and gives the name of their result."""

    def __init__(self, weights: Mapping[str, Matrix]) -> None:
        self._weights = weights
        self._nodes: list[Any] = []
        self.constants: list[TensorProto] = []

    def add(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        result = f"result {len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [result], **attributes))
        return result

    def linear(self, name: str, given: str) -> str:
        return self.product(given, self._weights[f"{name}.weight"], self._weights[f"{name}.bias"])

    def product(self, given: str, rows: Matrix, bias: Matrix) -> str:
        whole, scales = quantised(rows, LARGEST_WEIGHT)
        return self.add("DynamicQuantizeMatMul", given, whole.T, scales, "", bias, domain=RUNTIME)

    def normalised(self, name: str, first: str, second: str) -> str:
        scale, bias = (self._weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return self.add("LayerNormalization", self.add("Add", first, second), scale, bias, epsilon=EPSILON)

    def finished(self, result: str) -> bytes:
        given = helper.make_tensor_value_info("input_ids", TensorProto.INT64, ["text", "piece"])
        found = helper.make_tensor_value_info(result, TensorProto.FLOAT, ["text", "piece", "dimension"])
        graph = helper.make_graph(self._nodes, "encoder", [given], [found], self.constants)
        operators = [helper.make_opsetid("", 17), helper.make_opsetid(RUNTIME, 1)]
        return bytes(helper.make_model(graph, opset_imports=operators, ir_version=8).SerializeToString())

    def _constant(self, array: NDArray[Any]) -> str:
        name = f"constant {len(self.constants)}"
        self.constants.append(numpy_helper.from_array(array, name))
        return name
