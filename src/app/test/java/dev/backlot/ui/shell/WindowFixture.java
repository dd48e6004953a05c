package dev.backlot.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backlot.Pack;
import dev.backlot.base.Disk;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.ui.Fx;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Desktop;
import dev.backlot.workspace.Services;
import dev.backlot.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.event.EventHandler;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Labeled;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableRow;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.control.TreeCell;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseEvent;
import javafx.stage.Window;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** The real window on a pack of the test's own, with real workers and the real renderer. */
abstract class WindowFixture extends Fx implements Desktop {
  @TempDir Path temp;
  final Gate gate = new Gate();
  final List<Path> shownInFileManager = new CopyOnWriteArrayList<>();
  final List<String> opened = new CopyOnWriteArrayList<>();
  volatile Path answer;
  Pack pack;
  MainWindow window;

  @BeforeEach
  void makePack() throws IOException {
    pack = new Pack(Files.createDirectory(temp.resolve("art")));
  }

  @AfterEach
  void quit() {
    if (window != null) {
      interact(
          () -> {
            window.stage.close();
            window.close();
          });
      window = null;
    }
  }

  void launch(Path path) throws TimeoutException {
    Services services = new Services(temp.resolve("cache"), temp.resolve("config"));
    openStage(
        stage ->
            window =
                new MainWindow(
                    stage, services, gate, this, Optional.ofNullable(path).map(OpenRequest::of)));
    eventually(() -> assertThat(window.actions()).isNotEmpty());
  }

  void launchAndSettle(Path path) throws TimeoutException {
    launch(path);
    settle();
  }

  void settle() {
    eventually(() -> assertThat(window.isLoaded()).isTrue());
  }

  void storeSettings(String json) {
    new Pack(temp).text("config/settings.json", "{\"version\": 1, " + json + "}");
  }

  Workspace workspace() {
    return window.workspace;
  }

  List<String> listed() {
    return window.browser.resultsProperty().get().stream().map(CatalogEntry::name).toList();
  }

  List<String> selected() {
    return window.browser.selection().stream().map(CatalogEntry::name).toList();
  }

  /** Returns every node that can be seen, in the window and in its dialogs and notifications. */
  static Stream<Node> visible() {
    return List.copyOf(Window.getWindows()).stream()
        .flatMap(shown -> visible(shown.getScene().getRoot()));
  }

  static List<String> texts(Stream<Node> nodes) {
    return nodes
        .map(node -> node instanceof Labeled label ? label.getText() : null)
        .filter(text -> text != null && !text.isEmpty())
        .toList();
  }

  static Node find(Stream<Node> matches) {
    return matches.findFirst().orElseThrow(() -> new AssertionError("It is not on screen."));
  }

  static Node byId(String id) {
    return find(visible().filter(node -> id.equals(node.getId())));
  }

  static Node tile(String name) {
    return find(
        visible()
            .filter(
                node ->
                    node.getStyleClass().contains("asset-tile")
                        && node.getAccessibleText().startsWith(name + ",")));
  }

  static boolean is(Node node, String pseudoClass) {
    return node.getPseudoClassStates().contains(PseudoClass.getPseudoClass(pseudoClass));
  }

  static Optional<Double> bar(Node within) {
    return visible(within)
        .filter(ProgressBar.class::isInstance)
        .map(bar -> ((ProgressBar) bar).getProgress())
        .findFirst();
  }

  /** Returns a table's rows on screen, from the top. */
  static List<Node> rows(String table) {
    return visible(byId(table))
        .filter(node -> node instanceof TableRow<?> row && !row.isEmpty())
        // A new row gets its cells in the next pulse.
        .filter(row -> !cells(row).isEmpty())
        .sorted(Comparator.comparingInt(row -> ((TableRow<?>) row).getIndex()))
        .toList();
  }

  static List<String> cells(Node row) {
    return texts(visible(row).filter(TableCell.class::isInstance));
  }

  static List<List<String>> table(String id) {
    return rows(id).stream().map(WindowFixture::cells).toList();
  }

  static Node row(String table, String name) {
    return find(rows(table).stream().filter(row -> cells(row).contains(name)));
  }

  /** Names the colour in the middle of a tile's picture. */
  static String thumbnailHue(String name) {
    Image picture =
        ((ImageView)
                find(
                    visible(tile(name))
                        .filter(node -> node instanceof ImageView view && view.getImage() != null)))
            .getImage();
    return hueInTheMiddle(picture);
  }

  /** Names the colour that the window shows in the middle of the preview. */
  static String previewHue() {
    return hueInTheMiddle(byId("preview").snapshot(null, null));
  }

  private static String hueInTheMiddle(Image image) {
    return Pack.hue(
        image
            .getPixelReader()
            .getArgb((int) image.getWidth() / 2 - 9, (int) image.getHeight() / 2 + 9));
  }

  /** Waits for a node to be there and clicks it; anew if it had moved by the press. */
  void click(Supplier<Node> target) {
    List<Node> found = new ArrayList<>();
    List<Scene> scenes = new ArrayList<>();
    AtomicBoolean missed = new AtomicBoolean();
    EventHandler<MouseEvent> judge = press -> missed.set(!hits(press, target));
    eventually(
        () -> {
          found.add(0, target.get());
          scenes.add(0, found.get(0).getScene());
          scenes.get(0).addEventFilter(MouseEvent.MOUSE_PRESSED, judge);
        });
    try {
      clickOn(found.get(0));
    } catch (RuntimeException gone) {
      if (onFx(() -> found.get(0).getScene() != null)) {
        throw gone;
      }
      missed.set(true);
    }
    interact(() -> scenes.get(0).removeEventFilter(MouseEvent.MOUSE_PRESSED, judge));
    if (missed.get()) {
      click(target);
    }
  }

  private static boolean hits(MouseEvent press, Supplier<Node> target) {
    try {
      Node node = target.get();
      return node.localToScene(node.getBoundsInLocal())
          .contains(press.getSceneX(), press.getSceneY());
    } catch (AssertionError absent) {
      return false;
    }
  }

  /** Clicks the enabled control with this text; one in a dialog, if there is a dialog. */
  void click(String text) {
    click(
        () -> {
          List<Node> matches =
              visible()
                  .filter(
                      node ->
                          node instanceof Labeled label
                              && text.equals(label.getText())
                              && !node.isDisabled())
                  .toList();
          return find(matches.stream().skip(Math.max(0, matches.size() - 1)));
        });
  }

  void clickTab(String title) {
    click(
        () ->
            find(
                visible()
                    .filter(
                        node ->
                            node.getStyleClass().contains("tab-label")
                                && ((Labeled) node).getText().matches(title + "( \\(.*)?"))));
  }

  void shortcut(KeyCode key) {
    targetWindow(window.stage).push(KeyCode.CONTROL, key);
  }

  /** Runs the action with this text, as the palette would. */
  void menu(String text) {
    eventually(() -> find(text));
    interact(() -> find(text).run());
  }

  private Action find(String text) {
    return window.actions().stream()
        .flatMap(Action::leaves)
        .filter(action -> action.text().equals(text) && action.isEnabled())
        .findFirst()
        .orElseThrow(() -> new AssertionError("No action that applies is called " + text));
  }

  void showMonitor() {
    menu("Queue");
  }

  /** Returns the texts under Problems. */
  List<String> problems() {
    return texts(visible(byId("problems")));
  }

  /** Types into the dialog's field, and presses Enter there. */
  void answer(String field, String text) {
    List<Node> found = new ArrayList<>();
    eventually(() -> found.add(0, byId(field)));
    interact(() -> ((TextInputControl) found.get(0)).setText(text));
    targetWindow(found.get(0)).push(KeyCode.ENTER);
    eventually(() -> assertThat(visible()).doesNotContain(found.get(0)));
    interact(() -> window.stage.requestFocus());
    targetWindow(window.stage);
  }

  void search(String text) {
    interact(() -> window.browser.searchProperty().set(text));
    settle();
  }

  /** Clicks a row of the sidebar, and once more if its rows were still arriving. */
  void goTo(String name) {
    click(() -> place(name));
    if (!onFx(() -> ((TreeCell<?>) place(name)).isSelected())) {
      click(() -> place(name));
    }
  }

  /** Returns the sidebar's row with this name. */
  static Node place(String name) {
    return find(
        visible(byId("folders"))
            .filter(node -> node instanceof TreeCell && name.equals(node.getAccessibleText())));
  }

  /** Queues what the dialog offers, under a name. */
  void loadGroup(String name) {
    click("Load group");
    List<Node> field = new ArrayList<>();
    eventually(() -> field.add(byId("group-name")));
    interact(() -> ((TextField) field.get(0)).setText(name));
    click("Load");
    eventually(() -> assertThat(workspace().held().group(name)).isPresent());
  }

  @Override
  public Optional<Path> chooseFolder(String title, Optional<Path> near) {
    return Optional.ofNullable(answer);
  }

  @Override
  public Optional<Path> chooseFileToOpen(String title, String extension) {
    return Optional.ofNullable(answer);
  }

  @Override
  public Optional<Path> chooseFileToSave(String suggestedName) {
    return Optional.ofNullable(answer);
  }

  @Override
  public void showInFileManager(Path file) {
    shownInFileManager.add(file);
  }

  @Override
  public void open(Path file, Optional<Path> program) {
    opened.add(program.map(Disk::name).orElse("system") + " " + file);
  }

  @Override
  public void openNewWindow(Optional<Path> folder) {
    opened.add("new window on " + folder.map(Disk::name).orElse("nothing"));
  }
}
