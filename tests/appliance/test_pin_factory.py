import os
import shutil
import subprocess
import sys
import tempfile
import types
from importlib.util import find_spec
from pathlib import Path

import pytest
from gpiozero import Device

from companion.devices import pin_factory
from companion.devices.board import is_raspberry_pi
from companion.devices.pin_factory import header_chip, real_pin_factory
from companion.table.part import PartFault
from tests.appliance.fakes import add_chip, make_pi, put


@pytest.fixture
def lgpio(tmp_path, monkeypatch):
    """The real library, with only its calls to a chip replaced."""
    if not find_spec("lgpio"):
        pytest.skip("needs the lgpio package")
    library = pin_factory.import_in_folder("lgpio", tmp_path / "work")
    monkeypatch.setattr(library, "opened", [], raising=False)
    monkeypatch.setattr(library, "gpiochip_open", lambda chip: library.opened.append(chip) or 1)
    monkeypatch.setattr(library, "gpiochip_close", lambda handle: 0)
    return library


def test_a_pi_is_known_by_its_device_tree(tmp_path):
    assert not is_raspberry_pi(tmp_path)
    put(tmp_path, "proc/device-tree/model", "Pine64 RockPro64\0")
    assert not is_raspberry_pi(tmp_path)
    assert is_raspberry_pi(make_pi(tmp_path))


@pytest.mark.parametrize("number", [0, 4, 15])
@pytest.mark.parametrize("driver", ["rp1-gpio", "bcm2711-gpio", "bcm2835-gpio"])
def test_the_header_is_opened_whatever_its_chip_number(tmp_path, lgpio, number, driver):
    make_pi(tmp_path, chip=number, driver=driver)
    add_chip(tmp_path, 1, "raspberrypi,firmware-gpio")
    add_chip(tmp_path, 11, "brcm,brcmstb-gpio")
    (tmp_path / "sys/bus/gpio/devices/gpiochip2").mkdir()
    factory = real_pin_factory("lgpio", tmp_path / "work", tmp_path)
    factory.close()
    assert lgpio.opened == [number]


@pytest.mark.parametrize("choice", ["auto", "gpiod"])
def test_the_default_opens_the_headers_node_and_makes_no_files(tmp_path, choice):
    make_pi(tmp_path, chip=15)
    with pytest.raises(PartFault, match=r"dev/gpiochip15 cannot be opened .*gpio group"):
        real_pin_factory(choice, tmp_path / "work", tmp_path)
    assert not (tmp_path / "work").exists()


def test_no_header_chip_is_a_fault(tmp_path):
    add_chip(tmp_path, 0, "brcm,brcmstb-gpio")
    with pytest.raises(PartFault, match="pin header"):
        header_chip(tmp_path)


@pytest.mark.parametrize(
    ("choice", "module", "package"),
    [
        ("lgpio", "lgpio", "python3-lgpio"),
        ("rpigpio", "RPi.GPIO", "python3-rpi-lgpio"),
    ],
)
def test_a_missing_library_is_named_and_nothing_stands_in(
    tmp_path, monkeypatch, choice, module, package
):
    monkeypatch.setitem(sys.modules, module, None)
    default_before = Device.pin_factory
    with pytest.raises(PartFault, match=f"sudo apt install {package}"):
        real_pin_factory(choice, tmp_path, make_pi(tmp_path))
    assert Device.pin_factory is default_before


@pytest.mark.parametrize("choice", ["gpiod", "lgpio", "rpigpio"])
def test_real_pins_are_refused_off_a_pi(tmp_path, choice):
    with pytest.raises(PartFault, match="not a Raspberry Pi"):
        real_pin_factory(choice, tmp_path, tmp_path)


def test_a_chip_that_will_not_open_points_to_the_group(tmp_path, lgpio, monkeypatch):
    def refuse(chip):
        raise lgpio.error("can not open gpiochip")

    monkeypatch.setattr(lgpio, "gpiochip_open", refuse)
    with pytest.raises(PartFault, match=r"/dev/gpiochip4 .*gpio group"):
        real_pin_factory("lgpio", tmp_path, make_pi(tmp_path, chip=4))


def test_real_lgpio_imports_as_non_root_from_an_unwritable_directory(lgpio):
    # Not under tmp_path, whose parents only their owner may enter.
    work = Path(tempfile.mkdtemp())
    work.chmod(0o777)
    # Python itself may be in root's home, so all that is needed is loaded or copied first.
    program = (
        "import os, sys, pathlib, socket, threading, struct, atexit, importlib.util\n"
        "from companion.devices.pin_factory import import_in_folder\n"
        "import _lgpio\n"
        "source = importlib.util.find_spec('lgpio').origin\n"
        "work = pathlib.Path(sys.argv[1])\n"
        "(work / 'lgpio.py').write_text(pathlib.Path(source).read_text())\n"
        "sys.path.insert(0, str(work))\n"
        "os.chdir('/proc')\n"
        "if os.getuid() == 0: os.setuid(65534)\n"
        "import_in_folder('lgpio', work / 'data')\n"
        "print(os.getcwd())"
    )
    try:
        done = subprocess.run([sys.executable, "-c", program, work], capture_output=True, text=True)
        assert (done.stdout, done.returncode) == ("/proc\n", 0), done.stderr
        assert (work / "data/.lgd-nfy0").is_fifo()
    finally:
        shutil.rmtree(work)


def test_an_unusable_work_folder_is_a_fault(tmp_path):
    with pytest.raises(PartFault, match="--data"):
        real_pin_factory("lgpio", put(tmp_path, "file") / "data", make_pi(tmp_path))


@pytest.fixture
def rpi_gpio(monkeypatch):
    """An RPi.GPIO module with every constant, and functions that do nothing."""
    library = types.ModuleType("RPi.GPIO")
    constants = "BCM IN OUT I2C SPI HARD_PWM SERIAL UNKNOWN PUD_UP PUD_DOWN PUD_OFF BOTH RISING"
    for number, name in enumerate([*constants.split(), "FALLING"]):
        setattr(library, name, number)
    library.setmode = library.setwarnings = library.cleanup = lambda *_: None
    monkeypatch.setitem(sys.modules, "RPi", types.SimpleNamespace(GPIO=library))
    monkeypatch.setitem(sys.modules, "RPi.GPIO", library)
    monkeypatch.setattr(os, "environ", dict(os.environ))
    yield library
    sys.modules.pop("gpiozero.pins.rpigpio", None)


@pytest.mark.parametrize(
    ("driver", "cause"), [("rp1-gpio", "Pi 5"), ("bcm2711-gpio", "on this kernel")]
)
def test_the_original_rpi_gpio_is_refused_where_it_cannot_work(tmp_path, rpi_gpio, driver, cause):
    put(make_pi(tmp_path, driver=driver), "sys/class/gpio/gpiochip512/base", "512")
    with pytest.raises(PartFault, match=f"{cause}.*python3-rpi-lgpio"):
        real_pin_factory("rpigpio", tmp_path, tmp_path)


def test_the_original_rpi_gpio_is_used_on_an_older_kernel(tmp_path, rpi_gpio):
    put(make_pi(tmp_path), "sys/class/gpio/gpiochip0/base", "0")
    assert type(real_pin_factory("rpigpio", tmp_path, tmp_path)).__name__ == "RPiGPIOFactory"


def test_rpi_lgpio_is_used_on_a_pi_5_and_told_the_chip(tmp_path, rpi_gpio):
    rpi_gpio.lgpio = object()
    make_pi(tmp_path, chip=15, driver="rp1-gpio")
    assert type(real_pin_factory("rpigpio", tmp_path, tmp_path)).__name__ == "RPiGPIOFactory"
    assert os.environ["RPI_LGPIO_CHIP"] == "15"
