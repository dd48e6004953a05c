package dev.backlot.ui.preview;

import static org.assertj.core.api.Assertions.assertThat;

import atlantafx.base.theme.PrimerDark;
import dev.backlot.base.ReadFiles;
import dev.backlot.format.TexturedModel;
import dev.backlot.render.Renderer;
import dev.backlot.ui.Fx;
import dev.backlot.ui.NoDesktop;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.WindowKeys;
import dev.backlot.ui.shell.Theme;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeoutException;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A window 480 wide with the preview, its menu and its parts, and a text field to type in. */
abstract class PreviewFixture extends Fx {
  static final Renderer RENDERER = Renderer.start();
  static final int RED = 0xFFFF0000;
  static final int GREEN = 0xFF00FF00;
  static final int BLUE = 0xFF0000FF;

  PreviewViewModel preview;
  PreviewPane pane;
  Region viewport;
  TextField search;

  @BeforeEach
  void open() throws TimeoutException {
    openStage(
        stage -> {
          preview =
              new PreviewViewModel(RENDERER, new NoDesktop(), shown -> new ReadFiles().add(shown));
          pane = new PreviewPane(preview);
          pane.fill(pane.viewport, Action.menu("Review", List::of));
          viewport = pane.viewport;
          search = new TextField();
          PartsPane parts = new PartsPane(preview);
          parts.setMinHeight(170);
          parts.setMaxHeight(170);
          VBox.setVgrow(pane, Priority.ALWAYS);
          Scene scene = new Scene(new VBox(search, pane, parts), 480, 560);
          scene.setUserAgentStylesheet(new PrimerDark().getUserAgentStylesheet());
          scene.getStylesheets().addAll(Theme.stylesheets());
          WindowKeys.install(scene, pane::menus, List.of());
          stage.setScene(scene);
        });
    run(viewport::requestFocus);
  }

  @AfterEach
  void close() {
    run(preview::close);
  }

  static void run(Runnable work) {
    onFx(
        () -> {
          work.run();
          return true;
        });
  }

  static PreviewItem model(String name, TexturedModel content) {
    return new PreviewItem.OfModel(Path.of(name), content, false);
  }

  void show(PreviewItem... items) {
    run(() -> preview.show(List.of(items)));
    settle();
  }

  /** Waits for the refined frame of a pane that has been laid out for what it shows. */
  void settle() {
    eventually(
        () -> {
          pane.getScene().getRoot().applyCss();
          pane.getScene().getRoot().layout();
          assertThat(preview.loop.settled.get()).isTrue();
        });
  }

  /** Returns the colour on screen, at a point given from the viewport's middle. */
  int colourAt(double right, double down) {
    return viewport
        .snapshot(null, null)
        .getPixelReader()
        .getArgb((int) (viewport.getWidth() / 2 + right), (int) (viewport.getHeight() / 2 + down));
  }

  void expectColour(double right, double down, int argb) {
    eventually(
        () ->
            assertThat(Integer.toHexString(colourAt(right, down)))
                .isEqualTo(Integer.toHexString(argb)));
  }

  Point2D spot(double right, double down) {
    return onFx(
        () ->
            viewport.localToScreen(
                viewport.getWidth() / 2 + right, viewport.getHeight() / 2 + down));
  }

  /** The headless robot's wheel differs from a real one, on which a notch is 40 units. */
  void wheelForward(int notches, Point2D screen) {
    run(
        () -> {
          Point2D at = viewport.localToScene(viewport.screenToLocal(screen));
          viewport.fireEvent(
              new ScrollEvent(
                  ScrollEvent.SCROLL,
                  at.getX(),
                  at.getY(),
                  screen.getX(),
                  screen.getY(),
                  false,
                  false,
                  false,
                  false,
                  false,
                  false,
                  0,
                  40 * notches,
                  0,
                  0,
                  ScrollEvent.HorizontalTextScrollUnits.NONE,
                  0,
                  ScrollEvent.VerticalTextScrollUnits.NONE,
                  0,
                  0,
                  null));
        });
  }

  String caption(String styleClass) {
    return ((Label) viewport.lookup("." + styleClass)).getText();
  }

  /** Returns the control on screen that has this accessible name. */
  Node named(String name) {
    return onFx(
        () ->
            visible(pane.getScene().getRoot())
                .filter(node -> name.equals(node.getAccessibleText()))
                .findFirst()
                .orElseThrow());
  }

  /** Fires the item of the View menu at the end of a path of names. */
  void choose(String... path) {
    run(
        () -> {
          Action item = Action.menu("", pane::menus);
          for (String name : path) {
            item =
                item.children().stream()
                    .filter(i -> name.equals(i.text()))
                    .findFirst()
                    .orElseThrow();
          }
          assertThat(item.isEnabled()).isTrue();
          item.run();
        });
  }
}
