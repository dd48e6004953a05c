package dev.backlot.importer.assimp;

import dev.backlot.compiler.Job;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/**
 * X3D names an image by a list of quoted URLs, of which the first that is there counts. Assimp
 * refuses such a list, or takes it for one name.
 */
final class X3d {
  private static final Pattern QUOTED = Pattern.compile("\"([^\"]*)\"");

  private X3d() {}

  /** Returns a copy for Assimp to read, in which each image has one bare URL. */
  static Path prepare(Job job) throws IOException {
    try {
      return XmlCopy.edited(
          job,
          document -> {
            NodeList images = document.getElementsByTagName("ImageTexture");
            for (int i = 0; i < images.getLength(); i++) {
              chooseUrl(job, (Element) images.item(i));
            }
          });
    } catch (SAXException e) { // Assimp forgives more, and has the last word on the file.
      return job.source();
    }
  }

  private static void chooseUrl(Job job, Element image) {
    List<String> urls =
        QUOTED.matcher(image.getAttribute("url")).results().map(url -> url.group(1)).toList();
    if (!urls.isEmpty()) {
      image.setAttribute(
          "url",
          urls.stream()
              .filter(url -> job.exists(url, job.source()))
              .findFirst()
              .orElse(urls.get(0)));
    }
  }
}
