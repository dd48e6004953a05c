package dev.backlot.ui.common;

import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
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
import javafx.scene.input.KeyCombination;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/**
 * Something that the user can do, or a menu of such things. Menu items, buttons, keys and the
 * palette's rows are made from it.
 */
public final class Action {
  public static final Action SEPARATOR = new Action("", () -> {});

  private final Runnable effect;
  private final @Nullable ObservableValue<Boolean> on;
  private Supplier<String> text;
  private ObservableValue<Boolean> enabled = new SimpleBooleanProperty(true);
  private @Nullable KeyCombination key;
  private @Nullable Supplier<List<Action>> children;

  public Action(String text, Runnable effect) {
    this(text, effect, null);
  }

  /** Creates an action that is ticked while a condition holds. */
  public Action(String text, Runnable effect, @Nullable ObservableValue<Boolean> on) {
    this.text = () -> text;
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

  /** Returns a menu, which asks for its actions each time that it is opened. */
  public static Action menu(String text, Supplier<List<Action>> children) {
    Action menu = new Action(text, () -> {});
    menu.children = children;
    return menu;
  }

  @SafeVarargs
  public static Action menu(String text, List<Action>... sections) {
    List<Action> all = sections(sections);
    return menu(text, () -> all);
  }

  /** Joins lists with separators, less those that are empty. */
  @SafeVarargs
  public static List<Action> sections(List<Action>... sections) {
    List<Action> all = new ArrayList<>();
    for (List<Action> section : sections) {
      if (!all.isEmpty() && !section.isEmpty()) {
        all.add(SEPARATOR);
      }
      all.addAll(section);
    }
    return all;
  }

  public static ObservableValue<Boolean> is(ObservableValue<?> property, @Nullable Object value) {
    return Bindings.createBooleanBinding(
        () -> Objects.equals(property.getValue(), value), property);
  }

  public String text() {
    return text.get();
  }

  /** Gives it a text that changes. */
  public Action titled(Supplier<String> title) {
    text = title;
    return this;
  }

  /** Sets the shortcut, written as {@link KeyCombination#valueOf} reads it. */
  public Action key(String combination) {
    key = KeyCombination.valueOf(combination);
    return this;
  }

  public Optional<KeyCombination> key() {
    return Optional.ofNullable(key);
  }

  public String keyText() {
    return key == null ? "" : key.getDisplayText();
  }

  public Action when(ObservableValue<Boolean> condition) {
    enabled = condition;
    return this;
  }

  public Action unless(ObservableValue<Boolean> condition) {
    return when(condition.map(holds -> !holds));
  }

  public boolean isEnabled() {
    return enabled.getValue();
  }

  public boolean isTicked() {
    return on != null && on.getValue();
  }

  public boolean isMenu() {
    return children != null;
  }

  public List<Action> children() {
    return children == null ? List.of() : children.get();
  }

  /** Returns itself or, of a menu, every action in it and in its submenus. */
  public Stream<Action> leaves() {
    return isMenu()
        ? children().stream().flatMap(Action::leaves)
        : Stream.of(this).filter(Predicate.not(SEPARATOR::equals));
  }

  public void run() {
    if (isEnabled()) {
      effect.run();
    }
  }

  MenuItem menuItem() {
    MenuItem item = on == null ? new MenuItem(text()) : new CheckMenuItem(text());
    item.setAccelerator(key);
    item.disableProperty().bind(enabled.map(holds -> !holds));
    Runnable action =
        item instanceof CheckMenuItem check ? ticking(check.selectedProperty()) : effect;
    item.setOnAction(event -> action.run());
    return item;
  }

  /** Makes a button with a shorter label than the menu's. */
  public ButtonBase button(String label) {
    ButtonBase button = on == null ? new Button(label) : new ToggleButton(label);
    button.setMnemonicParsing(false);
    button.setMinWidth(Control.USE_PREF_SIZE);
    button.disableProperty().bind(enabled.map(holds -> !holds));
    Runnable action =
        button instanceof ToggleButton toggle ? ticking(toggle.selectedProperty()) : effect;
    button.setOnAction(event -> action.run());
    button.setAccessibleText(text());
    Widgets.tip(button, () -> key == null ? text() : text() + " (" + keyText() + ")");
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
