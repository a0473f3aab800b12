#!/bin/sh
# Makes a virtual machine pass for a Zero 2 W. The gpio_sim and device_tree modules must be loaded.
set -e
grep -q configfs /proc/mounts || mount -t configfs configfs /sys/kernel/config
chip=/sys/kernel/config/gpio-sim/header
mkdir "$chip" "$chip/bank"
echo 54 >"$chip/bank/num_lines"
echo 1 >"$chip/live"
name=$(cat "$chip/bank/chip_name")
ln -s "/sys/devices/platform/$(cat "$chip/dev_name")/$name" /run/header

mkdir -p /run/device-tree/system
printf 'Raspberry Pi Zero 2 W Rev 1.0\0' >/run/device-tree/model
printf '\000\220\041\040' >/run/device-tree/system/linux,revision

mount -t tmpfs -o mode=755 tmpfs /sys/bus/gpio/devices
mkdir -p "/sys/bus/gpio/devices/$name/of_node"
printf 'raspberrypi,bcm2835-gpio\0' >"/sys/bus/gpio/devices/$name/of_node/compatible"
