"""Build an 8-bit ONNX graph from the weights of BERT or MPNet, so that nobody needs PyTorch."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from lexdb.encoder.model import MAX_PIECES, PRODUCER
from lexdb.store.matrices import Matrix

WORD_PIECES = "embeddings.word_embeddings.weight"
# The external file with the table of word pieces: most of a model, so graphs of one base share it.
TABLE_FILE = "pieces"
# Without VNNI, x86 adds two products of bytes in 16 bits. Weights up to this size cannot overflow that.
LARGEST_WEIGHT = 63
RUNTIME = "com.microsoft"  # onnxruntime's fused operators


def quantised(rows: Matrix, largest: int) -> tuple[NDArray[np.int8], Matrix]:
    """Whole numbers, and for each row the factor that restores it."""
    scales = np.maximum(np.abs(rows).max(axis=1), 1e-12) / np.float32(largest)
    return (rows / scales[:, None]).round().astype(np.int8), scales


class Bert:
    """`weights` has the names that Hugging Face's BertModel gives them."""

    EPSILON = 1e-12
    # Of a layer's query, key and value, their joint output, and its normalisation.
    ATTENTION = ("self.query", "self.key", "self.value", "output.dense", "output.LayerNorm")

    def __init__(self, weights: Mapping[str, Matrix], heads: int) -> None:
        self._weights, self._heads = weights, heads
        self.table, self._table_scales = quantised(weights[WORD_PIECES], 127)

    def graph(self, changes: Mapping[str, Matrix], last: Matrix | None = None) -> bytes:
        """From `input_ids`, unpadded, to a vector per piece.

        `changes` are added to the weights of those names, and the vectors are multiplied by `last`.
        """
        weights = {**self._weights, **{name: self._weights[name] + each for name, each in changes.items()}}
        graph, layer = _Graph(weights, self.EPSILON), 0
        length = graph.add("Shape", "input_ids", start=1)
        positions = graph.add("Slice", self._positions(), np.array([0]), length)
        vectors = graph.normalised("embeddings.LayerNorm", self._pieces(graph), positions)
        bias = self._attention_bias(graph, length)
        while f"encoder.layer.{layer}.output.dense.weight" in weights:
            vectors, layer = self._layer(graph, f"encoder.layer.{layer}", vectors, bias), layer + 1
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

    def _positions(self) -> Matrix:
        places, segments = (
            self._weights[f"embeddings.{of}_embeddings.weight"] for of in ("position", "token_type")
        )
        return np.asarray(places + segments[0])

    def _attention_bias(self, graph: "_Graph", length: str) -> str:
        return ""

    def _layer(self, graph: "_Graph", name: str, given: str, bias: str) -> str:
        *roles, output, normalisation = (f"{name}.attention.{part}" for part in self.ATTENTION)
        inputs = [*(graph.linear(role, given) for role in roles), "", "", bias]
        attended = graph.add("MultiHeadAttention", *inputs, domain=RUNTIME, num_heads=self._heads)
        middle = graph.normalised(normalisation, graph.linear(output, attended), given)
        wide = graph.add("Gelu", graph.linear(f"{name}.intermediate.dense", middle), domain=RUNTIME)
        return graph.normalised(
            f"{name}.output.LayerNorm", graph.linear(f"{name}.output.dense", wide), middle
        )


class MPNet(Bert):
    """BERT whose attention also weighs the distance between two pieces."""

    EPSILON = 1e-5
    ATTENTION = ("attn.q", "attn.k", "attn.v", "attn.o", "LayerNorm")

    def _positions(self) -> Matrix:
        return self._weights["embeddings.position_embeddings.weight"][2:]  # the first two are for padding

    def _attention_bias(self, graph: "_Graph", length: str) -> str:
        places = np.arange(MAX_PIECES + 2)
        ahead = places - places[:, None]
        # Each direction has 16 classes: the distances up to 8, and two for each doubling after that.
        firsts = [*range(1, 8), *np.ceil(8 * 2 ** (np.arange(8) / 2))]
        classes = np.searchsorted(firsts, np.abs(ahead), side="right") + 16 * (ahead > 0)
        ends = graph.add("Concat", length, length, axis=0)
        used = graph.add("Slice", classes.astype(np.int32)[None], np.array([0, 0]), ends, np.array([1, 2]))
        found = graph.add("Gather", self._weights["encoder.relative_attention_bias.weight"], used)
        return graph.add("Transpose", found, perm=[0, 3, 1, 2])


class _Graph:
    """A graph in the making. Each method adds nodes, and gives the name of their result."""

    def __init__(self, weights: Mapping[str, Matrix], epsilon: float) -> None:
        self._weights, self._epsilon = weights, epsilon
        self._nodes: list[Any] = []
        self._bytes: dict[str, tuple[str, str]] = {}  # a result's 8-bit form, and the factors that restore it
        self.constants: list[TensorProto] = []

    def add(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        result = f"result {len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [result], **attributes))
        return result

    def linear(self, name: str, given: str) -> str:
        return self.product(given, self._weights[f"{name}.weight"], self._weights[f"{name}.bias"])

    def product(self, given: str, rows: Matrix, bias: Matrix) -> str:
        """Each piece is scaled by itself. A few are far larger, and would leave the rest no bits."""
        step, zero = np.array(1 / 127, np.float32), np.array(128, np.uint8)
        if given not in self._bytes:
            size = self.add("ReduceMax", self.add("Abs", given), axes=[-1])
            self._bytes[given] = self.add("QuantizeLinear", self.add("Div", given, size), step, zero), size
        (pieces, size), (whole, scales) = self._bytes[given], quantised(rows, LARGEST_WEIGHT)
        product = self.add("MatMulIntegerToFloat", pieces, whole.T, step, scales, zero, domain=RUNTIME)
        return self.add("Add", self.add("Mul", product, size), bias)

    def normalised(self, name: str, first: str, second: str) -> str:
        scale, bias = (self._weights[f"{name}.{part}"] for part in ("weight", "bias"))
        both = self.add("Add", first, second)
        return self.add("LayerNormalization", both, scale, bias, epsilon=self._epsilon)

    def finished(self, result: str) -> bytes:
        given = helper.make_tensor_value_info("input_ids", TensorProto.INT64, ["text", "piece"])
        found = helper.make_tensor_value_info(result, TensorProto.FLOAT, ["text", "piece", "dimension"])
        graph = helper.make_graph(self._nodes, "encoder", [given], [found], self.constants)
        operators = [helper.make_opsetid("", 17), helper.make_opsetid(RUNTIME, 1)]
        model = helper.make_model(graph, opset_imports=operators, ir_version=8, producer_name=PRODUCER)
        return bytes(model.SerializeToString())

    def _constant(self, array: NDArray[Any]) -> str:
        name = f"constant {len(self.constants)}"
        self.constants.append(numpy_helper.from_array(array, name))
        return name
