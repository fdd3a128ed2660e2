"""How many plain cases of coreference an exported model gets wholly right, by kind.

    python benchmarks/coreference_cases.py dev --model MODEL_DIR --faults
    python benchmarks/coreference_cases.py test

A case is right if the model's chains are exactly its own: no link is missing, none is added, and
every mention has the right edges. Tune on dev only.
"""

from __future__ import annotations

import argparse
import sys
from collections import defaultdict
from statistics import mean

from accuracy import print_table
from held_out_cases import HALVES, cases

import discourse_plugins
from discourse_plugins.errors import DiscourseError
from discourse_plugins.structures.document import Document


def is_right(gold: Document, predicted: Document) -> bool:
    return set(map(frozenset, gold.clusters)) == set(map(frozenset, predicted.clusters))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("half", choices=HALVES)
    parser.add_argument("--model", help="an exported model, in place of the bundled one")
    parser.add_argument("--faults", action="store_true", help="list the cases that are wrong")
    arguments = parser.parse_args()
    analyzer = discourse_plugins.load(arguments.model)
    results = defaultdict(list)
    for kind, gold in cases(arguments.half):
        predicted = analyzer(gold.text, layers=["clusters"])
        results[kind].append(is_right(gold, predicted))
        if arguments.faults and not results[kind][-1]:
            chains = (" = ".join(each.text for each in chain) for chain in predicted.clusters)
            print(f"{gold.text!r}: {'; '.join(chains) or 'no chain'}", file=sys.stderr)
    results["All"] = [each for own in results.values() for each in own]
    rows = [[kind, str(len(own)), f"{100 * mean(own):.1f}"] for kind, own in results.items()]
    print_table(["Kind", "Cases", "Right"], rows)


if __name__ == "__main__":
    try:
        main()
    except DiscourseError as error:
        sys.exit(f"error: {error}")
