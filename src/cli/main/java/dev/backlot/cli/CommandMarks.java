package dev.backlot.cli;

import dev.backlot.base.FileDigests;
import dev.backlot.base.Location;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.compiler.UserFolders;
import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.marks.MarkFollower;
import dev.backlot.marks.MarkStore;
import dev.backlot.marks.Marks;
import java.io.IOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The user's marks as one run of a command sees them. */
final class CommandMarks {
  final MarkStore store;
  private final HostCompiler compiler;
  private final MarkFollower follower;
  private final Terminal terminal;
  private int status = Cli.ALL_WELL;

  CommandMarks(HostCompiler compiler, Terminal terminal) {
    this.compiler = compiler;
    this.terminal = terminal;
    store = new MarkStore(UserFolders.config(), terminal::message);
    follower =
        new MarkFollower(store, new FileDigests(compiler.cache()::read, compiler.cache()::write));
  }

  /** Returns the sources that are assets, each with its name as given, and reports the others. */
  Map<CatalogEntry, String> list(List<Source> sources) {
    Map<CatalogEntry, String> assets = new LinkedHashMap<>();
    for (Source source : sources) {
      String problem =
          source
              .whyNot(file -> AssetKind.of(file, compiler).isPresent(), "a model or a texture")
              .orElse(null);
      if (problem == null) {
        assets.put(source.entry(compiler), source.shown());
      } else {
        terminal.message(source.shown() + ": " + problem);
        status = Cli.SOME_FAILED;
      }
    }
    return assets;
  }

  int status() {
    return status;
  }

  /**
   * Brings the marks up to date with these files, as an open window would have, and returns them.
   */
  Marks follow(Collection<CatalogEntry> entries) throws IOException {
    List<MarkFollower.Listed> listed =
        entries.stream().map(entry -> entry.file().listed()).toList();
    follower.findMoved(
        listed,
        store.refresh().roots().stream().filter(root -> Location.list(root).isEmpty()).toList());
    follower.remember(listed);
    store.backUp();
    return store.marks();
  }
}
