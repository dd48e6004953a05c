package dev.backlot.ui.common;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** The system's own dialogs and file manager. */
public interface Desktop {
  Optional<Path> chooseFolder(String title, Optional<Path> near);

  /** Asks for a file to read, with this extension, or any if that is empty. */
  Optional<Path> chooseFileToOpen(String title, String extension);

  /** Asks for a file to write, of the kind that the suggested name has. */
  Optional<Path> chooseFileToSave(String suggestedName);

  /** Shows a file in the file manager. Not for the FX thread, as it starts a process. */
  void showInFileManager(Path file) throws IOException;

  /** Opens a file in a program, or in the system's for its kind. Not for the FX thread. */
  void open(Path file, Optional<Path> program) throws IOException;

  /** Starts Backlot again, on a folder or as it was left. Not for the FX thread. */
  void openNewWindow(Optional<Path> folder) throws IOException;
}
