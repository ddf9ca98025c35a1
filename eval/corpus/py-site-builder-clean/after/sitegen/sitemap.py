from xml.etree import ElementTree

SITEMAP_NAMESPACE = "http://www.sitemaps.org/schemas/sitemap/0.9"


def render_sitemap(pages, origin):
    root = ElementTree.Element("urlset", xmlns=SITEMAP_NAMESPACE)
    for page in pages:
        entry = ElementTree.SubElement(root, "url")
        ElementTree.SubElement(entry, "loc").text = origin.rstrip("/") + page.url
        ElementTree.SubElement(entry, "lastmod").text = page.published.isoformat()
    return ElementTree.tostring(root, encoding="unicode")
