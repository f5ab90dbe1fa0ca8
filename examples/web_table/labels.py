"""The example's own words in each language. The page reads the same file."""

import json
from pathlib import Path

LABELS: dict[str, dict[str, str]] = json.loads((Path(__file__).with_name("static") / "labels.json").read_bytes())


def label(english: str, language: str) -> str:
    return LABELS[english].get(language, english)
