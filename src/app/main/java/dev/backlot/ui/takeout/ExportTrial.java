package dev.backlot.ui.takeout;

import dev.backlot.base.Disk;
import dev.backlot.base.Location;
import dev.backlot.base.Threads;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.facts.Description;
import dev.backlot.catalog.facts.Facts;
import dev.backlot.catalog.facts.Field;
import dev.backlot.takeout.fit.Export;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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

  void start(CatalogEntry source, Export export) {
    stop("Trying it on " + source.name() + "…");
    int own = edition;
    rest.setOnFinished(
        event -> running = thread.submit(() -> Threads.guarded(() -> make(source, export, own))));
    rest.playFromStart();
  }

  void stop(String why) {
    edition++;
    rest.stop();
    running.cancel(true);
    words.set(why);
  }

  private void make(CatalogEntry source, Export export, int own) {
    try {
      Export.Trial trial = export.trial(source.path());
      drafts.add(trial.file());
      // The result holds its textures, so the source's count too.
      long bytes = source.file().bytes();
      for (Path texture : source.facts().map(Facts::textures).orElse(List.of())) {
        bytes += Location.attributes(texture).size();
      }
      Description before =
          new Description(bytes, source.description().facts(), source.description().maps());
      String figures =
          Stream.concat(
                  Stream.of(Field.TRIANGLES, Field.MAP, Field.MEMORY, Field.FILE)
                      .filter(field -> field.number(trial.description()) > 0)
                      .map(
                          field ->
                              field.title()
                                  + ":  "
                                  + (field.number(before) > 0 ? field.words(before) + "  →  " : "")
                                  + field.words(trial.description())),
                  trial.warnings().stream().limit(2))
              .collect(Collectors.joining("\n"));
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
