from pathlib import Path


def store_upload(folder: Path, client_filename: str, content: bytes) -> Path:
    name = Path(client_filename).name
    if not name.endswith(".log"):
        raise ValueError("Only .log files are accepted")
    path = folder.resolve() / name
    path.write_bytes(content)
    return path
