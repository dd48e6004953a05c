package dev.backlot.ui.shell;

import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Desktop;
import dev.backlot.ui.common.Questions;
import dev.backlot.ui.common.Widgets;
import dev.backlot.workspace.Workspace;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Label;

/** The dialogs for settings and help. */
record Dialogs(Questions questions, Workspace workspace, Desktop desktop) {
  void showSettings(Runnable applied) {
    var unused =
        CompletableFuture.supplyAsync(
                workspace.pipeline().compiler().cache()::limit, workspace.errands())
            .thenAcceptAsync(limit -> showSettings(limit, applied), Platform::runLater);
  }

  private void showSettings(long cacheLimit, Runnable applied) {
    SettingsForm form = new SettingsForm(workspace, desktop, cacheLimit);
    ButtonType apply = Questions.yes("Apply");
    questions
        .ask(
            "Settings",
            form,
            pressed -> {
              form.apply();
              applied.run();
            },
            apply,
            Questions.CANCEL)
        .lookupButton(apply)
        .disableProperty()
        .bind(form.mistake.map(text -> !text.isEmpty()));
  }

  void showShortcuts(List<Action> menus) {
    questions.tell("Shortcuts and search", new ShortcutList(menus));
  }

  void showAbout() {
    String version =
        Objects.requireNonNullElse(Dialogs.class.getPackage().getImplementationVersion(), "");
    Label driver = Widgets.paragraph("", "muted");
    var unused =
        workspace
            .pipeline()
            .renderer()
            .driver()
            .whenCompleteAsync(
                (name, failure) -> driver.setText(name == null ? "No OpenGL" : "OpenGL: " + name),
                Platform::runLater);
    Node content =
        Questions.form(
            Widgets.label("Backlot " + version, "title-3"),
            Widgets.paragraph("A browser for 3D models and textures. MIT licence."),
            Widgets.paragraph(
                "Java " + Runtime.version() + ", JavaFX " + System.getProperty("javafx.version"),
                "muted"),
            driver);
    questions.tell("About Backlot", content);
  }

  void chooseGame() {
    new GameChooser(workspace.monitored(), questions, workspace.disk()).ask();
  }
}
