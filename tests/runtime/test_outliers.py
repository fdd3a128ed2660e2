import numpy as np
import onnx
import onnxruntime
import torch

from discourse_plugins.training.onnx_graphs import graph_tensors, write_graph


def rounded(network, sample, unseen, path, has_outliers):
    write_graph(network, [sample], path, True, has_outliers)
    return onnxruntime.InferenceSession(path).run(None, {"input0": unseen.numpy()})[0]


def error(found, expected):
    return np.linalg.norm(found - expected) / np.linalg.norm(expected)


@torch.no_grad()
def test_one_large_channel_no_longer_drowns_the_others_in_int8(tmp_path):
    torch.manual_seed(0)
    network = torch.nn.Sequential(torch.nn.LayerNorm(32), torch.nn.Linear(32, 32))
    sample, unseen = torch.randn(2, 1, 200, 32)
    network[0].weight[0] *= 50
    network[1].weight[:, 0] /= 50
    damped, plain = (
        error(rounded(network, sample, unseen, tmp_path / "g.onnx", each), network(unseen).numpy())
        for each in (True, False)
    )
    assert damped < 0.1 < plain / 2


@torch.no_grad()
def test_nor_does_one_large_row_and_the_weights_still_read_back(tmp_path):
    torch.manual_seed(0)
    linears = [torch.nn.Linear(32, 32, bias=False) for _ in range(2)]
    network, path = torch.nn.Sequential(torch.nn.ReLU(), *linears), tmp_path / "g.onnx"
    sample, unseen = torch.randn(2, 1, 200, 32)
    sample[0, 0] *= 100
    unseen[0, 0] *= 100
    unseen[0, 1] = 0
    plain, evened = (
        error(rounded(network, sample, unseen, path, each)[0, 1:], network(unseen)[0, 1:].numpy())
        for each in (False, True)
    )
    assert evened < 0.05 < plain / 4
    matrices = [each for each in graph_tensors(onnx.load(path)).values() if each.shape == (32, 32)]
    for linear in linears:
        assert min(error(each, linear.weight.numpy().T) for each in matrices) < 0.02
