package dev.backlot.ui.marks;

import dev.backlot.base.CaseFold;
import dev.backlot.marks.MarkEditor;
import dev.backlot.ui.common.Questions;
import dev.backlot.ui.common.Widgets;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import javafx.scene.control.ButtonType;
import javafx.scene.control.DialogPane;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;

/** A field for a name, over the names that there are, which narrow as it is typed. */
final class NameForm extends VBox {
  private static final int ROWS = 6;

  private final TextField field = Widgets.named(new TextField(), "name", "Name");
  private final ListView<String> known =
      Widgets.named(new ListView<>(), "known-names", "Names in use");
  private final Label mistake = Widgets.paragraph("", "caution");
  private final List<String> names;
  private final boolean several;
  private boolean completing;

  /** If several are allowed, commas separate them. */
  NameForm(String hint, String initial, List<String> names, boolean several) {
    this.names = names;
    this.several = several;
    getStyleClass().add("question");
    getChildren().addAll(Widgets.paragraph(hint), field, known, mistake);
    Widgets.show(known, !names.isEmpty());
    known.setFixedCellSize(24);
    known.setPrefHeight(Math.min(ROWS, names.size()) * 24 + 4);
    known.setFocusTraversable(false);
    known.setPlaceholder(Widgets.label("This will be a new one.", "muted"));
    known.getItems().setAll(names);
    known
        .getSelectionModel()
        .selectedItemProperty()
        .addListener(
            (property, before, name) -> Optional.ofNullable(name).ifPresent(this::complete));
    known.setOnMouseClicked(
        event -> {
          field.requestFocus();
          field.end();
        });
    field.setText(initial);
    field.textProperty().addListener((property, before, text) -> narrow());
    field.addEventFilter(KeyEvent.KEY_PRESSED, this::key);
  }

  /** Shows it, and calls back with the button and the names. The last button cancels. */
  void ask(
      Questions questions,
      String title,
      BiConsumer<ButtonType, List<String>> answer,
      ButtonType... buttons) {
    DialogPane pane =
        questions.ask(title, this, pressed -> answer.accept(pressed, typed()), buttons);
    for (int i = 0; i < buttons.length - 1; i++) {
      pane.lookupButton(buttons[i])
          .disableProperty()
          .bind(field.textProperty().map(text -> typed().isEmpty() || firstMistake().isPresent()));
    }
    field.requestFocus();
    field.selectAll();
  }

  private List<String> typed() {
    return (several && !names.contains(field.getText().strip())
            ? Stream.of(field.getText().split(",", -1))
            : Stream.of(field.getText()))
        .map(String::strip)
        .filter(name -> !name.isEmpty())
        .toList();
  }

  private Optional<String> firstMistake() {
    return typed().stream().flatMap(name -> MarkEditor.mistakeIn(name).stream()).findFirst();
  }

  private int startOfLast() {
    return several ? field.getText().lastIndexOf(',') + 1 : 0;
  }

  private void narrow() {
    mistake.setText(firstMistake().orElse(""));
    if (!completing) {
      String part = CaseFold.of(field.getText().substring(startOfLast()).strip());
      known.getSelectionModel().clearSelection();
      known
          .getItems()
          .setAll(
              names.stream()
                  .filter(name -> CaseFold.of(name).contains(part))
                  .sorted(Comparator.comparing(name -> !CaseFold.of(name).startsWith(part)))
                  .toList());
    }
  }

  private void complete(String name) {
    completing = true;
    field.setText(
        field.getText().substring(0, startOfLast()) + (startOfLast() > 0 ? " " : "") + name);
    field.end();
    completing = false;
  }

  private void key(KeyEvent event) {
    int at = known.getSelectionModel().getSelectedIndex();
    boolean down =
        event.getCode() == KeyCode.DOWN
            || (event.getCode() == KeyCode.TAB && at < 0 && !field.getText().isBlank());
    if ((down || event.getCode() == KeyCode.UP) && !known.getItems().isEmpty()) {
      int next = Math.max(0, Math.min(known.getItems().size() - 1, at + (down ? 1 : -1)));
      known.getSelectionModel().select(next);
      known.scrollTo(Math.max(0, next - ROWS + 1));
      event.consume();
    }
  }
}
