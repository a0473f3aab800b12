import compileall
import os
import sys
import tempfile

import pytest
from hypothesis import HealthCheck, settings

os.environ["LANGUAGE"] = "en"
os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"


def _has_room_for_tests(folder):
    if not os.access(folder, os.W_OK):
        return False
    disk = os.statvfs(folder)
    return disk.f_bavail * disk.f_frsize > 2**31 and not disk.f_flag & os.ST_NOEXEC


# Syncing and deleting on a disk take as long as the tests do. The stress and the VM use real ones.
if sys.platform == "linux" and "TMPDIR" not in os.environ and _has_room_for_tests("/dev/shm"):
    os.environ["TMPDIR"] = tempfile.tempdir = "/dev/shm"

settings.register_profile(
    "seeded",
    max_examples=int(os.environ.get("FUZZ_ROUNDS", "100")),
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# Single tests that need Linux are marked `linux`. These files need it throughout.
LINUX_ONLY = [
    "appliance", "hardware", "cli/test_devices_return.py", "sound/test_output.py",  # its devices
    "pico/test_daemon.py", "pico/test_install.py", "pico/test_link.py",  # pseudo-terminals
    "pico/test_portability.py", "backup/test_power_cuts.py",  # MicroPython, and fork
    "screen/test_scripts.py", "web/test_firefox.py",  # Debian's fonts and Firefox
]  # fmt: skip
collect_ignore = [] if sys.platform == "linux" else LINUX_ONLY
BROWSER_FIXTURES = {"browser", "browsers", "windows"}
# What `--fast` runs: the rules, the screen and the devices, without child processes or long play.
FAST = [
    "appliance/*", "geometry/*", "settings/*", "engine/test_names.py",
    "box_o_fun/*", "me_destroys/*", "pico/test_lights.py", "content/test_scenarios.py",
    "content/test_pack_[fm]*", "screen/test_[dmpt]*", "screen/test_replay.py",
    "table/test_[bp]*", "table/test_timer.py", "table/test_undo*",
]  # fmt: skip
BUT_NOT = [
    "*properties.py", "*random_play.py", "*bots.py", "*presses.py", "me_destroys/test_quick.py",
    "*auto_pl*", "*facilities.py", "*auto_endings.py", "*shipped_cards.py", "*one_button.py",
    "*installer.py",
]  # fmt: skip


def pytest_addoption(parser):
    parser.addoption("--fast", action="store_true", help="only the quick tests")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    """Pages are waited for in real time, which would leave the cores idle."""
    return os.cpu_count() + 2 if config.option.markexpr == "browser" else None


def pytest_sessionstart(session):
    """Hundreds of child processes would each compile the package, if told to keep no bytecode."""
    if not hasattr(session.config, "workerinput"):
        compileall.compile_dir(session.config.rootpath / "companion", quiet=1)


def pytest_ignore_collect(collection_path, config):
    if config.getoption("--fast") and collection_path.match("test_*.py"):
        matches = collection_path.match
        return not any(map(matches, FAST)) or any(map(matches, BUT_NOT)) or None
    return None


def pytest_itemcollected(item):
    if BROWSER_FIXTURES.intersection(getattr(item, "fixturenames", ())):
        item.add_marker("browser")


def pytest_collection_modifyitems(config, items):
    config.hook.pytest_deselected(items=[it for it in items if not _applies(it)])
    items[:] = filter(_applies, items)


def _applies(test):
    if "lgpio" in getattr(test, "fixturenames", ()) and sys.version_info >= (3, 13):
        return False  # it has no wheel, so the tests of the real library run on 3.11 only
    if "recording" in getattr(test, "fixturenames", ()) and sys.platform == "win32":
        return False  # there SDL lets nobody read the file that it plays into
    return sys.platform == "linux" or not test.get_closest_marker("linux")


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """Keep the developer's own saves and settings out of every test."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "data"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "config"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _fail_skips_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_skips_in_ci((yield))


def _fail_skips_in_ci(report):
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"CI allows no skipped test: {report.longrepr}"
    return report
