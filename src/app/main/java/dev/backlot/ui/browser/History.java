package dev.backlot.ui.browser;

import dev.backlot.workspace.library.Place;
import dev.backlot.workspace.stored.Setting;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** Where the user has been, for Back and Forward. */
public final class History {
  private static final int VISITS_KEPT = 100;

  private final ObservableList<Visit> back = FXCollections.observableArrayList();
  private final ObservableList<Visit> forward = FXCollections.observableArrayList();
  private final Supplier<Visit> here;
  private final Consumer<Visit> show;

  /** A place, with what was searched for and selected there, the lead first. */
  record Visit(Place place, String search, List<Path> selection) {
    static Visit of(Setting.LastVisit stored) {
      Place place =
          Stream.of(Place.Kind.values())
              .filter(kind -> kind.name().equals(stored.kind()))
              .findAny()
              .map(kind -> new Place(kind, stored.name(), stored.below()))
              .orElse(Place.NOWHERE);
      return new Visit(place, stored.search(), stored.selection().stream().map(Path::of).toList());
    }

    Setting.LastVisit stored() {
      return new Setting.LastVisit(
          place.kind().name(),
          place.name(),
          place.below(),
          search,
          selection.stream().map(Path::toString).toList());
    }
  }

  History(Supplier<Visit> here, Consumer<Visit> show) {
    this.here = here;
    this.show = show;
  }

  /** Call just before going somewhere else. */
  void leave() {
    Visit visit = here.get();
    if (visit.place().kind() != Place.Kind.NOWHERE
        && (back.isEmpty() || !back.get(back.size() - 1).equals(visit))) {
      back.add(visit);
      back.remove(0, Math.max(0, back.size() - VISITS_KEPT));
    }
    forward.clear();
  }

  public BooleanBinding canGoBack() {
    return Bindings.isNotEmpty(back);
  }

  public BooleanBinding canGoForward() {
    return Bindings.isNotEmpty(forward);
  }

  public void back() {
    step(back, forward);
  }

  public void forward() {
    step(forward, back);
  }

  private void step(List<Visit> from, List<Visit> to) {
    if (!from.isEmpty()) {
      to.add(here.get());
      show.accept(from.remove(from.size() - 1));
    }
  }
}
