from dataclasses import dataclass
from datetime import date
from urllib.parse import quote

REQUIRED_FIELDS = ("title", "date")


class PageError(ValueError):
    pass


@dataclass(frozen=True)
class Page:
    slug: str
    title: str
    published: date
    draft: bool
    body: str

    @property
    def url(self):
        return f"/{quote(self.slug)}.html"


def split_header(text):
    header, _, body = text.partition("\n\n")
    fields = {}
    for line in header.splitlines():
        name, colon, value = line.partition(":")
        if not colon:
            raise ValueError(f"expected 'name: value', found {line!r}")
        fields[name.strip().lower()] = value.strip()
    missing = [name for name in REQUIRED_FIELDS if name not in fields]
    if missing:
        raise ValueError(f"missing {', '.join(missing)}")
    return fields, body


def read_page(path):
    text = path.read_text(encoding="utf-8-sig")
    try:
        fields, body = split_header(text)
        published = date.fromisoformat(fields["date"])
    except ValueError as error:
        raise PageError(f"{path}: {error}") from error
    return Page(
        slug=path.stem,
        title=fields["title"],
        published=published,
        draft=fields.get("draft") == "yes",
        body=body,
    )


def read_pages(folder):
    paths = sorted(path for path in folder.iterdir() if path.suffix == ".txt")
    pages = [read_page(path) for path in paths]
    published = [page for page in pages if not page.draft]
    return sorted(published, key=lambda page: page.published, reverse=True)
