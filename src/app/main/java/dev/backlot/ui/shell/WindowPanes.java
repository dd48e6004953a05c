package dev.backlot.ui.shell;

import dev.backlot.startup.LazyContent;
import dev.backlot.ui.browser.BrowserPane;
import dev.backlot.ui.browser.BrowserViewModel;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Menus;
import dev.backlot.ui.common.SelectionDrag;
import dev.backlot.ui.common.Splits;
import dev.backlot.ui.common.Toasts;
import dev.backlot.ui.common.Widgets;
import dev.backlot.ui.common.WindowKeys;
import dev.backlot.ui.details.DetailsPane;
import dev.backlot.ui.details.DetailsViewModel;
import dev.backlot.ui.monitor.MonitorPane;
import dev.backlot.ui.preview.PartsPane;
import dev.backlot.ui.preview.PreviewPane;
import dev.backlot.ui.problems.ProblemsPane;
import dev.backlot.ui.problems.ProblemsViewModel;
import dev.backlot.ui.review.PreviewSubject;
import dev.backlot.ui.review.ReviewPane;
import dev.backlot.ui.sidebar.PlacesViewModel;
import dev.backlot.ui.sidebar.Sidebar;
import dev.backlot.workspace.Workspace;
import dev.backlot.workspace.library.Library;
import dev.backlot.workspace.library.Place;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/**
 * Makes the panes and the bars. The preview is made at once, and the others, whose places are kept,
 * when they are due.
 */
final class WindowPanes extends BorderPane {
  private final MainWindow window;
  private final MainMenus menus;
  private final Executor background;
  private final MenuBar menuBar =
      new MenuBar(
          Stream.of("_File", "_Edit", "_View", "_Library", "_Help")
              .map(Menu::new)
              .toArray(Menu[]::new));
  private final PreviewPane previewPane;
  private final ReviewPane review;
  private final CompletableFuture<BrowserPane> browserPane;
  private final CompletableFuture<TopBar> topBar;

  WindowPanes(
      MainWindow window,
      MainMenus menus,
      PreviewSubject subject,
      Executor background,
      CompletableFuture<?> due) {
    this.window = window;
    this.menus = menus;
    this.background = background;
    BrowserViewModel browser = window.browser;
    BooleanProperty monitoring = window.monitor.shown;
    previewPane = new PreviewPane(window.preview);
    review = new ReviewPane(subject, previewPane.viewport, menus.shell());
    previewPane.fill(review, review.menu);
    window.preview.hint.bind(
        Bindings.createStringBinding(
            () ->
                monitoring.get() || browser.resultsProperty().get().isEmpty()
                    ? ""
                    : "Select an asset to see it here.",
            monitoring,
            browser.resultsProperty()));
    browserPane =
        due.thenApply(
            now ->
                new BrowserPane(
                    window.tiles, menus::onAssets, new SelectionDrag(menus.handovers()::forDrag)));
    topBar =
        browserPane.thenApply(
            pane ->
                new TopBar(
                    menus,
                    new SearchBox(browser, window.workspace.library(), background, pane::focus)));
    addEventHandler(BrowserPane.OVER_BUDGET, event -> menus.shell().exports().fitToBudget().run());
    arrange(subject, due);

    ObservableValue<Boolean> framed = menus.layout().full.not();
    ObservableValue<Boolean> begun =
        Bindings.createBooleanBinding(
            () ->
                framed.getValue()
                    && (monitoring.get() || !browser.placeProperty().get().equals(Place.NOWHERE)),
            framed,
            monitoring,
            browser.placeProperty());
    Toasts toasts = menus.tools().toasts();
    toasts.setContent(new StackPane(menus.layout(), menus.tools().jobs().view));
    menuBar.setUseSystemMenuBar(true);
    setCenter(toasts);
    setTop(
        new VBox(
            menuBar,
            Widgets.shownWhile(
                Widgets.styled(LazyContent.after(topBar, topBar::join), "top-bar-place"), begun),
            new Messages(toasts, window.workspace).banners()));
    setBottom(
        Widgets.shownWhile(
            Widgets.styled(
                LazyContent.after(
                    due, () -> new StatusLine(window.workspace, menus.assets().monitor())),
                "status-place"),
            begun));
  }

  private void arrange(PreviewSubject subject, CompletableFuture<?> due) {
    Workspace workspace = window.workspace;
    BrowserViewModel browser = window.browser;
    Library library = workspace.library();
    WindowShell shell = menus.shell();
    Executor main = workspace.pipeline().inbox();
    Splits splits = new Splits(workspace.settings());
    ProblemsViewModel problems =
        new ProblemsViewModel(
            library, browser.searchProperty(), workspace.settings(), background, main);
    Supplier<Node> sidebar =
        () ->
            new Sidebar(
                new PlacesViewModel(
                    library,
                    workspace.statuses(),
                    window.monitor,
                    problems,
                    browser.formatsProperty(),
                    background,
                    main),
                browser,
                Action.menu("Add to the library", shell.roots().additions()),
                menus::onPlace,
                shell);
    Supplier<Node> details =
        () ->
            new DetailsPane(
                new DetailsViewModel(
                    library,
                    workspace.pipeline(),
                    workspace.statuses(),
                    browser.selection(),
                    browser.formatsProperty(),
                    background),
                new PartsPane(window.preview),
                shell.marks(),
                menus.deliveries(1).get(0),
                shell);
    menus
        .layout()
        .fill(
            new WindowLayout.Panes(
                LazyContent.after(due, sidebar),
                browserPane,
                new StackPane(previewPane, unloadedNote(subject)),
                LazyContent.after(due, details),
                () -> new ProblemsPane(problems, shell),
                () -> monitorPane(splits),
                () -> new Welcome(shell.files(), library.changed())),
            splits);
  }

  private MonitorPane monitorPane(Splits splits) {
    AssetActions assets = menus.assets();
    return new MonitorPane(
        assets.monitor(),
        List.of(
            Widgets.shownWhile(assets.pin().tool("Pin"), window.monitor.attached.not()),
            Widgets.shownWhile(assets.unload().tool("Unload"), window.monitor.attached.not()),
            assets.reload().tool("Reload")),
        splits,
        menus.shell());
  }

  private static Node unloadedNote(PreviewSubject subject) {
    VBox note = Widgets.emptyState(Feather.LOG_OUT, "Unloaded", "The file is untouched.");
    note.getChildren().add(new Action("Load again", subject::followSelection).button("Load again"));
    note.visibleProperty().bind(subject.unloaded);
    return Widgets.styled(note, "cover");
  }

  /** Call once the panes are due. */
  void focusBrowser() {
    browserPane.join().focus();
  }

  /** Fills the list, the menu bar and the keys. Call once the panes are due. */
  void addActions(List<Action> actions, BooleanProperty lightTheme, Runnable quit) {
    List<Action> bar =
        menus.bar(
            previewPane.savePicture(false),
            topBar.join().focusSearch,
            lightTheme,
            window::actions,
            quit);
    Stream.of(
            bar,
            menus.others(),
            List.of(browserPane.join().sortMenu(), review.menu),
            previewPane.menus(),
            List.of(previewPane.savePicture(true)))
        .forEach(actions::addAll);
    Menus.fill(menuBar, bar);
    WindowKeys.install(getScene(), window::actions, bar);
  }
}
