"""Fails if a page of the manual links to a file or a heading that is not there."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def problems() -> list[str]:
    found = []
    for page in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]):
        for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / file if file else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                found.append(f"{page}: there is no {file}#{anchor}")
    return found


if __name__ == "__main__":
    sys.exit("\n".join(problems()) or 0)
