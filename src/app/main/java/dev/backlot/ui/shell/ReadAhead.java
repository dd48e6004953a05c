package dev.backlot.ui.shell;

import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.ui.browser.BrowserViewModel;
import dev.backlot.workspace.Workspace;
import java.util.List;
import java.util.Optional;

/** While the user steps through a list, loads the asset that one more such step would select. */
final class ReadAhead {
  /** A guess is not worth the memory and the worker that a larger file would take. */
  private static final long MOST_BYTES = 32 << 20;

  private final Workspace workspace;
  private final BrowserViewModel browser;
  private int lastIndex = -1;
  private int lastStep;

  ReadAhead(Workspace workspace, BrowserViewModel browser) {
    this.workspace = workspace;
    this.browser = browser;
  }

  /** Call once the preview holds the selection, which may be what was read ahead. */
  void selectionChanged() {
    int index =
        browser.selection().sizeProperty().get() == 1 ? browser.selection().leadIndex() : -1;
    int step = index < 0 || lastIndex < 0 ? 0 : index - lastIndex;
    // Up and down go by a row of tiles, which shows only when it repeats.
    boolean stepping = step != 0 && (Math.abs(step) == 1 || step == lastStep);
    lastIndex = index;
    lastStep = step;
    List<CatalogEntry> listed = browser.resultsProperty().get();
    workspace
        .held()
        .readAhead(
            Optional.of(index + step)
                .filter(next -> stepping && next >= 0 && next < listed.size())
                .map(listed::get)
                .filter(entry -> entry.file().bytes() <= MOST_BYTES)
                .map(entry -> workspace.pipeline().idOf(entry.path(), entry.kind())));
  }
}
