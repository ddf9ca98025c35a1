import html

from .markup import render_body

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
