package dev.backlot.ui.preview;

import dev.backlot.base.Disk;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Questions;
import java.io.File;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.stage.FileChooser;

/** The picture, with the controls that suit a model or a texture. */
public final class PreviewPane extends VBox {
  static final String STYLESHEET =
      Objects.requireNonNull(PreviewPane.class.getResource("preview.css")).toExternalForm();

  private final PreviewViewModel preview;
  private final PreviewMenus menus;
  private final List<Action> saves;

  private final Supplier<List<MenuItem>> tools;

  /**
   * @param surround puts the review's panes around the picture
   * @param tools makes new items for the review's menu
   */
  public PreviewPane(
      PreviewViewModel preview, Function<Viewport, Node> surround, Supplier<List<MenuItem>> tools) {
    this.preview = preview;
    this.tools = tools;
    PreviewActions actions = new PreviewActions(preview);
    menus = new PreviewMenus(preview, actions);
    saves = List.of(actions.save(false, this::save), actions.save(true, this::save));
    Bars bars = new Bars(preview, actions, menus);
    Viewport viewport = new Viewport(preview);
    Node middle = surround.apply(viewport);
    VBox.setVgrow(middle, Priority.ALWAYS);
    getChildren()
        .addAll(
            bars.stage(saves.get(0), tools.get()),
            bars.textureView(saves.get(0), tools.get()),
            middle,
            bars.animation(),
            bars.levels());
    getStyleClass().add("preview");
    getStylesheets().add(STYLESHEET);
    setMinWidth(0);
    addEventFilter(MouseEvent.MOUSE_RELEASED, event -> Platform.runLater(() -> focus(viewport)));
    // Bars come and go with the selection, and its first frame must be of the size that they leave.
    preview.items.addListener((property, old, now) -> layout());
    sceneProperty()
        .subscribe(
            scene -> {
              if (scene != null) {
                addNumberPad(scene, actions);
              }
            });
  }

  /** After a click, or else Space would press the same button again, and not play the clip. */
  private void focus(Viewport viewport) {
    if (getScene() != null
        && getScene().getFocusOwner() instanceof MenuButton menu
        && menu.isShowing()) {
      menu.setOnHidden(
          event -> {
            menu.setOnHidden(null);
            viewport.requestFocus();
          });
    } else {
      viewport.requestFocus();
    }
  }

  /** A menu item has one shortcut, so the number pad's twins go straight to the scene. */
  private static void addNumberPad(Scene scene, PreviewActions actions) {
    Stream.of(
            actions.views(),
            actions.nudges(),
            actions.zooms(),
            List.of(actions.orthographic(), actions.actualSize()))
        .flatMap(List::stream)
        .forEach(
            action ->
                action
                    .numberPadKey()
                    .ifPresent(key -> scene.getAccelerators().put(key, action::run)));
  }

  /**
   * Returns new items for every action, for the window's menu bar. Their shortcuts work once they
   * are in a menu bar, except while a text field takes the keys.
   */
  public List<MenuItem> menuItems() {
    return menus.all(saves, tools.get());
  }

  private void save(boolean transparent) {
    FileChooser chooser = new FileChooser();
    chooser.setTitle("Save a picture");
    chooser.getExtensionFilters().add(new FileChooser.ExtensionFilter("PNG image", "*.png"));
    String name = preview.items.get().get(0).name();
    chooser.setInitialFileName(Disk.stem(name) + " preview.png");
    File file = chooser.showSaveDialog(Questions.chooserOwner(getScene().getWindow()));
    if (file != null) {
      preview.savePicture(file.toPath(), transparent);
    }
  }
}
