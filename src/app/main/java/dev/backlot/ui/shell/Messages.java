package dev.backlot.ui.shell;

import dev.backlot.asset.LoadGroup;
import dev.backlot.asset.Result;
import dev.backlot.catalog.facts.Units;
import dev.backlot.ipc.RemoteLoader.GroupRow;
import dev.backlot.marks.MarkStore;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Toasts;
import dev.backlot.ui.common.Widgets;
import dev.backlot.workspace.Workspace;
import dev.backlot.workspace.library.MarkBook;
import dev.backlot.workspace.loading.AssetPipeline;
import dev.backlot.workspace.monitor.MemoryBudget;
import dev.backlot.workspace.monitor.OwnLoader;
import dev.backlot.workspace.monitor.Statuses;
import java.util.List;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Speaks to the user: notifications for what has happened, banners for what still holds. */
final class Messages {
  private static final int FAILURES_NAMED = 3;
  private static final int LONGEST_LINE = 400;
  private static final int MOST_BANNERS = 4;

  private final Toasts toasts;
  private final Workspace workspace;
  private final VBox banners = new VBox();
  private final Label budgetText = Widgets.paragraph("");
  private final ButtonBase raise;
  private final HBox budgetBanner;
  private final Label backupText = Widgets.paragraph("");
  private final HBox backupBanner;

  Messages(Toasts toasts, Workspace workspace) {
    this.toasts = toasts;
    this.workspace = workspace;
    MemoryBudget budget = workspace.budget();
    raise = new Action("Raise the memory budget until Backlot closes", budget::raise).button("");
    ButtonBase stop =
        new Action("Keep what is loaded, and cancel the rest", budget::stopHere)
            .button("Stop here");
    budgetBanner = banner(budgetText, raise, stop);
    workspace.statuses().changed().listen(this::showBudget);
    MarkBook marks = workspace.marks();
    backupBanner =
        banner(
            backupText,
            new Action(
                    "Merge the backup with what has been marked since",
                    () -> marks.later(MarkStore::restore))
                .button("Restore"),
            new Action(
                    "Keep the backup's file, and stop asking",
                    () -> marks.later(MarkStore::declineOffer))
                .button("No thanks"));
    marks.changed().listen(this::showBackup);
    workspace.onNotice(this::notice);
    workspace.held().onGroupDone(this::report);
  }

  Node banners() {
    return banners;
  }

  private void report(LoadGroup group) {
    List<Result<?>> failures = group.failures();
    GroupRow facts = OwnLoader.row(group);
    String loaded = Units.count(Statuses.loaded(facts));
    if (group.succeeded()) {
      toasts.inform(
          "“" + group.name() + "” is loaded",
          Units.count(group.size(), "asset") + ", none failed.");
      return;
    }
    StringBuilder text = new StringBuilder(loaded + " loaded, " + Statuses.shortfall(facts) + ".");
    for (Result<?> failure : failures.subList(0, Math.min(FAILURES_NAMED, failures.size()))) {
      String line =
          AssetPipeline.nameOf(failure.id()) + ": " + failure.error().orElseThrow().getMessage();
      text.append('\n')
          .append(line.length() > LONGEST_LINE ? line.substring(0, LONGEST_LINE) + "…" : line);
    }
    toasts.warn(
        "“" + group.name() + "” has ended",
        text + (failures.size() > FAILURES_NAMED ? "\nMonitor lists the others." : ""));
  }

  private void notice(String message) {
    HBox banner = banner(Widgets.paragraph(message));
    banner
        .getChildren()
        .add(
            new Action("Dismiss this message", () -> banners.getChildren().remove(banner))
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

  private void showBackup() {
    banners.getChildren().remove(backupBanner);
    workspace
        .marks()
        .offeredBackup()
        .ifPresent(
            time -> {
              backupText.setText(
                  "Your library and marks have a backup from " + Units.date(time) + ".");
              banners.getChildren().add(0, backupBanner);
            });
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
