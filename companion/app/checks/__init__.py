"""The checks of `meeseeks doctor`. None claims a device, so they can run beside the box."""
