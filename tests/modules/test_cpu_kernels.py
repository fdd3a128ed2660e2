import pytest
import torch
from torch.nn import functional

from discourse_plugins.modules.cpu_kernels import CpuKernels


@pytest.mark.parametrize("share", [0.0, 0.1, 0.5, 0.9, 1.0])
def test_dropout_drops_its_share_everywhere_and_keeps_the_mean(share):
    torch.manual_seed(0)
    with CpuKernels():
        dropped = functional.dropout(torch.ones(50_001, 4), share)
        assert functional.dropout(torch.ones(3), share, training=False).tolist() == [1, 1, 1]
    # Each column has another quarter of the random numbers' bits.
    assert (dropped == 0).float().mean(0).tolist() == pytest.approx([share] * 4, abs=0.01)
    assert dropped.mean().item() == pytest.approx(float(share < 1), abs=0.03)


@pytest.mark.parametrize("kind", ["none", "additive", "boolean", "causal"])
def test_attention_and_its_gradients_are_torch_s(kind):
    torch.manual_seed(0)
    inputs = [torch.randn(2, 3, 7, 8, dtype=torch.bfloat16, requires_grad=True) for _ in range(3)]
    is_real = (torch.arange(7) < torch.tensor([[7], [4]]))[:, None, None].expand(2, 1, 7, 7)
    options = {
        "none": {},
        "additive": {"attn_mask": torch.where(is_real, 0, torch.finfo(torch.float32).min)},
        "boolean": {"attn_mask": is_real},
        "causal": {"is_causal": True},
    }[kind]

    def results():
        output = functional.scaled_dot_product_attention(*inputs, **options)
        return output, *torch.autograd.grad(output.square().sum(), inputs)

    expected = results()
    with CpuKernels():
        torch.testing.assert_close(results(), expected, atol=0.1, rtol=0.05)
