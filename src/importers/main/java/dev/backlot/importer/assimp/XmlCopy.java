package dev.backlot.importer.assimp;

import dev.backlot.compiler.Job;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.w3c.dom.Document;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** Edits a copy of an XML source before Assimp reads it. */
final class XmlCopy {
  private XmlCopy() {}

  /** Returns the edited copy. */
  static Path edited(Job job, Consumer<Document> edit) throws IOException, SAXException {
    Path copy = job.scratch().resolve("edited.xml");
    try (InputStream in = Files.newInputStream(job.source());
        OutputStream out = Files.newOutputStream(copy)) {
      DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
      factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
      factory.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
      DocumentBuilder parser = factory.newDocumentBuilder();
      parser.setErrorHandler(new DefaultHandler());
      Document document = parser.parse(in);
      edit.accept(document);
      TransformerFactory.newDefaultInstance()
          .newTransformer()
          .transform(new DOMSource(document), new StreamResult(out));
    } catch (ParserConfigurationException | TransformerException e) {
      throw new IOException(e);
    }
    return copy;
  }
}
