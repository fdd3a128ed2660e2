"""Raw text to every layer. Usage: side_ours.py CORPUS [MODEL]"""

import sys
from operator import itemgetter

from stopwatch import report

import discourse_plugins

if __name__ == "__main__":
    corpus, *model = sys.argv[1:]
    report(corpus, itemgetter("text"), discourse_plugins.load(*model), ["onnxruntime"])
