package dev.backlot.compiler.resolve;

import dev.backlot.compiler.Reference;
import java.nio.file.Path;

/** What the user is told of a reference that leads to no file. */
public final class MissingFiles {
  private MissingFiles() {}

  public static String warning(Reference reference) {
    Path outside = reference.outside();
    return outside != null
        ? Reach.refusal(outside)
        : "\"" + reference.written() + "\" was not found." + cause(reference);
  }

  /** Returns a sentence that begins with a space, if the name itself shows the cause. */
  public static String cause(Reference reference) {
    return reference.written().matches("(guid:|uid://).*")
        ? " No file of the project has this id."
        : reference.written().contains("\uFFFD")
            ? " The file that names it is not in UTF-8; save it in that encoding."
            : "";
  }
}
