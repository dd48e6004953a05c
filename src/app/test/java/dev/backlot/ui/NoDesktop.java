package dev.backlot.ui;

import dev.backlot.ui.common.Desktop;
import java.nio.file.Path;
import java.util.Optional;

/** A desktop on which the user cancels every dialog. */
public class NoDesktop implements Desktop {
  @Override
  public Optional<Path> chooseFolder(String title, Optional<Path> near) {
    return Optional.empty();
  }

  @Override
  public Optional<Path> chooseFileToOpen(String title, String extension) {
    return Optional.empty();
  }

  @Override
  public Optional<Path> chooseFileToSave(String suggestedName) {
    return Optional.empty();
  }

  @Override
  public void showInFileManager(Path file) {}

  @Override
  public void open(Path file, Optional<Path> program) {}

  @Override
  public void openNewWindow(Optional<Path> folder) {}
}
