package dev.backlot.ui.details;

import dev.backlot.ui.common.Shell;
import dev.backlot.ui.common.Widgets;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;

/** Shows a {@link Link}: a name that can be clicked if it leads anywhere, and a remark. */
final class LinkLine extends HBox {
  LinkLine(Link link, Shell shell) {
    getStyleClass().add("line");
    if (!link.leadsAnywhere()) {
      getChildren().add(new Label(link.text()));
    } else {
      Hyperlink name = new Hyperlink(link.text());
      name.setMnemonicParsing(false);
      name.setOnAction(event -> link.follow(shell));
      getChildren().add(name);
    }
    if (!link.remark().isEmpty()) {
      Label remark = Widgets.label(link.remark(), link.broken() ? "bad" : "muted");
      remark.setMinWidth(USE_PREF_SIZE);
      getChildren().add(remark);
    }
  }
}
