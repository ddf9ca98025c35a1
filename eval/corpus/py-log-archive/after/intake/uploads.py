import subprocess
from pathlib import Path


def store_upload(folder: Path, client_filename: str, content: bytes) -> Path:
    name = Path(client_filename).name
    if not name.endswith(".log"):
        raise ValueError("Only .log files are accepted")
    path = folder.resolve() / name
    path.write_bytes(content)
    return path


def archive_upload(folder: Path, client_filename: str, content: bytes) -> int:
    """Stores the upload with a compressed copy beside it, and returns the size of the copy."""
    path = store_upload(folder, client_filename, content)
    subprocess.run(f'gzip --keep --force "{path}"', shell=True, check=True, timeout=120)
    return path.with_name(f"{path.name}.gz").stat().st_size
