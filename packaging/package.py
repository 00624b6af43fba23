"""Makes the relocatable archive and the Debian package from a finished build.

Usage: package.py BUILD TOOLCHAIN OUT
"""

import gzip
import hashlib
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from bundle import bundle

HERE = Path(__file__).parent
LARGEST_ARCHIVE = 55_000_000

# OpenGL loads its driver by name, so no library lists it.
LOADED_AT_RUN_TIME = "libgl1-mesa-dri (>= 22.3)"

SHARED_WITH_SYSTEM = ("applications", "doc", "icons", "man", "metainfo")


def tidy_modes(root: Path) -> None:
    for path in [root, *root.rglob("*")]:
        if not path.is_symlink():
            path.chmod(0o755 if path.is_dir() or path.parent.name == "bin" else 0o644)


def make_archive(tree: Path, archive: Path) -> None:
    def as_root(entry: tarfile.TarInfo) -> tarfile.TarInfo:
        return entry.replace(uid=0, gid=0, uname="root", gname="root", deep=False)

    with tarfile.open(archive, "w:xz") as tar:
        tar.add(tree, archive.name.removesuffix(".tar.xz"), filter=as_root)
    if archive.stat().st_size > LARGEST_ARCHIVE:
        sys.exit(f"package: {archive} is over {LARGEST_ARCHIVE // 10**6} MB")


def dependencies(root: Path, tree: Path) -> str:
    """Each with the oldest version that has all the symbols that the package takes from it."""
    (root.parent / "debian").mkdir()
    (root.parent / "debian/control").touch()
    binaries = [*tree.glob("bin/steadyframe*"), *tree.glob("lib/**/*.so*")]
    command = ["dpkg-shlibdeps", "-O", "--ignore-missing-info", "--warnings=0", *binaries]
    found = subprocess.check_output(command, cwd=root.parent, text=True)
    return f"{found.strip().removeprefix('shlibs:Depends=')}, {LOADED_AT_RUN_TIME}"


def make_deb(tree: Path, root: Path, version: str, deb: Path) -> None:
    """The programs stay beside their libraries, and all else goes where Debian keeps it."""
    usr = root / "usr"
    private = usr / "lib/steadyframe"
    shutil.copytree(tree, private, symlinks=True)
    for folder in ("lib/systemd", *(f"share/{name}" for name in SHARED_WITH_SYSTEM)):
        (usr / folder).parent.mkdir(exist_ok=True)
        (private / folder).rename(usr / folder)
    (private / "README.md").unlink()
    (usr / "bin").mkdir()
    for program in (private / "bin").glob("steadyframe*"):
        (usr / "bin" / program.name).symlink_to(f"../lib/steadyframe/bin/{program.name}")
    for page in list(usr.glob("share/man/man6/*")):
        page.with_name(page.name + ".gz").write_bytes(gzip.compress(page.read_bytes(), mtime=0))
        page.unlink()
    shutil.copy(HERE / "copyright", usr / "share/doc/steadyframe")
    tidy_modes(root)

    files = sorted(path for path in usr.rglob("*") if path.is_file() and not path.is_symlink())
    size = sum(path.stat().st_size for path in files) // 1024
    control = root / "DEBIAN"
    control.mkdir(mode=0o755)
    fields = {"size": size, "version": version, "depends": dependencies(root, private)}
    (control / "control").write_text((HERE / "control").read_text().format(**fields))
    (control / "md5sums").write_text(
        "".join(
            f"{hashlib.md5(f.read_bytes()).hexdigest()}  {f.relative_to(root)}\n" for f in files
        )
    )
    for script in ("postinst", "prerm", "postrm"):
        shutil.copy(HERE / script, control)
    subprocess.run(["dpkg-deb", "--root-owner-group", "--build", root, deb], check=True, stdout=2)


def main(build: Path, toolchain: Path, out: Path) -> None:
    described = subprocess.check_output([build / "steadyframe", "--version"], text=True)
    version = described.split()[1]
    out.mkdir(parents=True, exist_ok=True)
    archive = out / f"steadyframe-{version}-linux-x86_64.tar.xz"
    deb = out / f"steadyframe_{version}_amd64.deb"
    with tempfile.TemporaryDirectory() as scratch:
        tree = Path(scratch, "tree")
        subprocess.run(
            ["cmake", "--install", build, "--prefix", tree], check=True, stdout=subprocess.DEVNULL
        )
        bundle(tree, toolchain)
        manual = "share/doc/steadyframe/"
        readme = (tree / manual / "README.md").read_text(encoding="utf-8")
        (tree / "README.md").write_text(readme.replace("](", f"]({manual}"), encoding="utf-8")
        tidy_modes(tree)
        make_archive(tree, archive)
        make_deb(tree, Path(scratch, "deb"), version, deb)
    for package in (archive, deb):
        print(f"{package}  {package.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
