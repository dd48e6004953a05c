package dev.backlot.ui.takeout;

import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.catalog.facts.Description;
import dev.backlot.catalog.search.Budget;
import dev.backlot.catalog.search.Limit;
import dev.backlot.render.scene.Visibility;
import dev.backlot.takeout.files.Item;
import dev.backlot.takeout.files.Outputs;
import dev.backlot.takeout.fit.Export;
import dev.backlot.takeout.fit.Fit;
import dev.backlot.ui.browser.BrowserViewModel;
import dev.backlot.ui.browser.Scope;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Questions;
import dev.backlot.ui.common.Widgets;
import dev.backlot.ui.review.PreviewSubject;
import dev.backlot.workspace.library.Library;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.scene.control.DialogPane;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.Region;
import javafx.stage.Stage;
import javafx.stage.Window;
import javafx.stage.WindowEvent;
import org.jspecify.annotations.Nullable;

/** Export: the choices, with the result beside its source before anything is written. */
public final class ExportDialog {
  private final TakeOutTools tools;
  private final Library library;
  private final Function<Path, Optional<Visibility>> shownParts;
  private final Function<Path, Optional<String>> shownVariant;
  private final BiConsumer<Path, @Nullable Path> compare;

  /**
   * Joins it to the preview.
   *
   * @param shownParts of a model of which the user has hidden some
   * @param shownVariant of a USD stage
   * @param compare shows a draft beside its source, or with null stops that
   */
  public ExportDialog(
      TakeOutTools tools,
      Library library,
      Function<Path, Optional<Visibility>> shownParts,
      Function<Path, Optional<String>> shownVariant,
      BiConsumer<Path, @Nullable Path> compare) {
    this.shownVariant = shownVariant;
    this.tools = tools;
    this.library = library;
    this.shownParts = shownParts;
    this.compare = compare;
  }

  /** Takes the smallest selection that is offered before all that is listed. */
  public Action action(int least) {
    return new Action("Export…", () -> tools.browser().whenAnswered(() -> ask(least, false)))
        .key("Shortcut+G")
        .unless(tools.listsNothing());
  }

  public Action fitToBudget() {
    return new Action("Fit to budget…", () -> tools.browser().whenAnswered(() -> ask(1, true)))
        .when(tools.hasSelection());
  }

  private void ask(int least, boolean toBudget) {
    BrowserViewModel browser = tools.browser();
    boolean models =
        (browser.selection().sizeProperty().get() >= least
                ? browser.selection().stream()
                : browser.matches().stream())
            .anyMatch(entry -> entry.kind() == AssetKind.MODEL);
    Scope scope = new Scope(browser, Set.of(models ? AssetKind.MODEL : AssetKind.TEXTURE), least);
    List<Budget> budgets = library.view().budgets();
    Map<Path, Visibility> parts = new HashMap<>();
    Map<Path, String> variants = new HashMap<>();
    browser.selection().stream()
        .limit(PreviewSubject.MOST_MODELS)
        .map(CatalogEntry::path)
        .forEach(
            file -> {
              shownParts.apply(file).ifPresent(shown -> parts.put(file, shown));
              shownVariant.apply(file).ifPresent(shown -> variants.put(file, shown));
            });
    FitForm form = new FitForm(models, !budgets.isEmpty(), !parts.isEmpty());
    form.toBudget.setSelected(toBudget && !budgets.isEmpty());
    Supplier<Export> export =
        () ->
            new Export(
                tools.bitmaps(),
                library.view().marks(),
                Objects.requireNonNullElse(form.fit.get(), Fit.NOTHING),
                wishes(
                    scope.entries(),
                    form.toBudget.isSelected() ? budgets : List.of(),
                    form.onlyShown.isSelected() ? parts : Map.of(),
                    variants));

    ExportTrial trial = new ExportTrial(compare);
    Runnable again =
        () -> {
          List<CatalogEntry> entries = scope.entries();
          if (form.fit.get() == null || entries.isEmpty()) {
            trial.stop(
                entries.isEmpty()
                    ? ""
                    : "Write triangles as 5000 or 25%, and a size as 0.01 or 1.8 m.");
          } else {
            CatalogEntry tried =
                browser.selection().lead().filter(entries::contains).orElse(entries.get(0));
            trial.start(tried, variants.containsKey(tried.path()), export.get());
          }
        };
    Widgets.onChange(
        again, form.fit, form.toBudget.selectedProperty(), form.onlyShown.selectedProperty());
    again.run();
    Label figures =
        Widgets.named(Widgets.label(trial.words, "fit-figures"), "fit-figures", "The result");
    figures.setWrapText(true);
    figures.setMinHeight(Region.USE_PREF_SIZE);
    ScrollPane result = Widgets.styled(new ScrollPane(figures), "fit-result");
    result.setFitToWidth(true);

    Deliveries deliveries = new Deliveries(tools);
    DialogPane pane =
        deliveries.askWhere(
            models ? "Export as GLB" : "Export textures",
            "Export",
            List.of(scope, form, result),
            form.fit.isNull(),
            folder ->
                run(deliveries, export.get(), scope.items(""), scope.items(""), folder, false));
    Window dialog = pane.getScene().getWindow();
    dialog.addEventHandler(WindowEvent.WINDOW_HIDDEN, event -> trial.close());
    Widgets.onChange(dialog::sizeToScene, form.heightProperty());
    // Over the tiles, so that the comparison can be seen.
    Window owner = ((Stage) dialog).getOwner();
    dialog.setX(owner.getX() + owner.getWidth() * 0.15);
    dialog.setY(owner.getY() + owner.getHeight() * 0.08);
    Questions.leaveToThePointer(pane, owner.getScene().lookup("#preview"));
  }

  private static Export.Wishes wishes(
      List<CatalogEntry> entries,
      List<Budget> budgets,
      Map<Path, Visibility> parts,
      Map<Path, String> variants) {
    Map<Path, CatalogEntry> byPath = new HashMap<>();
    entries.stream()
        .filter(entry -> !budgets.isEmpty())
        .forEach(entry -> byPath.put(entry.path(), entry));
    return new Export.Wishes() {
      @Override
      public boolean replacesExtension() {
        return true;
      }

      @Override
      public Optional<String> variant(Path model) {
        return Optional.ofNullable(variants.get(model));
      }

      @Override
      public Optional<Visibility> parts(Path model) {
        return Optional.ofNullable(parts.get(model));
      }

      @Override
      public Optional<Function<Description, List<Limit>>> budget(Path asset) {
        return Optional.ofNullable(byPath.get(asset)).map(entry -> Budget.testOf(budgets, entry));
      }
    };
  }

  private void run(
      Deliveries deliveries,
      Export export,
      List<Item> items,
      List<Item> all,
      Path folder,
      boolean overwrite) {
    int workers = tools.workers();
    deliveries.deliver(
        "Exporting",
        "Exported",
        items.size(),
        folder,
        report -> {
          List<Item> sources = export.withoutEarlierResults(all, folder, List.of());
          export.run(
              overwrite ? items : sources,
              Outputs.folder(folder, Item.files(sources), tools.compiler(), overwrite),
              workers,
              report);
        },
        Optional.of(blocked -> run(deliveries, export, blocked, all, folder, true)));
  }
}
