"""Usage: pack.py ADDRESS MAIN FILE...

Write an image for the emulated board's flash at ADDRESS: boot.py, and then the files.
"""

import sys
from pathlib import Path

BOOT_ROOM = 4096

address, main, *paths = sys.argv[1:]
files, contents = {}, b""
for path in map(Path, paths):
    files[f"/{path.name}"] = (int(address, 0) + BOOT_ROOM + len(contents), path.stat().st_size)
    contents += path.read_bytes()

boot = Path(__file__).with_name("boot.py").read_text()
boot = boot.replace("= {}", f"= {files}").replace('MAIN = ""', f"MAIN = {main!r}")
assert len(boot) < BOOT_ROOM
sys.stdout.buffer.write(boot.encode().ljust(BOOT_ROOM, b"\0") + contents)
