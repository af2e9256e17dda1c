"""The forward and backward passes: all that a neural network computes.

`@` multiplies matrices, and so does the worksheet's "Σ input × weight" for every unit and row at
once. `.mT` swaps a matrix's rows and columns. `x[...] =` fills an array that is already there.
A layer's `matrix` is its `weights` with one more row, the biases.
"""

from collections.abc import Sequence

import numpy as np

from playground.engine.arrays import ROWS, Array
from playground.engine.network import Network
from playground.engine.workspace import Workspace, with_bias_input


def forward(network: Network, workspace: Workspace, inputs: Array) -> Array:
    """Return the outputs. Each layer's result becomes the next layer's inputs."""
    for layer in workspace.hidden:
        layer.inputs = inputs
        layer.sum = layer.matrix.mT @ inputs
        layer.result = network.activator.function(layer.sum)
        if workspace.drops_units:
            inputs = layer.pass_on(layer.result * layer.mask)
        else:
            inputs = layer.pass_on(layer.result)
    last = workspace.last
    last.inputs = inputs
    last.sum = last.matrix.mT @ inputs
    last.result = network.output.function(last.sum)
    return last.result


def backward(network: Network, workspace: Workspace, targets: Array) -> Array:
    """Return the gradient: how the loss changes with each weight, from the last layer back."""
    last = workspace.last
    last.delta = network.output.delta(last.sum, last.result, targets)
    after = last
    for layer in reversed(workspace.hidden):
        layer.delta = after.weights @ after.delta  # not the biases: no unit feeds them
        if workspace.drops_units:  # a unit that passed nothing on gets no blame
            layer.delta *= layer.mask
        layer.delta *= network.activator.slope(layer.sum, layer.result)
        after = layer
    for layer in workspace.layers:
        layer.gradient[...] = layer.inputs @ layer.delta.mT  # added up over the rows
    workspace.gradient *= workspace.row_share  # 1 ÷ rows for their average, or 1 for their total
    return workspace.gradient  # all the layers' gradients, end to end


@np.errstate(all="ignore")  # an overflow gives inf or NaN, without NumPy printing a warning
def work_out(
    network: Network,
    parameters: Array,
    inputs: Array,
    targets: Array | None = None,
    kept: Sequence[Array] = (),
) -> Workspace:
    """Return a new workspace with the forward pass, and the backward pass too if given targets.

    It uses every unit, unless `kept` says which ones dropout leaves.
    """
    inputs = with_bias_input(network, inputs, parameters.dtype)
    workspace = Workspace(network, parameters, inputs.shape[ROWS], drops_units=bool(kept))
    if kept:
        workspace.keep_only(kept)
    forward(network, workspace, inputs)
    if targets is not None:
        backward(network, workspace, targets.astype(parameters.dtype, copy=False))
    return workspace
