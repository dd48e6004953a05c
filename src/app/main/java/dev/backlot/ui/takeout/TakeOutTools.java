package dev.backlot.ui.takeout;

import dev.backlot.compiler.ResourceCompiler;
import dev.backlot.takeout.image.Bitmaps;
import dev.backlot.ui.browser.BrowserViewModel;
import dev.backlot.ui.common.Desktop;
import dev.backlot.ui.common.Questions;
import dev.backlot.ui.common.Toasts;
import dev.backlot.workspace.stored.Setting;
import dev.backlot.workspace.stored.Settings;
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
  ResourceCompiler compiler() {
    return bitmaps.compiler();
  }

  int workers() {
    return settings.get(Setting.WORKERS);
  }

  BooleanBinding hasSelection() {
    return browser.selection().sizeProperty().greaterThan(0);
  }

  ObservableValue<Boolean> listsNothing() {
    return browser.resultsProperty().map(List::isEmpty);
  }
}
