package dev.backlot.ui.details;

import dev.backlot.ui.common.Command;
import dev.backlot.ui.common.Parts;
import dev.backlot.ui.common.Shell;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The Details tab: what is wrong with the asset, if anything, then its figures and textures. */
final class SheetView extends ScrollPane {
  private static final int TEXTURES_NAMED = 6;

  private final DetailsViewModel model;
  private final Shell shell;
  private final Label loadState = Parts.label("", "muted");

  SheetView(DetailsViewModel model, Shell shell) {
    this.model = model;
    this.shell = shell;
    Parts.named(this, "details", "Details");
    setFitToWidth(true);
    setHbarPolicy(ScrollBarPolicy.NEVER);
    loadState.textProperty().bind(model.loadState);
    model.sheet.subscribe(sheet -> rebuild());
    model.surfaces.subscribe(surfaces -> rebuild());
  }

  private void rebuild() {
    setFitToHeight(model.sheet.get().isEmpty());
    setContent(
        model
            .sheet
            .get()
            .map(this::build)
            .orElseGet(
                () ->
                    Parts.emptyState(
                        Feather.INFO,
                        "Nothing is selected",
                        "Select an asset to see what is in it.")));
  }

  private VBox build(Sheet sheet) {
    Label name = Parts.label(sheet.name(), "asset-name");
    loadState.setPrefWidth(0);
    loadState.setMaxWidth(Double.MAX_VALUE);
    HBox.setHgrow(loadState, Priority.ALWAYS);
    HBox title = Parts.styled(new HBox(name, loadState), "line", "title-line");
    VBox box = Parts.styled(new VBox(title), "sheet");
    if (!sheet.folder().isEmpty()) {
      Label folder = Parts.label(sheet.folder() + "/", "fact-name");
      folder.setMaxWidth(220);
      folder.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
      title.getChildren().add(folder);
    }
    sheet.notes().forEach(note -> box.getChildren().add(note(note)));
    FlowPane facts = Parts.styled(new FlowPane(), "facts");
    for (Sheet.Fact fact : sheet.facts()) {
      facts
          .getChildren()
          .add(new VBox(Parts.label(fact.name(), "fact-name"), new Label(fact.value())));
    }
    box.getChildren().add(facts);
    List<Link> textures = model.surfaces.get().textures().stream().distinct().toList();
    if (!textures.isEmpty()) {
      FlowPane links = Parts.styled(new FlowPane(), "links");
      textures.stream()
          .limit(TEXTURES_NAMED)
          .forEach(link -> links.getChildren().add(new LinkLine(link, shell)));
      if (textures.size() > TEXTURES_NAMED) {
        links
            .getChildren()
            .add(
                Parts.label(
                    "and " + (textures.size() - TEXTURES_NAMED) + " more under Uses", "muted"));
      }
      box.getChildren().add(new VBox(Parts.label("Textures", "fact-name"), links));
    }
    box.getChildren().add(Parts.label("Saved " + sheet.saved(), "fact-name"));
    return box;
  }

  private Node note(Sheet.Note note) {
    boolean mild = note.severity() == Sheet.Severity.WARNING;
    VBox text = new VBox(Parts.paragraph(note.text()));
    HBox.setHgrow(text, Priority.ALWAYS);
    if (!note.places().isEmpty()) {
      text.getChildren().add(Parts.paragraph(note.places(), "fact-name"));
    }
    FontIcon icon =
        Parts.styled(
            new FontIcon(mild ? Feather.ALERT_TRIANGLE : Feather.ALERT_OCTAGON),
            mild ? "caution" : "bad");
    HBox box = Parts.styled(new HBox(icon, text), "note", mild ? "mild" : "error");
    if (note.severity() == Sheet.Severity.MISSING) {
      box.getChildren()
          .add(
              new Command(
                      "Add a folder in which to look for missing files",
                      Feather.SEARCH,
                      shell::locate)
                  .button("Locate…"));
    }
    return box;
  }
}
