package dev.backlot.workspace;

import dev.backlot.catalog.Catalog;
import dev.backlot.catalog.facts.FactCache;
import dev.backlot.workspace.loading.HotReload;
import dev.backlot.workspace.loading.Inbox;
import dev.backlot.workspace.loading.Signal;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The folder that is being browsed. */
public final class OpenFolder implements AutoCloseable {
  private final Services services;
  private final FactCache facts;
  private final HotReload hotReload;
  private final Executor disk;
  private final Signal changed;
  private volatile @Nullable Catalog catalog;

  OpenFolder(Services services, FactCache facts, HotReload hotReload, Executor disk, Inbox inbox) {
    this.services = services;
    this.facts = facts;
    this.hotReload = hotReload;
    this.disk = disk;
    changed = new Signal(inbox);
  }

  /** Safe for any thread. */
  public Optional<Catalog> catalog() {
    return Optional.ofNullable(catalog);
  }

  /** Raised when another folder is opened, or its files or their facts change. */
  public Signal changed() {
    return changed;
  }

  /** Browses a folder. What is loaded stays loaded. */
  public void open(Path folder) {
    Path root = folder.toAbsolutePath().normalize();
    catalog().ifPresent(old -> disk.execute(old::close));
    Catalog opened = new Catalog(root, services.compiler, facts, new CatalogListener());
    opened.watchAlso(hotReload.foldersAfresh());
    catalog = opened;
    services.settings.rememberFolder(root);
    changed.raise();
  }

  /** Scans it again, for a disk that does not report its changes. */
  public void rescan() {
    catalog().ifPresent(open -> open.refresh(Set.of(open.root())));
  }

  @Override
  public void close() {
    catalog().ifPresent(Catalog::close);
  }

  private final class CatalogListener implements Catalog.Listener {
    @Override
    public void updated() {
      changed.raise();
    }

    @Override
    public void changedOnDisk(Set<Path> paths) {
      hotReload.changed(paths);
    }

    @Override
    public void notice(String message) {
      services.notices.add(message);
    }
  }
}
