package dev.backlot.ui.shell;

import dev.backlot.asset.AssetId;
import dev.backlot.marks.SearchText;
import dev.backlot.ui.browser.BrowserViewModel;
import dev.backlot.ui.common.Shell;
import dev.backlot.ui.marks.MarkActions;
import dev.backlot.ui.marks.RootActions;
import dev.backlot.ui.review.PreviewSubject;
import dev.backlot.ui.takeout.ExportDialog;
import dev.backlot.workspace.library.Place;
import java.nio.file.Path;
import java.util.List;

/** Passes what the panes ask of the window to the actions that do it. */
record WindowShell(
    BrowserViewModel browser,
    FileActions files,
    RootActions roots,
    MarkActions marks,
    ExportDialog exports,
    PreviewSubject subject)
    implements Shell {
  @Override
  public void reveal(Path file) {
    files.open(file);
  }

  @Override
  public void addToLibrary(List<Path> paths) {
    roots.add(paths);
  }

  @Override
  public void markSelection(Place place) {
    marks.set(place, true);
  }

  @Override
  public void locate() {
    files.locate();
  }

  @Override
  public void locate(Path model, String reference) {
    files.locate(model, reference);
  }

  @Override
  public void preview(AssetId<?> map) {
    subject.openedMap.set(map);
  }

  @Override
  public void addSearchFolder(Path folder) {
    files.addSearchFolder(folder);
  }

  @Override
  public void findSimilar(Path file) {
    browser.searchAround(List.of(), SearchText.term("like", file.toString()));
  }

  @Override
  public void showTwins(List<Path> files) {
    browser.searchAround(files, "is:lookalike");
  }

  @Override
  public void fitToBudget(Path file) {
    browser.reveal(file);
    browser.whenRevealed(exports.fitToBudget()::run);
  }
}
