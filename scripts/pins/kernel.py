"""Debian's kernel, and the gpio-sim module that it lacks, built from Debian's own source."""

import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

CACHE = Path(__file__).resolve().parents[2] / ".tools/kernel"
TOOLS = {"gcc": "gcc", "make": "make", "xz": "xz-utils", "depmod": "kmod"}

_SOURCES = ("drivers/gpio/gpio-sim.c", "drivers/gpio/gpiolib.h", "kernel/irq/irq_sim.c")
# On a Pi, /proc/device-tree is a link too. Only the kernel can put one there.
_DEVICE_TREE_MODULE = """
#include <linux/module.h>
#include <linux/proc_fs.h>
static int __init start(void) { return !proc_symlink("device-tree", NULL, "/run/device-tree"); }
module_init(start);
MODULE_LICENSE("GPL");
"""


class Kernel(NamedTuple):
    release: str
    root: Path  # holds boot/ and lib/modules/

    @property
    def image(self) -> Path:
        return self.root / f"boot/vmlinuz-{self.release}"

    @property
    def built_modules(self) -> Path:
        return self.root / f"lib/modules/{self.release}/extra"

    def modules(self, *names: str) -> list[Path]:
        """The files of these modules and of all that they need, in the order of loading."""
        ask = ["modprobe", "-d", str(self.root), "-S", self.release, "--show-depends", "--all"]
        listing = subprocess.check_output([*ask, *names], text=True)
        return [Path(file) for file in dict.fromkeys(re.findall(r"(?m)^insmod (.+\.ko)", listing))]


def fetch_kernel() -> Kernel:
    """Nothing is installed on this machine, and the result is kept for the next run."""
    [image] = _dependencies("linux-image-amd64", "linux-image-")
    kernel = Kernel(image.removeprefix("linux-image-"), CACHE / image)
    if not kernel.root.exists():
        print(f"Building gpio-sim for Linux {kernel.release}", flush=True)
        shutil.rmtree(CACHE, ignore_errors=True)
        CACHE.mkdir(parents=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as name:
            work = Path(name)
            unfinished = kernel._replace(root=_unpack(work / "image", image))
            unfinished.built_modules.mkdir()
            for module in _build_modules(work, kernel.release):
                shutil.copy(module, unfinished.built_modules)
            subprocess.run(["depmod", "--basedir", unfinished.root, kernel.release], check=True)
            unfinished.root.rename(kernel.root)
    return kernel


def _dependencies(package: str, prefix: str | tuple[str, ...]) -> list[str]:
    listing = subprocess.check_output(["apt-cache", "depends", package], text=True, env={})
    return [name for name in re.findall(r"Depends: (\S+)", listing) if name.startswith(prefix)]


def _unpack(folder: Path, *packages: str) -> Path:
    folder.mkdir()
    download = ["apt-get", "download", "-qq", "-o", "APT::Sandbox::User=root", *packages]
    subprocess.run(download, cwd=folder, check=True)
    for archive in list(folder.glob("*.deb")):
        subprocess.run(["dpkg-deb", "--extract", archive, folder], check=True)
        archive.unlink()
    return folder


def _build_modules(work: Path, release: str) -> list[Path]:
    headers = f"linux-headers-{release}"
    [source] = _dependencies("linux-source", "linux-source-")
    needed = _dependencies(headers, ("linux-headers-", "linux-kbuild-"))
    sources = _unpack(work / "build", headers, source, *needed) / "usr/src"
    module = work / "module"
    module.mkdir()
    extract = ["tar", "-xf", str(sources / f"{source}.tar.xz"), "--strip-components=3"]
    subprocess.run([*extract, *(f"{source}/{file}" for file in _SOURCES)], cwd=module, check=True)
    # The first call is not exported to modules.
    _replace(
        module / "irq_sim.c", "handle_simple_irq(irq_to_desc(irqnum))", "generic_handle_irq(irqnum)"
    )
    _replace(sources / headers / "Makefile", "/usr/src", str(sources))
    (module / "device_tree.c").write_text(_DEVICE_TREE_MODULE)
    (module / "Kbuild").write_text(
        "obj-m := gpio_sim.o device_tree.o\ngpio_sim-y := gpio-sim.o irq_sim.o\n"
    )
    subprocess.run(["make", "-s", "-C", sources / headers, f"M={module}", "modules"], check=True)
    return list(module.glob("*.ko"))


def _replace(file: Path, old: str, new: str) -> None:
    file.write_text(file.read_text().replace(old, new))
