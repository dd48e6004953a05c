package dev.backlot.ui.monitor;

import dev.backlot.catalog.facts.Units;
import dev.backlot.ui.common.Widgets;
import dev.backlot.workspace.attach.Monitored;
import javafx.animation.PauseTransition;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.util.Duration;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The line above the monitor that says whose loader it shows, while that is a game's. */
final class GameBar extends HBox {
  private final Monitored monitored;
  private final Label name = Widgets.label("", "text-bold");
  private final Label state = Widgets.label("", "muted");

  /** A game that hangs sends no news of it. */
  private final PauseTransition clock = new PauseTransition(Duration.millis(500));

  GameBar(MonitorViewModel model, MonitorActions actions) {
    monitored = model.monitored;
    Widgets.named(this, "game", "The attached game");
    getStyleClass().add("game-bar");
    name.setMinWidth(USE_PREF_SIZE);
    getChildren()
        .addAll(
            new FontIcon(Feather.LINK),
            name,
            state,
            Widgets.spring(),
            actions.mark().tool("Mark this moment"),
            actions.detach().tool("Detach"));
    clock.setOnFinished(event -> refresh());
    model.edition.subscribe(edition -> refresh());
  }

  private void refresh() {
    Widgets.show(this, monitored.game().isPresent());
    monitored
        .game()
        .ifPresent(
            game -> {
              name.setText(game.game().title() + " (process " + game.game().pid() + ")");
              String trouble = game.trouble();
              state.setText(
                  trouble.isEmpty()
                      ? "Live: "
                          + Units.bytes(game.bytes())
                          + " loaded"
                          + (game.isPaused() ? ", paused" : "")
                      : trouble);
              pseudoClassStateChanged(PseudoClass.getPseudoClass("troubled"), !trouble.isEmpty());
              clock.playFromStart();
            });
  }
}
