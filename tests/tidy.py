"""Runs clang-tidy on each unit that the compiler builds: tidy.py BUILD LINTERS TOOLCHAIN.

Most of its time would go on parsing the same library headers for every unit. It cannot read GCC's
precompiled headers, so Clang's are made first.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def units(build: Path, toolchain: Path) -> list[tuple[str, str | None, list[str]]]:
    """Each unit's file, its precompiled header if it has one, and its other flags."""
    found = []
    for entry in json.loads((build / "compile_commands.json").read_text()):
        if not re.search(r"(unity_\w+\.cxx|main\.cpp)$", entry["file"]):
            continue
        words = shlex.split(entry["command"])
        flags = words[1 : words.index("-o")]
        header = None
        if "-Winvalid-pch" in flags:
            at = flags.index("-Winvalid-pch")
            header = flags[at + 2]
            del flags[at : at + 3]
        flags += [
            "--no-default-config",
            f"--gcc-toolchain={toolchain}",
            f"--sysroot={toolchain}/x86_64-conda-linux-gnu/sysroot",
            f"-isystem{toolchain}/include",
            "-Wno-unknown-warning-option",
        ]
        found.append((entry["file"], header, flags))
    return found


def run(command: list[str | Path]) -> bool:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        print(done.stdout, done.stderr, file=sys.stderr)
    return done.returncode == 0


def main(build: Path, linters: Path, toolchain: Path) -> bool:
    folder = build / "tidy"
    folder.mkdir(exist_ok=True)
    everything = units(build, toolchain)
    precompiled: dict[str, Path] = {}
    preparations = []
    for _, header, flags in everything:
        if header and header not in precompiled:
            precompiled[header] = folder / f"{len(precompiled)}.pch"
            preparations.append(
                [
                    linters / "bin/clang",
                    "--driver-mode=g++",
                    "-c",
                    "-w",
                    *flags,
                    "-fpch-instantiate-templates",
                ]
                + ["-x", "c++-header", header, "-o", precompiled[header]]
            )
    checks = [
        [linters / "bin/clang-tidy", "--quiet", "--config-file=.clang-tidy", file, "--", *flags]
        + (["-include-pch", precompiled[header]] if header else [])
        for file, header, flags in everything
    ]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return all(list(pool.map(run, preparations))) and all(list(pool.map(run, checks)))


if __name__ == "__main__":
    sys.exit(not main(*map(Path, sys.argv[1:])))
