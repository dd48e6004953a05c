package dev.backlot.ui.preview;

import dev.backlot.base.Disk;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Widgets;
import java.util.List;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.MenuButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** The picture, with the controls that suit a model or a texture. */
public final class PreviewPane extends VBox {
  public final Viewport viewport;

  private final PreviewViewModel preview;
  private final PreviewActions actions;

  public PreviewPane(PreviewViewModel preview) {
    this.preview = preview;
    actions = new PreviewActions(preview);
    viewport = new Viewport(preview);
    Widgets.styled(this, "preview").setId("preview");
    setMinSize(0, 0);
    addEventFilter(MouseEvent.MOUSE_RELEASED, event -> Platform.runLater(this::focusViewport));
    // Bars come and go with the selection, and its first frame must be of the size that they leave.
    Widgets.onChange(this::layout, preview.items);
  }

  /** Puts the bars around what holds the viewport. */
  public void fill(Node middle, Action tools) {
    Bars bars = new Bars(preview, actions);
    VBox.setVgrow(middle, Priority.ALWAYS);
    getChildren()
        .setAll(
            bars.stage(tools), bars.textureView(tools), middle, bars.animation(), bars.levels());
  }

  /** After a click, or else Space would press the same button again, and not play the clip. */
  private void focusViewport() {
    Node owner = getScene() == null ? null : getScene().getFocusOwner();
    if (owner instanceof MenuButton menu && menu.isShowing()) {
      menu.setOnHidden(event -> viewport.requestFocus());
    } else if (lookup("#clip") instanceof ComboBox<?> clips && clips.isShowing()) {
      clips.setOnHidden(event -> Platform.runLater(viewport::requestFocus));
    } else {
      viewport.requestFocus();
    }
  }

  /** Returns every action but for {@link #savePicture}, by menu. */
  public List<Action> menus() {
    return actions.menus();
  }

  public Action savePicture(boolean transparent) {
    return actions
        .either(
            transparent ? "Save a picture with no backdrop…" : "Save a picture…",
            () -> save(transparent),
            () -> save(transparent))
        .key(transparent ? "Shift+F12" : "F12");
  }

  private void save(boolean transparent) {
    String name =
        preview.items.get().stream()
            .findFirst()
            .map(item -> Disk.stem(item.name()))
            .orElse("Group");
    preview
        .desktop
        .chooseFileToSave(name + " preview.png")
        .ifPresent(file -> preview.savePicture(file, transparent));
  }
}
