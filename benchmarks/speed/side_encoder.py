"""One fp32 pass of the encoder, in windows of 256. Usage: side_encoder.py CORPUS ENCODER"""

import sys

import torch
from stopwatch import report
from transformers import AutoModel, AutoTokenizer

WINDOW = 256


def main(corpus: str, name: str) -> None:
    torch.set_num_threads(1)
    tokenizer = AutoTokenizer.from_pretrained(name)
    encoder = AutoModel.from_pretrained(name).float().eval()

    def windows(document: dict) -> list[list[int]]:
        """Tokenising is not timed, which favours this side."""
        options = {"truncation": True, "return_overflowing_tokens": True}
        return tokenizer(document["text"], max_length=WINDOW, **options)["input_ids"]

    @torch.inference_mode()
    def encode(windows: list[list[int]]) -> None:
        for window in windows:  # one at a time, with no padding
            encoder(torch.tensor([window]))

    report(corpus, windows, encode, ["torch", "transformers"])


if __name__ == "__main__":
    main(*sys.argv[1:])
