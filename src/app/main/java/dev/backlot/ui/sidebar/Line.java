package dev.backlot.ui.sidebar;

import dev.backlot.ui.common.Widgets;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/** A row of the sidebar: an icon, a name that may be cut short, and a figure that never is. */
final class Line extends HBox {
  private final FontIcon icon = new FontIcon();
  private final Label name = new Label();
  private final Label figure = Widgets.label("", "muted");

  Line() {
    getStyleClass().add("line");
    figure.setMinWidth(USE_PREF_SIZE);
    getChildren().addAll(icon, name, Widgets.spring(), figure);
  }

  Line show(Ikon symbol, String text, String number) {
    icon.setIconCode(symbol);
    name.setText(text);
    figure.setText(number);
    return this;
  }
}
