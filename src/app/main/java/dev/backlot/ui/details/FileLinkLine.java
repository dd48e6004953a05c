package dev.backlot.ui.details;

import dev.backlot.ui.common.Shell;
import dev.backlot.ui.common.Widgets;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;

/** Shows a {@link FileLink}: a name that can be clicked if it leads anywhere, and a remark. */
final class FileLinkLine extends HBox {
  FileLinkLine(FileLink link, Shell shell) {
    getStyleClass().add("line");
    getChildren()
        .add(
            link.leadsAnywhere()
                ? Widgets.link(link.text(), () -> link.follow(shell))
                : new Label(link.text()));
    if (!link.remark().isEmpty()) {
      Label remark = Widgets.label(link.remark(), link.broken() ? "bad" : "muted");
      remark.setMinWidth(USE_PREF_SIZE);
      getChildren().add(remark);
    }
  }
}
