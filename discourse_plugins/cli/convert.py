"""`discourse convert`: from any format that we read to any that we write."""

from __future__ import annotations

from discourse_plugins.cli.inputs import Inputs, PathsArgument, Reading
from discourse_plugins.cli.options import with_option_groups
from discourse_plugins.cli.output import (
    FineLabelsOption,
    FolderOption,
    Format,
    FormatOption,
    Output,
)


@with_option_groups
def convert(
    paths: PathsArgument,
    to: FormatOption = Format["json"],
    folder: FolderOption = None,
    fine_labels: FineLabelsOption = False,
    *,
    reading: Reading,
) -> None:
    """Convert rs3, rs4, dis, rsd, PDTB, CoNLL-2012, CoNLL-U, DISRPT, CSV and JSON files."""
    with Output(to, folder, fine_labels) as output:
        inputs = Inputs(paths, reading, output.refuse, output.note, file_by_file=True)
        output.protect(inputs.files())
        for document in inputs:
            output.write(document)
