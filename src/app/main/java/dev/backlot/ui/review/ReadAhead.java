package dev.backlot.ui.review;

import dev.backlot.asset.Priority;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.ui.browser.BrowserViewModel;
import dev.backlot.workspace.loading.AssetPipeline;
import dev.backlot.workspace.loading.HeldAssets;
import dev.backlot.workspace.loading.Holds;
import java.util.List;
import java.util.Set;

/** While the user steps through a list, loads the asset that one more such step would select. */
public final class ReadAhead {
  /** A guess is not worth the memory and the worker that a larger file would take. */
  private static final long MOST_BYTES = 32 << 20;

  private final AssetPipeline pipeline;
  private final Holds ahead;
  private final BrowserViewModel browser;
  private int lastIndex = -1;
  private int lastStep;

  private ReadAhead(AssetPipeline pipeline, Holds ahead, BrowserViewModel browser) {
    this.pipeline = pipeline;
    this.ahead = ahead;
    this.browser = browser;
  }

  /** Call after the preview's subject is made, which must be first to hold what was read ahead. */
  public static void start(AssetPipeline pipeline, HeldAssets held, BrowserViewModel browser) {
    ReadAhead reader =
        new ReadAhead(pipeline, held.newHolder("read ahead", Priority.NORMAL, () -> {}), browser);
    browser.selection().onChange(change -> reader.selectionChanged());
  }

  private void selectionChanged() {
    int index =
        browser.selection().sizeProperty().get() == 1 ? browser.selection().leadIndex() : -1;
    int step = index < 0 || lastIndex < 0 ? 0 : index - lastIndex;
    // Up and down go by a row of tiles, which shows only when it repeats.
    boolean stepping = step != 0 && (Math.abs(step) == 1 || step == lastStep);
    lastIndex = index;
    lastStep = step;
    List<CatalogEntry> listed = browser.resultsProperty().get();
    ahead.keepOnly(Set.of());
    int next = index + step;
    if (stepping
        && next >= 0
        && next < listed.size()
        && listed.get(next).file().bytes() <= MOST_BYTES) {
      ahead.hold(pipeline.idOf(listed.get(next).path()));
    }
  }
}
