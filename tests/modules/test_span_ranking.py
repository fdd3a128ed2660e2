import torch

from discourse_plugins.modules.heads.coreference import CoreferenceHead
from discourse_plugins.modules.span_ranking import IMPOSSIBLE


def test_impossible_antecedents_have_finite_scores_in_half_precision():
    torch.manual_seed(0)
    head = CoreferenceHead(8).eval()
    inputs = head.sample_inputs(torch.randn(20, 8))["antecedents"]
    halved = (each.half() if each.is_floating_point() else each for each in inputs)
    _, expected = head.antecedents(*inputs)
    _, scores = head.half().antecedents(*halved)
    assert scores.dtype == torch.float16
    assert scores.isfinite().all()
    assert torch.equal(scores > IMPOSSIBLE / 2, expected > IMPOSSIBLE / 2)
    assert (scores < IMPOSSIBLE / 2).any()
