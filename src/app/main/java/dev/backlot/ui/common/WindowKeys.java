package dev.backlot.ui.common;

import dev.backlot.base.OperatingSystem;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.event.EventHandler;
import javafx.scene.Scene;
import javafx.scene.control.TextInputControl;
import javafx.scene.control.TreeView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;

/** Makes every action's key work, but while a text field takes it. */
public final class WindowKeys {
  /** A tree would take these for selecting and editing its own rows. */
  private static final List<KeyCombination> NOT_FOR_TREES =
      Stream.of("Shortcut+A", "F2").map(KeyCombination::valueOf).toList();

  private WindowKeys() {}

  public static void install(Scene scene, Supplier<List<Action>> all, List<Action> inMenuBar) {
    EventHandler<KeyEvent> run =
        event -> {
          // The system's own menu bar answers its keys itself.
          if (!event.getCode().isModifierKey()
              && (OperatingSystem.CURRENT != OperatingSystem.MAC
                  || find(inMenuBar, event).isEmpty())) {
            find(all.get(), event)
                .ifPresent(
                    action -> {
                      event.consume();
                      action.run();
                    });
          }
        };
    scene.addEventHandler(KeyEvent.KEY_PRESSED, run);
    scene.addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (event.getTarget() instanceof TreeView
              && NOT_FOR_TREES.stream().anyMatch(key -> key.match(event))) {
            run.handle(event);
          }
        });
    scene.setOnKeyTyped(
        event -> {
          if (event.getCharacter().equals("?")
              && !(event.getTarget() instanceof TextInputControl)) {
            find(all.get(), withCode(event, KeyCode.F1, false)).ifPresent(Action::run);
          }
        });
  }

  /** A key of the number pad does what its twin does. */
  private static Optional<Action> find(List<Action> menus, KeyEvent event) {
    KeyCode code = event.getCode();
    KeyCode twin =
        code == KeyCode.ADD
            ? KeyCode.EQUALS
            : code == KeyCode.SUBTRACT
                ? KeyCode.MINUS
                : KeyCode.getKeyCode(code.getName().replace("Numpad ", ""));
    KeyEvent pressed = withCode(event, Objects.requireNonNullElse(twin, code), event.isShiftDown());
    return menus.stream()
        .flatMap(Action::leaves)
        .filter(
            action ->
                action.key().filter(key -> key.match(pressed)).isPresent() && action.isEnabled())
        .findFirst();
  }

  private static KeyEvent withCode(KeyEvent event, KeyCode code, boolean shift) {
    return new KeyEvent(
        KeyEvent.KEY_PRESSED,
        "",
        "",
        code,
        shift,
        event.isControlDown(),
        event.isAltDown(),
        event.isMetaDown());
  }
}
