"""A network as an ONNX model: float32 rows of `inputs` in, rows of `outputs` out."""

import json
from collections.abc import Sequence
from importlib.util import find_spec
from typing import Any

import numpy as np

from playground.engine.activators import LEAK
from playground.engine.arrays import Array
from playground.engine.mind import Mind
from playground.files.document import NetworkFileError
from playground.files.network_part import plain_classes, require_built

OPSET, IR_VERSION = 17, 8  # onnx's own defaults are newer than runtimes accept
OPERATORS: dict[str, tuple[str, dict[str, Any]]] = {
    "tanh": ("Tanh", {}),
    "sigmoid": ("Sigmoid", {}),
    "relu": ("Relu", {}),
    "leaky_relu": ("LeakyRelu", {"alpha": LEAK}),
    "linear": ("Identity", {}),
}
HOW_TO_GET_ONNX = "ONNX export needs the onnx package. Install it with: pip install onnx"


def has_onnx() -> bool:
    return find_spec("onnx") is not None


def to_onnx(mind: Mind, input_names: Sequence[str] = ()) -> bytes:
    """The scaling is part of the model. Its metadata holds the classes and the input names."""
    require_built(mind)
    if not has_onnx():
        raise ImportError(HOW_TO_GET_ONNX)
    from onnx import TensorProto, helper, numpy_helper

    nodes: list[Any] = []
    constants: list[Any] = []

    def then(operator: str, attributes: dict[str, Any] | None = None, **operands: Array) -> None:
        constants.extend(numpy_helper.from_array(_float32(v), name) for name, v in operands.items())
        before = nodes[-1].output[0] if nodes else "inputs"
        after = f"{operator.lower()}_{len(nodes)}"
        nodes.append(helper.make_node(operator, [before, *operands], [after], **attributes or {}))

    encoding, activator = mind.encoding, OPERATORS[mind.settings.activator]
    then("Sub", input_mean=encoding.input_scaling.mean)
    then("Div", input_spread=encoding.input_scaling.spread)
    for layer, (weights, biases) in enumerate(zip(mind.weights, mind.biases, strict=True), 1):
        then("Gemm", None, **{f"weights_{layer}": weights, f"biases_{layer}": biases})
        if layer <= mind.settings.hidden_layers or mind.settings.method == "article":
            then(*activator)
    if mind.classes:
        then("Softmax", {"axis": 1})
    elif mind.settings.method != "article":
        then("Mul", target_spread=encoding.target_scaling.spread)
        then("Add", target_mean=encoding.target_scaling.mean)
    nodes[-1].output[0] = "outputs"

    inputs, outputs = (
        helper.make_tensor_value_info(name, TensorProto.FLOAT, ["rows", width])
        for name, width in (("inputs", encoding.inputs), ("outputs", encoding.outputs))
    )
    model = helper.make_model(
        helper.make_graph(nodes, "network", [inputs], [outputs], constants),
        producer_name="neural-playground",
        opset_imports=[helper.make_opsetid("", OPSET)],
        ir_version=IR_VERSION,
    )
    lists = {"classes": plain_classes(mind), "inputs": list(input_names)}
    helper.set_model_props(model, {name: json.dumps(items) for name, items in lists.items()})
    return bytes(model.SerializeToString())


def _float32(values: Array) -> Array:
    if np.abs(values, dtype=np.float64).max() > np.finfo(np.float32).max:
        raise NetworkFileError("This network has numbers too large for ONNX's float32.")
    return np.asarray(values, np.float32)
