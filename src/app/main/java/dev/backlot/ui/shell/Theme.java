package dev.backlot.ui.shell;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import dev.backlot.workspace.stored.Setting;
import dev.backlot.workspace.stored.Settings;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.application.Application;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.image.Image;

/** Dark or light, Backlot's own stylesheets, and its icon. */
public final class Theme {
  private static final List<String> STYLED =
      List.of("common", "shell", "browser", "sidebar", "details", "monitor", "preview");
  private static final List<Integer> ICON_SIZES = List.of(16, 32, 128);

  final BooleanProperty light = new SimpleBooleanProperty();

  Theme(Settings settings) {
    light.set(settings.get(Setting.LIGHT_THEME));
    light.subscribe(
        on -> {
          Application.setUserAgentStylesheet(
              (on ? new PrimerLight() : new PrimerDark()).getUserAgentStylesheet());
          settings.set(Setting.LIGHT_THEME, on);
        });
  }

  public static List<String> stylesheets() {
    return Stream.concat(
            Stream.of("common/controlsfx"), STYLED.stream().map(pane -> pane + "/" + pane))
        .map(name -> resource("/dev/backlot/ui/" + name + ".css"))
        .toList();
  }

  static List<Image> icons() {
    return ICON_SIZES.stream().map(Theme::icon).toList();
  }

  static Image icon(int size) {
    return new Image(resource("icons/backlot-" + size + ".png"));
  }

  private static String resource(String name) {
    return Objects.requireNonNull(Theme.class.getResource(name), name).toExternalForm();
  }
}
