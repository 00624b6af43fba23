"""Fails if a folder includes from one that it may not use, or does what belongs to another."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent

# A folder of app/ uses core and the tiers before its own, and never its siblings.
APP_TIERS = [
    "platform text",
    "files maps",
    "net storage",
    "store",
    "server bots menu",
    "daemon",
    "viewport input",
    "widgets session",
    "report",
    "play qa author",
    "shell",
    "commands",
]

# What only one place may do.
RESERVED = {
    "app/platform/": r"<(sys/\w+\.h|qpa/.*|csignal|(fcntl|malloc|pthread|unistd)\.h)>"
    r'|"/(proc|dev|sys|tmp|usr)\b|"(XDG|MESA)_|\b(DISPLAY|Linux|X11|Xvfb|Wayland)\b',
    "core/base/FilePath.h": r"(filesystem|\bfs)::path\b",
    "core/base/Task.h": r"std::(j?thread|async)\b|QThreadPool|QThread::create|QtConcurrent",
    "app/daemon/Postgres.cpp": r"<libpq-fe\.h>",
    "core/database/": r"<sqlite3\.h>|QSql",
}


def allowed() -> dict[Path, set[Path]]:
    """A folder of core/ uses those that its library links, which are declared before it."""
    uses: dict[Path, set[Path]] = {}
    text = (ROOT / "core/CMakeLists.txt").read_text()
    for name, links in re.findall(r"^add_core_library\((\w+)([^)]*)", text, re.M):
        linked = [uses[ROOT / "core" / other] for other in re.findall(r"core_(\w+)", links)]
        uses[ROOT / "core" / name] = {ROOT / "core" / name}.union(*linked)
    for tier in APP_TIERS:
        below = set(uses)
        uses |= {ROOT / "app" / name: below | {ROOT / "app" / name} for name in tier.split()}
    return uses


def problems() -> list[str]:
    uses = allowed()
    folders = [path for top in ("core", "app") for path in (ROOT / top).iterdir() if path.is_dir()]
    found = [f"{folder}: has no place in the order" for folder in folders if folder not in uses]
    for folder, usable in uses.items():
        for file in sorted([*folder.rglob("*.h"), *folder.rglob("*.cpp")]):
            text = file.read_text()
            for name, rest in re.findall(r'#include "(\w+)/(.+)"', text):
                if not any(other.name == name and (other / rest).exists() for other in usable):
                    found.append(f"{file}: may not include {name}/{rest}")
            for home, pattern in RESERVED.items():
                if home not in file.as_posix() and (match := re.search(pattern, text)):
                    found.append(f"{file}: {match[0]} belongs in {home}")
    return found


if __name__ == "__main__":
    sys.exit("\n".join(problems()) or 0)
