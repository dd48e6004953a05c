package dev.backlot.ui.shell;

import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.marks.SearchText;
import dev.backlot.ui.browser.BrowserViewModel;
import dev.backlot.ui.common.Completion;
import dev.backlot.ui.common.SelectionDrag;
import dev.backlot.ui.common.Widgets;
import dev.backlot.workspace.library.Library;
import java.util.List;
import java.util.concurrent.Executor;
import javafx.application.Platform;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.TransferMode;
import org.controlsfx.control.textfield.CustomTextField;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The search field, which completes words, and finds what is like a file that is dropped on it. */
final class SearchBox extends CustomTextField {
  private final BrowserViewModel browser;

  SearchBox(BrowserViewModel browser, Library library, Executor background, Runnable focusBrowser) {
    this.browser = browser;
    Widgets.named(this, "search", "Search");
    setPromptText("Search:  red barrel  tag:hero  tris<5k");
    Widgets.tip(
        this,
        () ->
            "Search by words, colour, marks and facts, or drop a file here to find those like it. Filter writes the terms, and F1 lists them.");
    setLeft(new FontIcon(Feather.SEARCH));
    setPrefWidth(340);
    textProperty().bindBidirectional(browser.searchProperty());
    // Of a long path that Find similar has written, the file's name is what should show.
    textProperty()
        .subscribe(
            (before, text) ->
                Platform.runLater(
                    () -> {
                      if (!isFocused()) {
                        end();
                      }
                    }));
    addEventFilter(KeyEvent.KEY_PRESSED, event -> leave(event, focusBrowser));
    focusedProperty()
        .subscribe(
            (had, has) -> {
              // Neither costs the launch anything.
              if (has && getProperties().put(Completion.class, true) == null) {
                Completion.install(this, text -> library.view().completions(library.place(), text));
              }
              if (has) {
                background.execute(() -> library.view().warmUp(library.place()));
              }
            });
    setOnDragOver(
        event -> {
          if (event.getDragboard().hasFiles()) {
            event.acceptTransferModes(TransferMode.COPY, TransferMode.LINK);
            event.consume();
          }
        });
    setOnDragDropped(
        event -> {
          (SelectionDrag.is(event)
                  ? browser.selection().lead().map(CatalogEntry::path)
                  : SelectionDrag.filesFromOutside(event).stream().findFirst())
              .ifPresent(
                  file ->
                      browser.searchAround(
                          List.of(),
                          SearchText.both(
                              getText().replaceAll("like:(\"[^\"]*\"|[^\\s\"])*", ""),
                              SearchText.term("like", file.toString()))));
          event.setDropCompleted(true);
          event.consume();
        });
  }

  private void leave(KeyEvent event, Runnable focusBrowser) {
    KeyCode key = event.getCode();
    if (key == KeyCode.ESCAPE) {
      clear();
    } else if (key != KeyCode.ENTER && key != KeyCode.DOWN) {
      return;
    } else {
      browser.whenAnswered(
          () -> {
            if (browser.selection().lead().isEmpty()) {
              browser.selection().step(0);
            }
          });
    }
    focusBrowser.run();
    event.consume();
  }
}
