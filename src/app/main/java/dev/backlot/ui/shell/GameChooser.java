package dev.backlot.ui.shell;

import dev.backlot.ipc.RunningGame;
import dev.backlot.ui.common.Questions;
import dev.backlot.ui.common.Widgets;
import dev.backlot.workspace.attach.Monitored;
import java.util.List;
import java.util.concurrent.Executor;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonType;
import javafx.scene.control.DialogPane;
import javafx.scene.control.ListView;

/** File > Attach to a game. */
record GameChooser(Monitored monitored, Questions questions, Executor disk) {
  void ask() {
    disk.execute(
        () -> {
          List<RunningGame> games = RunningGame.all();
          monitored.main().execute(() -> offer(games));
        });
  }

  private void offer(List<RunningGame> games) {
    String title = "Attach to a game";
    if (games.isEmpty()) {
      questions.tell(
          title,
          Questions.form(
              Widgets.paragraph(
                  "None of your running programs publishes a loader. A game does that with one call:"),
              Widgets.label("assets.publish(\"My game\");", "text-bold")));
      return;
    }
    ListView<String> list = Widgets.named(new ListView<>(), "games", "Running games");
    games.forEach(game -> list.getItems().add(game.title() + " (process " + game.pid() + ")"));
    list.getSelectionModel().selectFirst();
    list.setPrefHeight(140);
    ButtonType attach = Questions.yes("Attach");
    DialogPane dialog =
        questions.ask(
            title,
            Questions.form(
                Widgets.paragraph("The monitor will show that program's queue and assets, live."),
                list),
            pressed ->
                monitored.attach(
                    games.get(Math.max(0, list.getSelectionModel().getSelectedIndex()))),
            attach,
            Questions.CANCEL);
    list.setOnMouseClicked(
        event -> {
          if (event.getClickCount() == 2) {
            ((Button) dialog.lookupButton(attach)).fire();
          }
        });
  }
}
