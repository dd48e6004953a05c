package dev.backlot.base;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backlot.Pack;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class FolderScanTest {
  @TempDir Path root;
  private final List<String> found = new ArrayList<>();
  private final List<String> unreadable = new ArrayList<>();

  @Test
  void archiversAndVersionControlsFilesAreNotAssets() {
    List.of("a.obj", "._a.obj", "__MACOSX/b.obj", ".git/c.obj", ".work/d.obj", "notes.txt")
        .forEach(name -> new Pack(root).text(name, ""));
    scan(folder -> {});
    assertThat(found).containsExactlyInAnyOrder("a.obj", ".work/d.obj");
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Links need a privilege.")
  void aLoopOfLinksEndsAndAFileKeepsItsRealName(@TempDir Path outside) throws IOException {
    new Pack(root).text("z/deep/a.obj", "");
    new Pack(outside).text("b.obj", "");
    Files.createSymbolicLink(root.resolve("z/up"), root);
    Files.createSymbolicLink(root.resolve("alias"), root.resolve("z/deep"));
    Files.createSymbolicLink(root.resolve("shared"), outside);
    Files.createSymbolicLink(root.resolve("self.obj"), root.resolve("self.obj"));
    scan(folder -> {});
    assertThat(found).containsExactlyInAnyOrder("z/deep/a.obj", "shared/b.obj");
    assertThat(unreadable).containsExactly("self.obj");
  }

  @Test
  void aFolderThatVanishesOrCannotBeListedCostsOnlyItself() throws IOException {
    Files.createDirectories(root.resolve("gone"));
    Files.createDirectories(root.resolve("replaced"));
    new Pack(root).text("kept/a.obj", "");
    scan(
        folder -> {
          try {
            if (folder.endsWith("gone") || folder.endsWith("replaced")) {
              Files.delete(folder);
            }
            if (folder.endsWith("replaced")) {
              Files.createFile(folder);
            }
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
    assertThat(found).containsExactly("kept/a.obj");
    assertThat(unreadable).containsExactly("replaced");
  }

  private void scan(Consumer<Path> beforeListing) {
    FolderScan.scan(
        root,
        file -> file.toString().endsWith(".obj"),
        new FolderScan.Visitor() {
          @Override
          public void file(Path file, BasicFileAttributes attributes) {
            found.add(root.relativize(file).toString().replace('\\', '/'));
          }

          @Override
          public void unreadable(Path path, String reason) {
            unreadable.add(root.relativize(path).toString());
          }

          @Override
          public void folder(Path folder) {
            beforeListing.accept(folder);
          }
        });
  }
}
