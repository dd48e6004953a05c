package dev.backlot.startup;

import impl.org.controlsfx.skin.NotificationPaneSkin;
import java.util.concurrent.CompletableFuture;
import javafx.collections.FXCollections;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.layout.VBox;
import org.controlsfx.control.NotificationPane;

/** Loads, while the window is idle, the controls that the first group would otherwise wait for. */
public final class WarmUp {
  private WarmUp() {}

  /** Call on the FX thread. */
  public static void controls() {
    var unused = CompletableFuture.runAsync(() -> new NotificationPaneSkin(new NotificationPane()));
    TableView<String> table = new TableView<>(FXCollections.observableArrayList(""));
    table.getColumns().add(new TableColumn<>());
    Parent root = new Scene(new VBox(table, new ProgressBar(0)), 100, 100).getRoot();
    root.applyCss();
    root.layout();
  }
}
