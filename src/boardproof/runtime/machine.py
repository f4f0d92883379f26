"""The cores and memory that this process may use, which in a container are not the machine's."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ..kernel import command

MEMBERSHIP = Path("/proc/self/cgroup")
CONTROL_GROUPS = Path("/sys/fs/cgroup")


def cores() -> int:
    quotas = [*_settings("", "cpu.max"), *_settings("cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us")]
    return min([command.cores(), *(math.ceil(quota / period) for quota, period in quotas)])


def total_memory() -> int:
    installed = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    caps = [*_settings("", "memory.max"), *_settings("memory", "memory.limit_in_bytes")]
    return min([installed, *(cap for (cap,) in caps)])


def _settings(controller: str, *files: str) -> Iterator[list[int]]:
    """The numbers in these files, for each control group that holds this process and sets them.

    Version 1 of control groups has a folder for each controller. Version 2 has one, named "".
    """
    for group in _groups(controller):
        with suppress(OSError):
            words = [word for file in files for word in (group / file).read_text().split()]
            if all(word.isdecimal() for word in words):  # no limit is written "max" or -1
                yield [int(word) for word in words]


def _groups(controller: str) -> Iterator[Path]:
    with suppress(OSError):
        for line in MEMBERSHIP.read_text().splitlines():
            _, controllers, name = line.split(":", 2)
            if controller in controllers.split(","):
                own = Path(name.lstrip("/"))
                yield from (CONTROL_GROUPS / controller / group for group in (own, *own.parents))
