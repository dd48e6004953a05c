package dev.backlot.ui.common;

import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.control.MenuItem;
import javafx.scene.input.KeyCombination;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/** Something that the user can do, from which its menu items and buttons are made. */
public final class Command {
  private final String text;
  private final Ikon icon;
  private final Runnable action;
  private final BooleanProperty disabled = new SimpleBooleanProperty();
  private @Nullable KeyCombination shortcut;

  public Command(String text, Ikon icon, Runnable action) {
    this.text = text;
    this.icon = icon;
    this.action = action;
  }

  /** Sets the shortcut, written as {@link KeyCombination#valueOf} reads it. */
  public Command keys(String combination) {
    shortcut = KeyCombination.valueOf(combination);
    return this;
  }

  public Command disabledWhen(ObservableValue<Boolean> condition) {
    disabled.bind(condition);
    return this;
  }

  /** Makes the item for the menu bar, which is the one that answers the shortcut. */
  public MenuItem menuItem() {
    MenuItem item = contextItem();
    item.setAccelerator(shortcut);
    return item;
  }

  /** Makes an item for a context menu. */
  public MenuItem contextItem() {
    MenuItem item = new MenuItem(text, new FontIcon(icon));
    item.setMnemonicParsing(false);
    item.setOnAction(event -> action.run());
    item.disableProperty().bind(disabled);
    return item;
  }

  /** Makes a button with a shorter label than the menu's; with none, it shows only the icon. */
  public Button button(String label) {
    Button button = new Button(label, new FontIcon(icon));
    button.setMinWidth(Button.USE_PREF_SIZE);
    button.setAccessibleText(text);
    Widgets.tip(
        button, () -> shortcut == null ? text : text + "  (" + shortcut.getDisplayText() + ")");
    button.setOnAction(event -> action.run());
    button.disableProperty().bind(disabled);
    return button;
  }
}
