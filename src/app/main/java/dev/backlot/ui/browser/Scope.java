package dev.backlot.ui.browser;

import dev.backlot.base.Disk;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.catalog.facts.Units;
import dev.backlot.takeout.files.Item;
import dev.backlot.workspace.library.Place;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javafx.scene.control.RadioButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.VBox;

/** The choice between the selection and all that is listed. */
public final class Scope extends VBox {
  private final List<CatalogEntry> selected;
  private final List<CatalogEntry> listed;
  private final Optional<Path> folder;
  private final RadioButton some;

  /** The selection is the first choice if it has at least so many assets of these kinds. */
  public Scope(BrowserViewModel browser, Set<AssetKind> kinds, int least) {
    selected = browser.selection().stream().filter(entry -> kinds.contains(entry.kind())).toList();
    listed = browser.matches().stream().filter(entry -> kinds.contains(entry.kind())).toList();
    Place place = browser.placeProperty().get();
    folder = place.root().map(root -> root.resolve(place.below()));
    String noun =
        kinds.size() > 1 ? "asset" : kinds.contains(AssetKind.MODEL) ? "model" : "texture";
    some = new RadioButton("The selection (" + Units.count(selected.size(), noun) + ")");
    RadioButton all =
        new RadioButton(
            (browser.matches().size() < browser.resultsProperty().get().size()
                    ? "Everything but the guesses ("
                    : "Everything listed (")
                + Units.count(listed.size(), noun)
                + ")");
    new ToggleGroup().getToggles().addAll(some, all);
    some.setDisable(selected.isEmpty());
    (selected.size() >= least ? some : all).setSelected(true);
    setSpacing(8);
    getChildren().addAll(some, all);
  }

  public List<CatalogEntry> entries() {
    return some.isSelected() ? selected : listed;
  }

  /**
   * Takes the file of a format where a model has one. A whole folder keeps its subfolders; chosen
   * assets land side by side.
   */
  public List<Item> items(String format) {
    Optional<Path> from = folder.filter(any -> !some.isSelected());
    return entries().stream()
        .map(
            entry ->
                entry.formats().stream()
                    .filter(other -> other.format().equals(format))
                    .findFirst()
                    .orElse(entry)
                    .path())
        .distinct()
        .map(
            file ->
                new Item(
                    file, from.filter(file::startsWith).orElse(Disk.parent(file)).relativize(file)))
        .toList();
  }

  /** Returns the formats of the listed models that have several. */
  public List<String> formats() {
    return listed.stream()
        .filter(CatalogEntry::hasOtherFormats)
        .flatMap(entry -> entry.formats().stream())
        .map(CatalogEntry::format)
        .distinct()
        .sorted()
        .toList();
  }
}
