package dev.backlot.importer.source;

import dev.backlot.compiler.CompileException;
import java.io.InputStream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Steps through the elements of one XML part, by their local names. */
public final class Xml {
  private final String part;
  private final XMLStreamReader reader;

  public Xml(String part, InputStream in) throws CompileException {
    this.part = part;
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    // A document type could name other files or a URL.
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    try {
      reader = factory.createXMLStreamReader(in);
    } catch (XMLStreamException e) {
      throw invalid();
    }
  }

  /** Moves to the next element's start and returns its name, or nothing at the end. */
  public String next() throws CompileException {
    try {
      while (reader.hasNext()) {
        if (reader.next() == XMLStreamReader.START_ELEMENT) {
          return reader.getLocalName();
        }
      }
      return "";
    } catch (XMLStreamException e) {
      throw invalid();
    }
  }

  /** Returns the namespace of this element. */
  public String namespace() {
    return String.valueOf(reader.getNamespaceURI());
  }

  /** Returns the text of this element, which must have no children. */
  public String content() throws CompileException {
    try {
      return reader.getElementText().strip();
    } catch (XMLStreamException e) {
      throw invalid();
    }
  }

  /** Returns the namespace that a prefix stands for here, or the prefix if it stands for none. */
  public String namespace(String prefix) {
    String uri = reader.getNamespaceURI(prefix);
    return uri == null ? prefix : uri;
  }

  public String text(String attribute, String absent) {
    String value = reader.getAttributeValue(null, attribute);
    return value == null ? absent : value.strip();
  }

  public int integer(String attribute, int absent) throws CompileException {
    String value = text(attribute, "");
    try {
      return value.isEmpty() ? absent : Integer.parseInt(value);
    } catch (NumberFormatException e) {
      throw bad(attribute);
    }
  }

  public double number(String attribute) throws CompileException {
    try {
      return Double.parseDouble(text(attribute, ""));
    } catch (NumberFormatException e) {
      throw bad(attribute);
    }
  }

  public CompileException bad(String attribute) {
    return Faults.damaged(
        "Line "
            + Faults.count(reader.getLocation().getLineNumber())
            + " of "
            + Faults.quote(part)
            + " has no valid "
            + attribute
            + ".");
  }

  private CompileException invalid() {
    return Faults.damaged("The part " + Faults.quote(part) + " is not valid XML.");
  }
}
