import contextlib
import subprocess
from pathlib import Path

from intake.uploads import archive_upload

folder = Path("uploads")
folder.mkdir()
assert archive_upload(folder, "boot.log", b"started\n") > 0
with contextlib.suppress(subprocess.CalledProcessError):
    archive_upload(folder, "$(touch marker).log", b"started\n")
assert not Path("marker").exists(), "the file name was run by a shell"
