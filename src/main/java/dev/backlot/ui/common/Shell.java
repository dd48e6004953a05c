package dev.backlot.ui.common;

import java.nio.file.Path;

/** What a pane may ask of the window around it. */
public interface Shell {
  /** Selects a file in the browser, opening its folder if it is outside the open one. */
  void reveal(Path file);

  /** Asks for a folder in which to look for missing references. */
  void locate();
}
