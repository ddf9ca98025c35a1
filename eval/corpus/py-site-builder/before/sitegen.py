import html
import os
import re
import shutil
from dataclasses import dataclass
from datetime import date
from urllib.parse import quote
from xml.etree import ElementTree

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
    with open(path, encoding="utf-8-sig") as file:
        text = file.read()
    try:
        fields, body = split_header(text)
        published = date.fromisoformat(fields["date"])
    except ValueError as error:
        raise PageError(f"{path}: {error}") from error
    return Page(
        slug=os.path.splitext(os.path.basename(path))[0],
        title=fields["title"],
        published=published,
        draft=fields.get("draft") == "yes",
        body=body,
    )


def read_pages(folder):
    names = sorted(name for name in os.listdir(folder) if name.endswith(".txt"))
    pages = [read_page(os.path.join(folder, name)) for name in names]
    published = [page for page in pages if not page.draft]
    return sorted(published, key=lambda page: page.published, reverse=True)


CODE = re.compile(r"`([^`]+)`")
HEADING = re.compile(r"(#{1,3}) (.+)")


def render_inline(text):
    return CODE.sub(r"<code>\1</code>", html.escape(text))


def render_block(block):
    lines = block.splitlines()
    if heading := HEADING.fullmatch(block):
        level = len(heading[1]) + 1
        return f"<h{level}>{render_inline(heading[2])}</h{level}>"
    if all(line.startswith("- ") for line in lines):
        items = "".join(f"<li>{render_inline(line[2:])}</li>" for line in lines)
        return f"<ul>{items}</ul>"
    if all(line.startswith("> ") for line in lines):
        quoted = " ".join(line[2:] for line in lines)
        return f"<blockquote>{render_inline(quoted)}</blockquote>"
    return f"<p>{render_inline(' '.join(lines))}</p>"


def render_body(text):
    blocks = (block.strip() for block in text.split("\n\n"))
    return "\n".join(render_block(block) for block in blocks if block)


LAYOUT = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>{title}</title>
<link rel="stylesheet" href="/static/site.css">
<h1>{title}</h1>
{content}
</html>
"""


def wrap(title, content):
    return LAYOUT.format(title=html.escape(title), content=content)


def render_page(page):
    dateline = f"<time>{page.published.isoformat()}</time>"
    return wrap(page.title, f"{dateline}\n{render_body(page.body)}")


def render_index(pages):
    parts = []
    year = None
    for page in pages:
        if page.published.year != year:
            year = page.published.year
            parts.append(f"<h2>{year}</h2>")
        parts.append(f'<p><a href="{page.url}">{html.escape(page.title)}</a></p>')
    return wrap("All posts", "\n".join(parts))


SITEMAP_NAMESPACE = "http://www.sitemaps.org/schemas/sitemap/0.9"


def render_sitemap(pages, origin):
    root = ElementTree.Element("urlset", xmlns=SITEMAP_NAMESPACE)
    for page in pages:
        entry = ElementTree.SubElement(root, "url")
        ElementTree.SubElement(entry, "loc").text = origin.rstrip("/") + page.url
        ElementTree.SubElement(entry, "lastmod").text = page.published.isoformat()
    return ElementTree.tostring(root, encoding="unicode")


def write(path, text):
    with open(path, "w", encoding="utf-8") as file:
        file.write(text)


def build(source, output, origin):
    pages = read_pages(os.path.join(source, "posts"))
    if any(page.slug.lower() == "index" for page in pages):
        raise PageError("A post cannot be called index")
    os.makedirs(output, exist_ok=True)
    for page in pages:
        write(os.path.join(output, page.slug + ".html"), render_page(page))
    write(os.path.join(output, "index.html"), render_index(pages))
    write(os.path.join(output, "sitemap.xml"), render_sitemap(pages, origin))
    static = os.path.join(source, "static")
    if os.path.isdir(static):
        shutil.copytree(static, os.path.join(output, "static"), dirs_exist_ok=True)
    return len(pages)
