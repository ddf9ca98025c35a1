import shutil
from pathlib import Path

from .layout import render_index, render_page
from .pages import PageError, read_pages
from .sitemap import render_sitemap


def build(source, output, origin):
    source, output = Path(source), Path(output)
    pages = read_pages(source / "posts")
    if any(page.slug.lower() == "index" for page in pages):
        raise PageError("A post cannot be called index")
    output.mkdir(parents=True, exist_ok=True)
    for page in pages:
        target = output / f"{page.slug}.html"
        target.write_text(render_page(page), encoding="utf-8")
    (output / "index.html").write_text(render_index(pages), encoding="utf-8")
    (output / "sitemap.xml").write_text(render_sitemap(pages, origin), encoding="utf-8")
    static = source / "static"
    if static.is_dir():
        shutil.copytree(static, output / "static", dirs_exist_ok=True)
    return len(pages)
