package dev.backlot.ui.shell;

import dev.backlot.base.Disk;
import dev.backlot.base.Location;
import dev.backlot.base.OperatingSystem;
import dev.backlot.ui.common.Desktop;
import dev.backlot.ui.common.Questions;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import javafx.stage.Window;

/** The desktop that the window really is on. */
record SystemDesktop(Window owner) implements Desktop {
  @Override
  public Optional<Path> chooseFolder(String title, Optional<Path> near) {
    DirectoryChooser chooser = new DirectoryChooser();
    chooser.setTitle(title);
    near.map(Path::toFile).filter(File::isDirectory).ifPresent(chooser::setInitialDirectory);
    return Optional.ofNullable(chooser.showDialog(Questions.chooserOwner(owner))).map(File::toPath);
  }

  @Override
  public Optional<Path> chooseFileToSave(String suggestedName) {
    String extension = suggestedName.substring(suggestedName.lastIndexOf('.') + 1);
    FileChooser chooser = new FileChooser();
    chooser.setInitialFileName(suggestedName);
    chooser
        .getExtensionFilters()
        .add(new FileChooser.ExtensionFilter(extension.toUpperCase(Locale.ROOT), "*." + extension));
    return Optional.ofNullable(chooser.showSaveDialog(Questions.chooserOwner(owner)))
        .map(file -> withExtension(file, extension));
  }

  @Override
  public Optional<Path> chooseFileToOpen(String title, String extension) {
    String upper = extension.toUpperCase(Locale.ROOT);
    FileChooser chooser = new FileChooser();
    chooser.setTitle(title);
    if (!extension.isEmpty()) {
      chooser
          .getExtensionFilters()
          .add(new FileChooser.ExtensionFilter(upper, "*." + extension, "*." + upper));
    }
    return Optional.ofNullable(chooser.showOpenDialog(Questions.chooserOwner(owner)))
        .map(File::toPath);
  }

  /** GTK adds none. If the longer name is taken, nobody was asked about replacing it. */
  private static Path withExtension(File chosen, String extension) {
    File longer = new File(chosen + "." + extension);
    return (chosen.getName().contains(".") || longer.exists() ? chosen : longer).toPath();
  }

  @Override
  public void showInFileManager(Path file) throws IOException {
    Path absolute = Location.archiveOf(file).orElse(file).toAbsolutePath();
    start(
        switch (OperatingSystem.CURRENT) {
          case WINDOWS -> List.of("explorer.exe", "/select,", absolute.toString());
          case MAC -> List.of("open", "-R", absolute.toString());
          case UNIX -> List.of("xdg-open", Disk.parent(absolute).toString());
        });
  }

  @Override
  public void open(Path file, Optional<Path> program) throws IOException {
    String name = file.toAbsolutePath().toString();
    String kind = program.map(Disk::extension).orElse("");
    if (OperatingSystem.CURRENT == OperatingSystem.WINDOWS && kind.matches("bat|cmd")) {
      throw new IOException("Windows would hand the file's name to a shell. Choose an .exe.");
    }
    start(
        program
            .map(
                own ->
                    kind.equals("app")
                        ? List.of("open", "-a", own.toString(), name)
                        : List.of(own.toString(), name))
            .orElseGet(
                () ->
                    List.of(
                        switch (OperatingSystem.CURRENT) {
                          case WINDOWS -> "explorer.exe";
                          case MAC -> "open";
                          case UNIX -> "xdg-open";
                        },
                        name)));
  }

  @Override
  public void openNewWindow(Optional<Path> folder) throws IOException {
    Path bin = Path.of(System.getProperty("backlot.lib", "lib")).resolveSibling("bin");
    String packaged = System.getProperty("jpackage.app-path");
    if (packaged == null && OperatingSystem.CURRENT == OperatingSystem.WINDOWS) {
      // A batch file's arguments go through a shell, so it is not given the folder.
      start(List.of(bin.resolve("backlot.bat").toString(), "--new-window"));
    } else {
      start(
          Stream.concat(
                  Stream.of(
                      Objects.requireNonNullElse(packaged, bin.resolve("backlot").toString()),
                      "--new-window"),
                  folder.stream().map(Path::toString))
              .toList());
    }
  }

  /** No shell is involved, and an absolute path cannot be taken for an option. */
  private static void start(List<String> command) throws IOException {
    new ProcessBuilder(command)
        .redirectErrorStream(true)
        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
        .start()
        .getOutputStream()
        .close();
  }
}
