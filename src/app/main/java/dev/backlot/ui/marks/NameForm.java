package dev.backlot.ui.marks;

import dev.backlot.base.CaseFold;
import dev.backlot.marks.MarkEditor;
import dev.backlot.ui.common.Completion;
import dev.backlot.ui.common.Questions;
import dev.backlot.ui.common.Widgets;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.ButtonType;
import javafx.scene.control.DialogPane;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;

/**
 * A field for a name, which completes to the names that there are.
 *
 * @param several whether commas separate several
 */
record NameForm(String hint, String initial, List<String> known, boolean several) {
  /** Shows it, and calls back with the button and the names. The last button cancels. */
  void ask(
      Questions questions,
      String title,
      BiConsumer<ButtonType, List<String>> answer,
      ButtonType... buttons) {
    TextField field = Widgets.named(new TextField(initial), "name", "Name");
    Completion.install(field, this::completions);
    ObservableValue<String> mistake =
        field
            .textProperty()
            .map(
                text ->
                    names(text).stream()
                        .flatMap(name -> MarkEditor.mistakeIn(name).stream())
                        .findFirst()
                        .orElse(""));
    Label inUse =
        Widgets.label(known.isEmpty() ? "" : "In use: " + String.join(", ", known), "muted");
    DialogPane pane =
        questions.ask(
            title,
            Questions.form(
                Widgets.paragraph(hint), field, inUse, Widgets.label(mistake, "caution")),
            pressed -> answer.accept(pressed, names(field.getText())),
            buttons);
    for (int i = 0; i < buttons.length - 1; i++) {
      pane.lookupButton(buttons[i])
          .disableProperty()
          .bind(
              field
                  .textProperty()
                  .map(
                      text ->
                          names(text).isEmpty()
                              || names(text).stream()
                                  .anyMatch(name -> MarkEditor.mistakeIn(name).isPresent())));
    }
    field.requestFocus();
    field.selectAll();
  }

  private List<String> names(String text) {
    return (several && !known.contains(text.strip())
            ? Stream.of(text.split(",", -1))
            : Stream.of(text))
        .map(String::strip)
        .filter(name -> !name.isEmpty())
        .toList();
  }

  private List<String> completions(String text) {
    int start = several ? text.lastIndexOf(',') + 1 : 0;
    String part = CaseFold.of(text.substring(start).strip());
    return known.stream()
        .filter(name -> CaseFold.of(name).contains(part))
        .sorted(Comparator.comparing(name -> !CaseFold.of(name).startsWith(part)))
        .map(name -> text.substring(0, start) + (start > 0 ? " " : "") + name)
        .toList();
  }
}
