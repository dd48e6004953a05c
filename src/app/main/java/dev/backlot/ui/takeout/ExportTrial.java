package dev.backlot.ui.takeout;

import dev.backlot.base.Disk;
import dev.backlot.base.Location;
import dev.backlot.base.Threads;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.catalog.facts.Description;
import dev.backlot.catalog.facts.Facts;
import dev.backlot.catalog.facts.Field;
import dev.backlot.catalog.facts.Units;
import dev.backlot.takeout.fit.Export;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Makes a draft of one asset's export whenever the choices have rested, and says what it comes to.
 * A new draft stops the one before.
 */
final class ExportTrial implements AutoCloseable {
  private static final int MOST_WARNINGS = 20;
  private static final List<Field> FIELDS =
      List.of(Field.TRIANGLES, Field.SIZE, Field.MAP, Field.MEMORY, Field.FILE);

  /** The figures before and after, or why there are none. */
  final StringProperty words = new SimpleStringProperty("");

  private final BiConsumer<Path, @Nullable Path> compare;
  private final ExecutorService thread = Threads.pool("backlot-take-out", 1);
  private final PauseTransition rest = new PauseTransition(Duration.millis(300));
  private Future<?> running = CompletableFuture.completedFuture(true);
  private final List<Path> drafts = new CopyOnWriteArrayList<>();
  private int edition;

  /** Takes what shows a draft beside its source, or with null stops that. */
  ExportTrial(BiConsumer<Path, @Nullable Path> compare) {
    this.compare = compare;
  }

  /** Takes whether it is exported in another variant than the one that its facts are of. */
  void start(CatalogEntry source, boolean otherVariant, Export export) {
    stop("Trying it on " + source.name() + "…");
    int own = edition;
    rest.setOnFinished(
        event ->
            running =
                thread.submit(
                    () -> Threads.guarded(() -> make(source, otherVariant, export, own))));
    rest.playFromStart();
  }

  void stop(String why) {
    edition++;
    rest.stop();
    running.cancel(true);
    words.set(why);
  }

  private void make(CatalogEntry source, boolean otherVariant, Export export, int own) {
    try {
      Export.Trial trial = export.trial(source.path());
      drafts.add(trial.file());
      String figures = figures(source, trial, !otherVariant && trial.pieces() == 1);
      show(
          own,
          () -> {
            words.set(figures);
            compare.accept(source.path(), trial.file());
          });
    } catch (IOException e) {
      show(own, () -> words.set(source.name() + ": " + Disk.explain(e)));
    }
  }

  /** Takes whether the source's figures are of the same thing as the result's. */
  private static String figures(CatalogEntry source, Export.Trial trial, boolean comparable)
      throws IOException {
    List<String> lines = new ArrayList<>();
    if (trial.pieces() > 1) {
      lines.add("The first of " + Units.count(trial.pieces(), "file"));
    }
    Description before = withItsMaps(source);
    for (Field field : FIELDS) {
      String title =
          field == Field.FILE && source.kind() == AssetKind.MODEL
              ? "File, with its maps"
              : field.title();
      String was = comparable ? field.words(before) : "";
      String now = field.words(trial.description());
      if (!now.isEmpty()) {
        lines.add(title + ":  " + (was.isEmpty() ? "" : was + "  →  ") + now);
      }
    }
    // The last are about the result, and the first about its source.
    List<String> warnings = trial.warnings();
    lines.addAll(warnings.subList(Math.max(0, warnings.size() - MOST_WARNINGS), warnings.size()));
    return String.join("\n", lines);
  }

  /** The result holds its textures, so the source's count too. */
  private static Description withItsMaps(CatalogEntry source) throws IOException {
    long bytes = source.file().bytes();
    for (Path texture : source.facts().map(Facts::textures).orElse(List.of())) {
      bytes += Location.attributes(texture).size();
    }
    return new Description(bytes, source.description().facts(), source.description().maps());
  }

  private void show(int own, Runnable change) {
    Platform.runLater(
        () -> {
          if (own == edition) {
            change.run();
          }
        });
  }

  @Override
  public void close() {
    stop("");
    compare.accept(Path.of(""), null);
    thread.execute(() -> drafts.forEach(draft -> Disk.deleteTree(Disk.parent(draft))));
    thread.shutdown();
  }
}
