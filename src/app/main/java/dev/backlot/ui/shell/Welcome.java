package dev.backlot.ui.shell;

import atlantafx.base.theme.Styles;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Widgets;
import dev.backlot.workspace.loading.Signal;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.image.ImageView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** What the window shows while no place is open: the ways to begin, and a target to drop on. */
final class Welcome extends VBox {
  Welcome(FileActions files, Signal changed) {
    Widgets.named(Widgets.styled(this, "welcome"), "welcome", "Welcome");
    HBox openers =
        new HBox(
            Stream.concat(files.demo().stream(), files.openers().stream())
                .map(action -> action.button(action.text()))
                .toArray(Node[]::new));
    openers.getChildren().get(0).getStyleClass().add(Styles.ACCENT);
    VBox target =
        Widgets.styled(
            new VBox(
                new FontIcon(Feather.DOWNLOAD),
                Widgets.label("Drop a folder, a zip or a model here", "empty-title"),
                Widgets.label("Backlot changes nothing in it.", "muted"),
                openers),
            "drop-target");
    setOnDragEntered(event -> target.getStyleClass().add("ready"));
    setOnDragExited(event -> target.getStyleClass().remove("ready"));
    VBox recent = Widgets.styled(new VBox(), "recent");
    changed.listen(
        () -> {
          if (getScene() != null) {
            list(files.recent(), recent);
          }
        });
    list(files.recent(), recent);
    getChildren()
        .addAll(
            new ImageView(Theme.icon(64)),
            Widgets.label("Backlot", Styles.TITLE_2),
            Widgets.label("Browse 3D models and textures, and watch them load.", "muted"),
            target,
            recent);
  }

  private static void list(List<Action> places, VBox into) {
    into.getChildren()
        .setAll(places.stream().map(place -> Widgets.link(place.text(), place::run)).toList());
    if (!places.isEmpty()) {
      into.getChildren().add(0, Widgets.label("RECENT PLACES", "heading"));
    }
  }
}
