package dev.backlot.ui.preview;

import atlantafx.base.theme.Styles;
import dev.backlot.ui.common.Widgets;
import java.util.Objects;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanExpression;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.Property;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ChangeListener;
import javafx.beans.value.ObservableValue;
import javafx.beans.value.WeakChangeListener;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Control;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyCombination;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/** Something that the user can do, from which any number of menu items and buttons are made. */
final class Action {
  private final String text;
  private final Runnable effect;
  private final @Nullable ObservableValue<Boolean> on;
  private ObservableValue<Boolean> enabled = new SimpleBooleanProperty(true);
  private @Nullable KeyCombination key;

  Action(String text, Runnable effect) {
    this(text, effect, null);
  }

  /** Creates an action that is ticked while a condition holds. */
  Action(String text, Runnable effect, @Nullable ObservableValue<Boolean> on) {
    this.text = text;
    this.effect = effect;
    this.on = on;
  }

  static Action toggle(String text, BooleanProperty property) {
    return new Action(text, () -> property.set(!property.get()), property);
  }

  /** Returns an action that gives a property one value, and is ticked while it has it. */
  static <T extends @Nullable Object> Action choice(String text, Property<T> property, T value) {
    return new Action(text, () -> property.setValue(value), is(property, value));
  }

  static ObservableValue<Boolean> is(ObservableValue<?> property, @Nullable Object value) {
    return Bindings.createBooleanBinding(
        () -> Objects.equals(property.getValue(), value), property);
  }

  Action key(String combination) {
    key = KeyCombination.valueOf(combination);
    return this;
  }

  /** Returns the shortcut as it is typed on the number pad, if it can be. */
  Optional<KeyCombination> numberPadKey() {
    if (!(key instanceof KeyCodeCombination main)) {
      return Optional.empty();
    }
    KeyCode code =
        switch (main.getCode()) {
          case EQUALS -> KeyCode.ADD;
          case MINUS -> KeyCode.SUBTRACT;
          default -> KeyCode.getKeyCode("Numpad " + main.getCode().getName());
        };
    return Optional.ofNullable(code)
        .map(
            pad ->
                new KeyCodeCombination(
                    pad,
                    main.getShift(),
                    main.getControl(),
                    main.getAlt(),
                    main.getMeta(),
                    main.getShortcut()));
  }

  Action when(ObservableValue<Boolean> condition) {
    enabled = condition;
    return this;
  }

  void run() {
    if (enabled.getValue()) {
      effect.run();
    }
  }

  MenuItem menuItem() {
    MenuItem item = on == null ? new MenuItem(text) : new CheckMenuItem(text);
    item.setMnemonicParsing(false);
    item.setAccelerator(key);
    item.disableProperty().bind(BooleanExpression.booleanExpression(enabled).not());
    Runnable action =
        item instanceof CheckMenuItem check ? ticking(check.selectedProperty()) : effect;
    item.setOnAction(event -> action.run());
    return item;
  }

  ButtonBase button(Ikon icon) {
    ButtonBase button = button("");
    button.setGraphic(new FontIcon(icon));
    button.getStyleClass().add(Styles.BUTTON_ICON);
    return button;
  }

  ButtonBase button(String label) {
    ButtonBase button = on == null ? new Button(label) : new ToggleButton(label);
    button.getStyleClass().addAll(Styles.FLAT, Styles.SMALL);
    button.setMinWidth(Control.USE_PREF_SIZE);
    button.disableProperty().bind(BooleanExpression.booleanExpression(enabled).not());
    Runnable action =
        button instanceof ToggleButton toggle ? ticking(toggle.selectedProperty()) : effect;
    button.setOnAction(event -> action.run());
    button.setAccessibleText(text);
    Widgets.tip(button, () -> key == null ? text : text + " (" + key.getDisplayText() + ")");
    return button;
  }

  /** A control flips its own tick when used, so the tick is put right after the effect. */
  private Runnable ticking(BooleanProperty tick) {
    ObservableValue<Boolean> condition = Objects.requireNonNull(on);
    // Held by the control alone, through the action returned, so that both go when it does.
    ChangeListener<Boolean> follow = (property, old, now) -> tick.set(now);
    condition.addListener(new WeakChangeListener<>(follow));
    tick.set(condition.getValue());
    return () -> {
      effect.run();
      follow.changed(condition, false, condition.getValue());
    };
  }

  /** Gives a control its accessible name, which is also its tooltip. */
  static <T extends Control> T describe(T control, String name) {
    control.setAccessibleText(name);
    Widgets.tip(control, control::getAccessibleText);
    return control;
  }
}
