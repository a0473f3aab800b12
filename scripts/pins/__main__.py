"""Run on Debian: python -m scripts.pins [gpiod] [lgpio] [rpigpio]"""

import argparse
import compileall
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from scripts.pins import kernel
from scripts.pins.kernel import Kernel, fetch_kernel

_REPOSITORY = Path(__file__).resolve().parents[2]
_RPI_LGPIO = _REPOSITORY / ".tools/rpi-lgpio"
_LIBRARIES = ("gpiod", "lgpio", "rpigpio")
_TOOLS = kernel.TOOLS | {
    "qemu-system-x86_64": "qemu-system-x86",
    "busybox": "busybox-static",
    "cpio": "cpio",
}
_MODULES = "virtio_pci 9pnet_virtio 9p gpio_sim device_tree uinput evdev bochs"
_PATIENCE_SECONDS = 1800

# The guest runs this checkout with this Python, from the host's own files, shared read-only.
_INIT = """#!/busybox sh
/busybox mkdir /bin /host
/busybox --install -s /bin
for module in /modules/*; do insmod $module; done
mount -t 9p -o ro,trans=virtio,version=9p2000.L,cache=loose,msize=512000 host /host
mount -t proc proc /host/proc
mount -t sysfs sysfs /host/sys
mount -t devtmpfs dev /host/dev
mount -t tmpfs tmpfs /host/run
chroot /host /usr/bin/env -i PATH=/usr/bin:/bin HOME=/run TMPDIR=/run LANG=C.UTF-8 \\
    /bin/sh -ec {command}
poweroff -f
"""


def main() -> int:
    parser = argparse.ArgumentParser(description="Test the box on a real kernel's GPIO chip.")
    parser.add_argument("libraries", nargs="*", help=f"of {', '.join(_LIBRARIES)}; default: all")
    libraries = parser.parse_args().libraries or _LIBRARIES
    if unknown := set(libraries) - set(_LIBRARIES):
        parser.error(f"there is no library called {unknown.pop()}")
    if missing := [package for tool, package in _TOOLS.items() if not shutil.which(tool)]:
        sys.exit(f"Run: sudo apt install {' '.join(missing)}")

    began = time.monotonic()
    try:
        linux = fetch_kernel()
        _fetch_rpi_lgpio()
    except subprocess.CalledProcessError as failure:
        sys.exit(f"FAILED: {failure}\nIf a package was not found, run: sudo apt update")
    for folder in ("companion", "scripts"):
        compileall.compile_dir(_REPOSITORY / folder, quiet=1)
    # Side by side, since each guest spends most of its time waiting.
    with ThreadPoolExecutor(len(libraries)) as guests:
        passed = list(guests.map(lambda library: _boot(linux, library), libraries))
    if failed := [library for library, ok in zip(libraries, passed, strict=True) if not ok]:
        sys.exit(f"FAILED: {', '.join(failed)}")
    print(f"Passed in {time.monotonic() - began:.0f} s, on Linux {linux.release}.")
    return 0


def _fetch_rpi_lgpio() -> None:
    """Kept out of the venv, where it would stand in for RPi.GPIO in every test."""
    if not (_RPI_LGPIO / "RPi").exists():
        install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "rpi-lgpio"]
        places = ["--target", str(_RPI_LGPIO), "--constraint", str(_REPOSITORY / "constraints.txt")]
        subprocess.run([*install, *places], check=True)


def _initramfs(folder: Path, linux: Kernel, library: str) -> Path:
    root = folder / "root"
    (root / "modules").mkdir(parents=True)
    for order, module in enumerate(linux.modules(*_MODULES.split())):
        shutil.copy(module, root / f"modules/{order:02}-{module.name}")
    shutil.copy(str(shutil.which("busybox")), root / "busybox")
    guest = ["env", f"PYTHONPATH={_REPOSITORY}:{_RPI_LGPIO}", sys.executable, "-u", "-m"]
    steps = (
        ["cd", str(_REPOSITORY)],
        ["sh", "scripts/pins/pass_for_a_pi.sh"],
        [*guest, "scripts.pins.checks", library],
    )
    command = shlex.quote("; ".join(map(shlex.join, steps)))
    (root / "init").write_text(_INIT.format(command=command))
    (root / "init").chmod(0o755)
    pack = "find . | cpio --quiet --create --format=newc > ../initramfs"
    subprocess.run(pack, shell=True, cwd=root, check=True)
    return folder / "initramfs"


def _boot(linux: Kernel, library: str) -> bool:
    with tempfile.TemporaryDirectory(prefix="meeseeks-pins-") as folder:
        command: list[str | Path] = [
            *("timeout", "--foreground", str(_PATIENCE_SECONDS), "qemu-system-x86_64"),
            *("-accel", "tcg", "-cpu", "max", "-m", "512", "-nic", "none", "-no-reboot"),
            # While it works the guest's clock counts instructions, so a busy host cannot stretch
            # a spike into a press.
            *("-icount", "shift=0"),
            *("-display", "none", "-monitor", "none", "-serial", "stdio"),
            *("-vga", "none", "-device", "VGA,xres=640,yres=480"),
            *("-kernel", linux.image, "-initrd", _initramfs(Path(folder), linux, library)),
            *("-append", "console=ttyS0 loglevel=1 panic=-1 mitigations=off"),
            "-virtfs",
            "local,path=/,mount_tag=host,security_model=none,readonly=on,multidevs=remap",
        ]
        passed = False
        pipe = subprocess.PIPE
        with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=pipe) as machine:
            for raw in machine.stdout or ():
                line = raw.decode(errors="replace").rstrip()
                passed = passed or line == "passed"
                if "reboot: Power down" not in line:
                    print(f"{library:<8} {line}\n", end="", flush=True)
    return passed


if __name__ == "__main__":
    sys.exit(main())
