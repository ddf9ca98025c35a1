package com.example.purchasing;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/** Reads a catalogue uploaded through the supplier portal, which caps uploads at 1 MB. */
public final class CatalogReader {
    public record Article(String sku, String title) {}

    public List<Article> read(InputStream upload) throws IOException {
        NodeList nodes;
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newInstance();
            factory.setIgnoringComments(true);
            nodes = factory.newDocumentBuilder().parse(upload).getElementsByTagName("article");
        } catch (SAXException e) {
            throw new IOException("The catalogue is not acceptable XML", e);
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException("No usable XML parser", e);
        }

        int count = nodes.getLength();
        List<Article> articles = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            Element article = (Element) nodes.item(i);
            String sku = article.getAttribute("sku");
            if (sku.isBlank()) {
                throw new IOException("Article " + (i + 1) + " has no sku");
            }
            articles.add(new Article(sku, article.getTextContent().strip()));
        }
        return articles;
    }
}
