package dev.backlot.ui.common;

import atlantafx.base.theme.Styles;
import java.util.Objects;
import java.util.Optional;
import javafx.beans.binding.Bindings;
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
public final class Action {
  private final String text;
  private final @Nullable Ikon icon;
  private final Runnable effect;
  private final @Nullable ObservableValue<Boolean> on;
  private ObservableValue<Boolean> enabled = new SimpleBooleanProperty(true);
  private @Nullable KeyCombination key;

  public Action(String text, Runnable effect) {
    this(text, null, effect, null);
  }

  public Action(String text, Ikon icon, Runnable effect) {
    this(text, icon, effect, null);
  }

  /** Creates an action that is ticked while a condition holds. */
  public Action(String text, Runnable effect, ObservableValue<Boolean> on) {
    this(text, null, effect, on);
  }

  private Action(
      String text, @Nullable Ikon icon, Runnable effect, @Nullable ObservableValue<Boolean> on) {
    this.text = text;
    this.icon = icon;
    this.effect = effect;
    this.on = on;
  }

  public static Action toggle(String text, BooleanProperty property) {
    return new Action(text, () -> property.set(!property.get()), property);
  }

  /** Returns an action that gives a property one value, and is ticked while it has it. */
  public static <T extends @Nullable Object> Action choice(
      String text, Property<T> property, T value) {
    return new Action(text, () -> property.setValue(value), is(property, value));
  }

  public static ObservableValue<Boolean> is(ObservableValue<?> property, @Nullable Object value) {
    return Bindings.createBooleanBinding(
        () -> Objects.equals(property.getValue(), value), property);
  }

  public String text() {
    return text;
  }

  /** Sets the shortcut, written as {@link KeyCombination#valueOf} reads it. */
  public Action key(String combination) {
    key = KeyCombination.valueOf(combination);
    return this;
  }

  /** Returns the shortcut as it is typed on the number pad, if it can be. */
  public Optional<KeyCombination> numberPadKey() {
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

  public Action when(ObservableValue<Boolean> condition) {
    enabled = condition;
    return this;
  }

  public Action unless(ObservableValue<Boolean> condition) {
    return when(condition.map(holds -> !holds));
  }

  public void run() {
    if (enabled.getValue()) {
      effect.run();
    }
  }

  /** Makes the item for the menu bar, which is the one that answers the shortcut. */
  public MenuItem menuItem() {
    MenuItem item = contextItem();
    item.setAccelerator(key);
    return item;
  }

  /** Makes an item for a context menu. */
  public MenuItem contextItem() {
    MenuItem item = on == null ? new MenuItem(text) : new CheckMenuItem(text);
    item.setGraphic(icon == null ? null : new FontIcon(icon));
    item.setMnemonicParsing(false);
    item.disableProperty().bind(enabled.map(holds -> !holds));
    Runnable action =
        item instanceof CheckMenuItem check ? ticking(check.selectedProperty()) : effect;
    item.setOnAction(event -> action.run());
    return item;
  }

  /** Makes a button with a shorter label than the menu's; with none, it shows only the icon. */
  public ButtonBase button(String label) {
    ButtonBase button = on == null ? new Button(label) : new ToggleButton(label);
    button.setGraphic(icon == null ? null : new FontIcon(icon));
    button.setMinWidth(Control.USE_PREF_SIZE);
    button.disableProperty().bind(enabled.map(holds -> !holds));
    Runnable action =
        button instanceof ToggleButton toggle ? ticking(toggle.selectedProperty()) : effect;
    button.setOnAction(event -> action.run());
    button.setAccessibleText(text);
    Widgets.tip(button, () -> key == null ? text : text + " (" + key.getDisplayText() + ")");
    return button;
  }

  /** Makes a small, flat button for a bar of tools. */
  public ButtonBase tool(String label) {
    return Widgets.styled(button(label), Styles.FLAT, Styles.SMALL);
  }

  public ButtonBase tool(Ikon symbol) {
    ButtonBase button = Widgets.styled(tool(""), Styles.BUTTON_ICON);
    button.setGraphic(new FontIcon(symbol));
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
}
