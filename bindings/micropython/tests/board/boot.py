"""Runs on the emulated board: mounts the files that pack.py put in its flash, and imports one."""

import io
import sys

import vfs
from machine import mem8

FILES: dict[str, tuple[int, int]] = {}
MAIN = ""
REGULAR_FILE, NO_SUCH_FILE = 0x8000, 2


class File(io.IOBase):
    def __init__(self, address: int, size: int) -> None:
        self.address, self.end = address, address + size

    def readinto(self, buffer: bytearray) -> int:
        # Like a real file system, this leaves no garbage among what the loader allocates.
        count = min(len(buffer), self.end - self.address)
        for index in range(count):
            buffer[index] = mem8[self.address + index]
        self.address += count
        return count

    def ioctl(self, request: int, argument: int) -> int:
        return 0


class Flash:
    def mount(self, is_read_only: bool, should_format: bool) -> None:
        pass

    def stat(self, path: str) -> tuple[int, ...]:
        if path not in FILES:
            raise OSError(NO_SUCH_FILE)
        return (REGULAR_FILE,) + (0,) * 9

    def open(self, path: str, mode: str) -> File:
        return File(*FILES[path])


vfs.mount(Flash(), "/flash")
sys.path.append("/flash")
__import__(MAIN)
