"""Adds to an installed tree all that it needs from the toolchain, with the licences.

Each file keeps its place relative to the toolchain, where libraries find each other by $ORIGIN.
Run by itself, it lists the Debian packages whose libraries it leaves to the system.
"""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

PARTS = [
    "lib/qt6/plugins/imageformats/libqjpeg.so",
    "lib/qt6/plugins/imageformats/libqsvg.so",
    "lib/qt6/plugins/imageformats/libqwebp.so",
    "lib/qt6/plugins/platforminputcontexts/*.so",
    "lib/qt6/plugins/platforms/libqwayland.so",
    "lib/qt6/plugins/platforms/libqxcb.so",
    "lib/qt6/plugins/tls/libqopensslbackend.so",
    "lib/qt6/plugins/wayland-decoration-client/*.so",
    "lib/qt6/plugins/wayland-graphics-integration-client/libqt-plugin-wayland-egl.so",
    "lib/qt6/plugins/wayland-shell-integration/libxdg-shell.so",
    "lib/qt6/plugins/xcbglintegrations/*.so",
    *(
        f"lib/qt6/qml/{module}/{name}"
        for module in ("QtQml", "QtQml/Models", "QtQml/WorkerScript", "QtQuick", "QtQuick3D")
        for name in ("qmldir", "*.so")
    ),
]

FONTS = ["Inter-Regular.ttf", "Inter-Bold.ttf"]

# Compiled into the programs, so that no file shows them.
HEADER_ONLY = {"cli11", "glm", "nlohmann_json", "tomlplusplus"}

# Libraries that belong to the system, with their Debian packages. They match its drivers, read its
# settings, or need its security updates. Every desktop has them.
SYSTEM = {
    "libc6": "ld-linux-x86-64 libc libdl libm libpthread libresolv librt",
    "libdbus-1-3": "libdbus-1",
    "libegl1": "libEGL",
    "libfontconfig1": "libfontconfig",
    "libfreetype6": "libfreetype",
    "libgl1": "libGL",
    "libglx0": "libGLX",
    "libice6": "libICE",
    "libopengl0": "libOpenGL",
    "libsm6": "libSM",
    "libssl3": "libssl libcrypto",
    "libwayland-client0": "libwayland-client",
    "libwayland-cursor0": "libwayland-cursor",
    "libwayland-egl1": "libwayland-egl",
    "libx11-6": "libX11",
    "libx11-xcb1": "libX11-xcb",
    "libxcb1": "libxcb",
    **{
        f"libxcb-{part}0": f"libxcb-{part}"
        for part in ("glx", "randr", "render", "shape", "shm", "xfixes")
    },
    "libxcb-sync1": "libxcb-sync",
    "libxcb-xkb1": "libxcb-xkb",
    "libxkbcommon-x11-0": "libxkbcommon-x11",
    "libxkbcommon0": "libxkbcommon",
    "zlib1g": "libz",
}


def binutil(name: str, *arguments: str | Path) -> str:
    return subprocess.check_output([f"x86_64-conda-linux-gnu-{name}", *arguments], text=True)


def belongs_to_system(library: str) -> bool:
    return any(library.partition(".so")[0] in names.split() for names in SYSTEM.values())


def copy_licences(files: set[str], toolchain: Path, folder: Path) -> None:
    """Those of each of the toolchain's packages that gave one of `files`."""
    lines = []
    for record in sorted(toolchain.glob("conda-meta/*.json")):
        package = json.loads(record.read_text())
        name = package["name"]
        if name not in HEADER_ONLY and files.isdisjoint(package["files"]):
            continue
        lines.append(f"{name} {package['version']}: {package['license']}\n")
        unpacked = Path(package["extracted_package_dir"])
        if not unpacked.is_dir():
            sys.exit(f"package: {name}'s licence has left conda's cache. Delete {toolchain}")
        for texts in (unpacked / "info/licenses", unpacked / "share/licenses"):
            if texts.is_dir():
                shutil.copytree(texts, folder / name, dirs_exist_ok=True)
    heading = "These come with Steadyframe as conda-forge built them, but for being stripped.\n\n"
    (folder / "README.txt").write_text(heading + "".join(lines))


def bundle(tree: Path, toolchain: Path) -> None:
    taken: set[str] = set()

    def take(source: Path, target: Path) -> Path:
        target.parent.mkdir(parents=True, exist_ok=True)
        taken.add(str(source.resolve().relative_to(toolchain.resolve())))
        return shutil.copyfile(source, target)

    binaries = sorted((tree / "bin").iterdir())
    for program in binaries:
        script = Path(__file__).with_name("rpath.cmake")
        subprocess.run(["cmake", f"-DPROGRAM={program}", "-P", script], check=True)
    for pattern in PARTS:
        found = sorted(toolchain.glob(pattern)) or sys.exit(f"package: nothing matches {pattern}")
        copies = [take(source, tree / source.relative_to(toolchain)) for source in found]
        binaries += [copy for copy in copies if copy.suffix == ".so"]
    for font in FONTS:
        take(toolchain / "fonts" / font, tree / "share/steadyframe/fonts" / font)

    while binaries:
        binary = binaries.pop()
        binutil("strip", "--strip-unneeded", binary)
        for library in re.findall(r"\(NEEDED\).*\[(.+)\]", binutil("readelf", "-d", binary)):
            if not belongs_to_system(library) and not (tree / "lib" / library).exists():
                binaries.append(take(toolchain / "lib" / library, tree / "lib" / library))

    (tree / "bin/qt.conf").write_text("[Paths]\nPrefix = ../lib/qt6\n")
    copy_licences(taken, toolchain, tree / "share/doc/steadyframe/licences")


if __name__ == "__main__":
    print(*SYSTEM, sep="\n")
