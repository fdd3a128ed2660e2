"""Where the raw text lies that a PDTB file's offsets count into."""

from __future__ import annotations

import os
from pathlib import Path

from discourse_plugins.formats.text import AnyPath


def raw_file(path: AnyPath, raw: AnyPath | None = None) -> Path | None:
    """The text of a PDTB file: `raw`, a file in that folder, or its twin under `raw/`."""
    if raw is not None and not os.path.isdir(raw):
        return Path(raw)
    path = Path(path)
    folders = [] if raw is None else [Path(raw), Path(raw, path.absolute().parent.name)]
    for parent in (path.parent, path.absolute().parent):
        folders += (
            above.with_name("raw") / parent.relative_to(above)
            for above in [parent, parent.parent]
            if above.name.lower() in ("gold", "ann")
        )
    names = (path.name, path.stem, f"{path.stem}.txt")
    twins = (folder / name for folder in folders for name in names)
    return next((twin for twin in twins if twin.is_file()), None)
