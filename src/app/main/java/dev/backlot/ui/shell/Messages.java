package dev.backlot.ui.shell;

import dev.backlot.asset.LoadGroup;
import dev.backlot.asset.Result;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Statuses;
import dev.backlot.ui.common.Units;
import dev.backlot.ui.common.Widgets;
import dev.backlot.workspace.Workspace;
import dev.backlot.workspace.loading.AssetPipeline;
import dev.backlot.workspace.monitor.MemoryBudget;
import java.util.List;
import javafx.application.Platform;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;
import javafx.util.Duration;
import org.controlsfx.control.Notifications;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Speaks to the user: notifications for what has happened, banners for what still holds. */
final class Messages {
  private static final int FAILURES_NAMED = 3;
  private static final int LONGEST_LINE = 90;
  private static final int MOST_BANNERS = 4;

  private final Stage stage;
  private final Workspace workspace;
  private final VBox banners = new VBox();
  private final Label budgetText = Widgets.paragraph("");
  private final ButtonBase raise;
  private final HBox budgetBanner;

  Messages(Stage stage, Workspace workspace) {
    this.stage = stage;
    this.workspace = workspace;
    MemoryBudget budget = workspace.budget();
    raise =
        new Action("Raise the memory budget until Backlot closes", Feather.PLAY, budget::raise)
            .button("");
    ButtonBase stop =
        new Action("Keep what is loaded, and cancel the rest", Feather.X, budget::stopHere)
            .button("Stop here");
    budgetBanner = banner(budgetText, raise, stop);
    workspace.statuses().changed().listen(this::showBudget);
    workspace.onNotice(this::notice);
    workspace.held().onGroupDone(this::report);
  }

  Node banners() {
    return banners;
  }

  void inform(String title, String text) {
    notify(
        title,
        text,
        Widgets.styled(new FontIcon(Feather.CHECK_CIRCLE), "good"),
        Duration.seconds(4));
  }

  void warn(String title, String text) {
    notify(
        title,
        text,
        Widgets.styled(new FontIcon(Feather.ALERT_TRIANGLE), "caution"),
        Duration.seconds(10));
  }

  private void notify(String title, String text, Node icon, Duration time) {
    // In a turn of its own, because a new window would overrun the pump's budget.
    Platform.runLater(
        () -> {
          if (stage.isShowing()) {
            Notifications.create()
                .owner(stage)
                .position(Pos.CENTER_RIGHT)
                .title(title)
                .text(text)
                .graphic(icon)
                .hideAfter(time)
                .show();
          }
        });
  }

  private void report(LoadGroup group) {
    List<Result<?>> failures = group.failures();
    String loaded = Units.count(Statuses.loaded(group));
    if (group.succeeded()) {
      inform(
          "“" + group.name() + "” is loaded",
          Units.count(group.size(), "asset") + ", none failed.");
      return;
    }
    StringBuilder text = new StringBuilder(loaded + " loaded, " + Statuses.shortfall(group) + ".");
    for (Result<?> failure : failures.subList(0, Math.min(FAILURES_NAMED, failures.size()))) {
      String line =
          AssetPipeline.nameOf(failure.id()) + ": " + failure.error().orElseThrow().getMessage();
      text.append('\n')
          .append(line.length() > LONGEST_LINE ? line.substring(0, LONGEST_LINE) + "…" : line);
    }
    warn(
        "“" + group.name() + "” has ended",
        text + (failures.size() > FAILURES_NAMED ? "\nThe Queue tab lists the others." : ""));
  }

  private void notice(String message) {
    HBox banner = banner(Widgets.paragraph(message));
    banner
        .getChildren()
        .add(
            new Action(
                    "Dismiss this message", Feather.X, () -> banners.getChildren().remove(banner))
                .button("Dismiss"));
    // Later ones wait their turn, so that a folder of broken plug-ins leaves room for the panes.
    banners.getChildren().add(banner);
    showFirstBanners();
    banner
        .parentProperty()
        .addListener((property, before, after) -> Platform.runLater(this::showFirstBanners));
  }

  private void showFirstBanners() {
    List<Node> all = banners.getChildren();
    for (int i = 0; i < all.size(); i++) {
      Widgets.show(all.get(i), i < MOST_BANNERS);
    }
  }

  private void showBudget() {
    MemoryBudget budget = workspace.budget();
    if (!budget.isExceeded()) {
      banners.getChildren().remove(budgetBanner);
      return;
    }
    budgetText.setText(
        "Loading is paused: "
            + Units.bytes(workspace.pipeline().assets().bytes())
            + " is loaded, and the memory budget is "
            + Units.bytes(budget.limit())
            + ". It goes on if you unload something.");
    raise.setText("Go on to " + Units.bytes(budget.raisedLimit()));
    Widgets.show(raise, budget.raisedLimit() > budget.limit());
    if (budgetBanner.getParent() == null) {
      banners.getChildren().add(0, budgetBanner);
    }
  }

  private static HBox banner(Label text, ButtonBase... choices) {
    HBox banner =
        Widgets.styled(
            new HBox(new FontIcon(Feather.ALERT_TRIANGLE), text, Widgets.spring()), "banner");
    banner.getChildren().addAll(choices);
    return banner;
  }
}
