"""Analyse JSON Lines on a Dask cluster. It needs `pip install "dask[distributed]"`.

    python examples/parse_with_dask.py "texts/*.jsonl" results/

An Analyzer pickles as its model's name, so each worker loads the model itself, once. For a real
cluster, install this package on its workers and give `Client` the scheduler's address.
"""

import json
import sys

import dask.bag
from dask.distributed import Client, LocalCluster

import discourse_plugins
from discourse_plugins.formats.json_format import to_json


def parse_files(pattern: str, folder: str) -> None:
    """The results' files, sorted by name, are in the order of the input."""
    analyzer = discourse_plugins.load()
    lines = dask.bag.read_text(pattern, blocksize="1MB", encoding="utf-8-sig").filter(str.strip)
    results = lines.map(json.loads).map(analyzer).map(to_json).map(json.dumps)
    results.to_textfiles(f"{folder}/*.jsonl", last_endline=True)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    # A process for each core, since part of the work holds Python's lock.
    local = LocalCluster(host="127.0.0.1", threads_per_worker=1, dashboard_address=None)
    with local, Client(local):
        parse_files(*sys.argv[1:])
