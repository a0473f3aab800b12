"""What can spoil a boot of Raspberry Pi OS Trixie: emptied Wi-Fi settings, and cloud-init."""

from companion.app.checks.finding import CheckedBox, Finding, Findings


def netplan(box: CheckedBox) -> Findings:
    files = sorted((box.root / "etc/netplan").glob("90-NM-*.yaml"))
    emptied = [file for file in files if file.stat().st_size == 0]
    for file in emptied:
        yield Finding(
            "warn",
            f"{file} is empty, as a power cut can leave it, so its network is forgotten. Run: "
            f'sudo rm {file}, and for Wi-Fi: sudo nmcli --ask device wifi connect "NAME"',
        )
    if not files:
        yield Finding("skip", "netplan keeps no network here.")
    elif not emptied:
        yield Finding("ok", "No netplan file is empty.")


def cloud_init(box: CheckedBox) -> Findings:
    if not (box.is_pi and (box.root / "usr/bin/cloud-init").exists()):
        yield Finding("skip", "This is not a Pi with cloud-init.")
    elif (box.root / "etc/cloud/cloud-init.disabled").exists():
        yield Finding("ok", "cloud-init is off.")
    elif (box.root / "var/lib/cloud/instance/boot-finished").exists():
        yield Finding(
            "warn",
            "cloud-init has set this Pi up, but still holds up every boot. To switch it off, run: "
            "sudo touch /etc/cloud/cloud-init.disabled",
        )
    else:
        yield Finding("skip", "cloud-init has yet to finish setting this Pi up.")
