package dev.backlot.ui.takeout;

import atlantafx.base.theme.Styles;
import dev.backlot.importer.reduce.Pivot;
import dev.backlot.takeout.fit.Fit;
import dev.backlot.takeout.image.ImageForm;
import dev.backlot.ui.common.Widgets;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;

/** The export dialog's choices. */
final class FitForm extends GridPane {
  private static final String UNCHANGED = "As they are";

  /** Null while a field cannot be understood. */
  final ObjectProperty<@Nullable Fit> fit = new SimpleObjectProperty<>(Fit.NOTHING);

  final CheckBox toBudget =
      Widgets.named(new CheckBox("Fit to budget"), "to-budget", "Fit to budget");
  final CheckBox onlyShown =
      Widgets.named(
          new CheckBox("Only the parts that the preview shows"),
          "only-shown",
          "Only the parts shown");

  private final TextField triangles = field("triangles", "Triangles", "All, or 5000, or 25%");
  private final ChoiceBox<String> lods =
      choice(
          "lods",
          "Levels of detail",
          "No levels of detail",
          "1 level of detail",
          "2 levels of detail",
          "3 levels of detail",
          "4 levels of detail");
  private final TextField size = field("scale", "Scale or height", "×1, or a height: 1.8 m");
  private final ChoiceBox<String> pivot =
      choice("pivot", "Pivot", "Pivot as it is", "Pivot on the floor", "Pivot in the centre");
  private final ChoiceBox<String> mapSize =
      choice(
          "max-size",
          "Largest image",
          UNCHANGED,
          "4096",
          "2048",
          "1024",
          "512",
          "256",
          "128",
          "64");
  private final ChoiceBox<String> form =
      choice(
          "image-form", "Form of the images", "In their own form", "As JPEG", "As WebP", "As KTX2");
  private final CheckBox smallest =
      Widgets.named(
          new CheckBox("Smallest that looks the same at"),
          "smallest",
          "Smallest that looks the same");
  private final ChoiceBox<String> pixels =
      choice("pixels", "Size of the picture", "256 pixels", "512 pixels", "1024 pixels");
  private final CheckBox plain =
      Widgets.named(new CheckBox("Keep to plain glTF"), "plain", "Keep to plain glTF");
  private final CheckBox split =
      Widgets.named(
          new CheckBox("Each piece as a file of its own"), "split", "Each piece as a file");

  FitForm(boolean models, boolean hasBudgets, boolean hidesParts) {
    Widgets.styled(this, "fit-form");
    ColumnConstraints wide = new ColumnConstraints(180);
    getColumnConstraints().addAll(new ColumnConstraints(70), wide, wide);
    if (models) {
      addRow(0, new Label("Triangles"), triangles, lods);
      addRow(1, new Label("Size"), size, pivot);
    }
    addRow(getRowCount(), new Label("Maps"), mapSize, form);
    pixels.getSelectionModel().select(1);
    if (models) {
      line(Widgets.styled(new HBox(8, smallest, pixels), "line"));
      line(Widgets.shownWhile(plain, smallest.selectedProperty()));
      line(split);
    }
    if (hidesParts) {
      onlyShown.setSelected(true);
      line(onlyShown);
    }
    if (hasBudgets) {
      line(toBudget);
    }
    pixels.disableProperty().bind(smallest.selectedProperty().not());
    form.disableProperty().bind(smallest.selectedProperty());
    Widgets.onChange(
        this::read,
        triangles.textProperty(),
        lods.valueProperty(),
        size.textProperty(),
        pivot.valueProperty(),
        mapSize.valueProperty(),
        form.valueProperty(),
        smallest.selectedProperty(),
        pixels.valueProperty(),
        plain.selectedProperty(),
        split.selectedProperty());
  }

  private void line(Node node) {
    // A hidden line keeps its row, which getRowCount does not count.
    add(
        node,
        0,
        getChildren().stream().mapToInt(GridPane::getRowIndex).max().orElse(-1) + 1,
        REMAINING,
        1);
  }

  private void read() {
    Fit.Builder next = new Fit.Builder();
    boolean counted = triangles.getText().isBlank() || next.readTriangles(triangles.getText());
    boolean sized = size.getText().isBlank() || readSize(size.getText(), next);
    triangles.pseudoClassStateChanged(Styles.STATE_DANGER, !counted);
    size.pseudoClassStateChanged(Styles.STATE_DANGER, !sized);
    next.lods = lods.getSelectionModel().getSelectedIndex();
    next.pivot =
        List.of(Pivot.KEEP, Pivot.BOTTOM, Pivot.CENTRE)
            .get(pivot.getSelectionModel().getSelectedIndex());
    next.maxSize = mapSize.getValue().equals(UNCHANGED) ? 0 : Integer.parseInt(mapSize.getValue());
    next.form =
        smallest.isSelected()
            ? ImageForm.KEEP
            : List.of(ImageForm.KEEP, ImageForm.JPEG, ImageForm.WEBP, ImageForm.KTX2)
                .get(form.getSelectionModel().getSelectedIndex());
    next.smallest =
        smallest.isSelected() ? 256 << pixels.getSelectionModel().getSelectedIndex() : 0;
    next.plain = plain.isSelected();
    next.split = split.isSelected();
    fit.set(counted && sized ? next.build() : null);
  }

  private static boolean readSize(String text, Fit.Builder into) {
    Matcher given =
        Pattern.compile("[×x*]?(\\d{0,6}\\.?\\d{1,9})(|m|cm|mm)")
            .matcher(text.replace(" ", "").replace(',', '.').toLowerCase(Locale.ROOT));
    double number = given.matches() ? Double.parseDouble(given.group(1)) : 0;
    if (number > 0 && given.group(2).isEmpty()) {
      into.scale = number;
    } else if (number > 0) {
      into.height =
          number / (given.group(2).equals("m") ? 1 : given.group(2).equals("cm") ? 100 : 1000);
    }
    return number > 0;
  }

  private static TextField field(String id, String name, String prompt) {
    TextField field = Widgets.named(new TextField(), id, name);
    field.setPromptText(prompt);
    return field;
  }

  private static ChoiceBox<String> choice(String id, String name, String... choices) {
    ChoiceBox<String> box =
        Widgets.named(new ChoiceBox<>(FXCollections.observableArrayList(choices)), id, name);
    box.getSelectionModel().selectFirst();
    box.setMaxWidth(Double.MAX_VALUE);
    return box;
  }
}
