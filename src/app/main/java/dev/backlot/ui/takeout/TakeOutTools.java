package dev.backlot.ui.takeout;

import dev.backlot.base.Disk;
import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.takeout.image.Bitmaps;
import dev.backlot.ui.browser.BrowserViewModel;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Desktop;
import dev.backlot.ui.common.Questions;
import dev.backlot.ui.common.Toasts;
import dev.backlot.workspace.stored.Setting;
import dev.backlot.workspace.stored.Settings;
import java.nio.file.Path;
import java.util.List;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.value.ObservableValue;

/** What each way out needs of the window. */
public record TakeOutTools(
    BrowserViewModel browser,
    Bitmaps bitmaps,
    Settings settings,
    Desktop desktop,
    Questions questions,
    Toasts toasts,
    Jobs jobs) {
  HostCompiler compiler() {
    return bitmaps.compiler();
  }

  /** Tells of a file that has been written, and offers to show it in the file manager. */
  void tellOf(Path file, String title, String text) {
    Jobs.Work<Path> showing =
        step -> {
          desktop.showInFileManager(file);
          return file;
        };
    toasts.inform(
        title,
        text,
        new Action(
            "Show it in the file manager",
            () -> jobs.run("Showing " + Disk.name(file), 1, showing, shown -> {})));
  }

  int workers() {
    return settings.get(Setting.WORKERS);
  }

  public BooleanBinding hasSelection() {
    return browser.selection().sizeProperty().greaterThan(0);
  }

  ObservableValue<Boolean> listsNothing() {
    return browser.resultsProperty().map(List::isEmpty);
  }
}
