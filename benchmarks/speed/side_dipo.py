"""dipo's sr_biaffine, from gold EDUs to an RST tree. Usage: side_dipo.py CORPUS ENCODER

Its heads are untrained: a tree takes the same number of steps whatever their weights.
"""

import sys

import torch
from dipo.rst.data.tree import Reduce, RstTree, Shift
from dipo.rst.parsers.sr_biaffine.configuration_sr_biaffine import SRBiaffineConfig
from dipo.rst.parsers.sr_biaffine.modeling_sr_biaffine import SRBiaffineParser
from stopwatch import report

# As many of each kind as GUM's 15 classes have.
RELATIONS = [(f"mono{n}", "rst") for n in range(13)] + [(f"multi{n}", "multinuc") for n in range(4)]


def as_tree(document: dict) -> RstTree:
    """dipo takes EDUs as the leaves of some tree, and ignores its shape."""
    edus = [document["text"][start:end] for start, end in document["edus"]]
    actions = [Shift(), *[Shift(), Reduce(nuc="NS", rel="mono0")] * (len(edus) - 1)]
    return RstTree.from_shift_reduce(actions, edus, RELATIONS)


def main(corpus: str, name: str) -> None:
    torch.set_num_threads(1)
    torch.manual_seed(0)
    config = SRBiaffineConfig(train_dir="", dev_dir="", relation_types=RELATIONS, model_name=name)
    report(corpus, as_tree, SRBiaffineParser(config).predict, ["dipo", "torch", "transformers"])


if __name__ == "__main__":
    main(*sys.argv[1:])
