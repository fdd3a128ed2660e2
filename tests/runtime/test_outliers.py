import numpy as np
import onnxruntime
import torch

from discourse_plugins.training.onnx_graphs import write_graph


def test_one_large_channel_no_longer_drowns_the_others_in_int8(tmp_path):
    torch.manual_seed(0)
    network = torch.nn.Sequential(torch.nn.LayerNorm(32), torch.nn.Linear(32, 32))
    sample, unseen = torch.randn(2, 1, 200, 32)
    with torch.no_grad():
        network[0].weight[0] *= 50
        network[1].weight[:, 0] /= 50
        expected = network(unseen).numpy()

    def error(has_outliers):
        write_graph(network, [sample], tmp_path / "graph.onnx", True, has_outliers)
        session = onnxruntime.InferenceSession(tmp_path / "graph.onnx")
        (found,) = session.run(None, {"input0": unseen.numpy()})
        return np.linalg.norm(found - expected) / np.linalg.norm(expected)

    assert error(True) < 0.1 < error(False) / 2
