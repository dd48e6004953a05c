package dev.backlot.importer;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;

/**
 * Writes the files by which a Linux desktop knows what Backlot opens. The Debian package's script
 * runs it.
 */
public final class DesktopFiles {
  private DesktopFiles() {}

  /** Takes the {@code share} folder, whose entries it completes. */
  public static void main(String[] args) throws IOException {
    Path share = Path.of(args[0]);
    StringBuilder list = new StringBuilder("MimeType=");
    StringBuilder types =
        new StringBuilder(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<mime-info xmlns=\"http://www.freedesktop.org/standards/shared-mime-info\">\n");
    for (ModelFormat format : ModelFormat.values()) {
      format
          .types()
          .forEach(
              (extension, type) -> {
                if (!type.isEmpty()) {
                  list.append(type).append(';');
                  // More than the usual weight of 50, since .obj is also a compiler's output.
                  types.append(
                      "  <mime-type type=\"%s\"><comment>%s model</comment><glob pattern=\"*.%s\" weight=\"%d\"/></mime-type>\n"
                          .formatted(
                              type, format.title, extension, format == ModelFormat.OBJ ? 60 : 50));
                }
              });
    }
    Files.writeString(
        Files.createDirectories(share.resolve("mime/packages")).resolve("backlot.xml"),
        types + "</mime-info>\n");
    for (String entry :
        List.of("applications/backlot.desktop", "thumbnailers/backlot.thumbnailer")) {
      Files.writeString(share.resolve(entry), list + "\n", StandardOpenOption.APPEND);
    }
  }
}
