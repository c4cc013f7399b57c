#!/usr/bin/env python3
"""check_links.py PAGE...: prints each link in these Markdown pages that leads to no file or heading, and then fails."""

import re
import sys
from collections import Counter
from pathlib import Path


def prose(page: Path) -> str:
    """The page without its fenced blocks, in which `#` starts a comment and `](` is code."""
    return re.sub(r"(?ms)^ *```.*?^ *```$", "", page.read_text(encoding="utf-8"))


def anchors(page: Path) -> set[str]:
    """The anchors that GitHub gives to the page's headings."""
    headings = re.findall(r"(?m)^#+ +(.*)", prose(page))
    counts = Counter(re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings)
    return {f"{name}-{repeat}" if repeat else name for name, count in counts.items() for repeat in range(count)}


def links(page: Path) -> list[str]:
    """Where its inline links and its link definitions lead, but for URLs."""
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    found = re.findall(r"(?m)(?:\]\(|^\[[^]\n]+\]: +)([^)\s]+)", text)
    return [link for link in found if not re.match(r"[a-z]+:", link)]


def resolves(page: Path, link: str) -> bool:
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.is_file() and anchor in anchors(target) if anchor else target.exists()


def main() -> int:
    broken = [f"{page}: {link}" for page in map(Path, sys.argv[1:]) for link in links(page) if not resolves(page, link)]
    for line in broken:
        print(line)
    return 1 if broken else 0


if __name__ == "__main__":
    sys.exit(main())
