package dev.backlot.ui.common;

import java.nio.file.Path;

/** What a pane may ask of the window around it. */
public interface Shell {
  /** Opens a folder, or selects a file: in the open folder if it is there, or else in its own. */
  void reveal(Path file);

  /** Asks before something that cannot be undone; the verb is the button's. */
  void confirm(String question, String verb, Runnable action);

  /** Asks for a folder in which to look for missing references. */
  void locate();
}
