"""Fails if a folder includes from a later one, or a system header is used outside app/platform."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent

CORE = re.findall(r"^add_core_library\((\w+)", (ROOT / "core/CMakeLists.txt").read_text(), re.M)
APP = """platform text storage net server menu viewport maps input sound widgets hud together report
qa author panels shell commands""".split()
ORDER = [ROOT / "core" / name for name in CORE] + [ROOT / "app" / name for name in APP]

SYSTEM = re.compile(
    r'#include <(sys/\w+\.h|qpa/.*|csignal|(fcntl|malloc|pthread|unistd)\.h)>|"/proc'
)


def problems() -> list[str]:
    folders = [path for top in ("core", "app") for path in (ROOT / top).iterdir() if path.is_dir()]
    found = [f"{folder}: has no place in the order" for folder in folders if folder not in ORDER]
    for place, folder in enumerate(ORDER):
        for file in sorted([*folder.rglob("*.h"), *folder.rglob("*.cpp")]):
            text = file.read_text()
            for included in re.findall(r'#include "(\w+)/(.+)"', text):
                earlier = [other for other in ORDER[: place + 1] if other.name == included[0]]
                if not any((other / included[1]).exists() for other in earlier):
                    found.append(f"{file}: includes {'/'.join(included)}, from a later folder")
            if folder.name != "platform" and (match := SYSTEM.search(text)):
                found.append(f"{file}: {match[0]} belongs in app/platform")
    return found


if __name__ == "__main__":
    sys.exit("\n".join(problems()) or 0)
