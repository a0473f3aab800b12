"""Keeping every step on disk, through power cuts, full disks and damage."""
