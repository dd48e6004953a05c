package dev.backlot.ui.details;

import dev.backlot.base.Disk;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Shell;
import dev.backlot.ui.common.Widgets;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The Details tab: what is wrong with the asset, if anything, then its figures and textures. */
final class ProfileView extends ScrollPane {
  private static final int TEXTURES_NAMED = 6;

  private final DetailsViewModel model;
  private final Shell shell;
  private final Label loadState = Widgets.label("", "fact-name");

  ProfileView(DetailsViewModel model, Shell shell) {
    this.model = model;
    this.shell = shell;
    Widgets.named(this, "details", "Details");
    setFitToWidth(true);
    setHbarPolicy(ScrollBarPolicy.NEVER);
    loadState.textProperty().bind(model.loadState);
    model.profile.subscribe(profile -> rebuild());
    model.surfaces.subscribe(this::rebuild);
    model.otherFormats.subscribe(this::rebuild);
    model.marks.subscribe(this::rebuild);
  }

  private void rebuild() {
    setFitToHeight(model.profile.get().isEmpty());
    setContent(
        model
            .profile
            .get()
            .map(this::build)
            .orElseGet(
                () ->
                    Widgets.emptyState(
                        Feather.INFO,
                        "Nothing is selected",
                        "Select an asset to see what is in it.")));
  }

  private VBox build(Profile profile) {
    VBox box = Widgets.styled(new VBox(), "sheet");
    if (!model.marks.get().note().isEmpty()) {
      box.getChildren().add(Widgets.paragraph(model.marks.get().note(), "own-note"));
    }
    profile.notes().forEach(note -> box.getChildren().add(note(note, profile.file())));
    FlowPane facts = Widgets.styled(new FlowPane(), "facts");
    for (Profile.Fact fact : profile.facts()) {
      facts
          .getChildren()
          .add(new VBox(Widgets.label(fact.name(), "fact-name"), new Label(fact.value())));
    }
    if (!model.otherFormats.get().isEmpty()) {
      HBox formats = Widgets.styled(new HBox(), "line");
      model
          .otherFormats
          .get()
          .forEach(link -> formats.getChildren().add(new LinkLine(link, shell)));
      facts.getChildren().add(new VBox(Widgets.label("Also as", "fact-name"), formats));
    }
    box.getChildren().add(facts);
    List<Link> textures = model.surfaces.get().textures().stream().distinct().toList();
    if (!textures.isEmpty()) {
      FlowPane links =
          Widgets.styled(new FlowPane(Widgets.label("Textures", "fact-name")), "links");
      textures.stream()
          .limit(TEXTURES_NAMED)
          .forEach(link -> links.getChildren().add(new LinkLine(link, shell)));
      if (textures.size() > TEXTURES_NAMED) {
        links
            .getChildren()
            .add(
                Widgets.label(
                    "and " + (textures.size() - TEXTURES_NAMED) + " more under Uses", "muted"));
      }
      box.getChildren().add(links);
    }
    Label folder = Widgets.label("In " + profile.folder(), "fact-name");
    folder.setMaxWidth(260);
    folder.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
    box.getChildren()
        .add(
            Widgets.styled(
                new FlowPane(
                    folder, Widgets.label("Saved " + profile.saved(), "fact-name"), loadState),
                "links"));
    return box;
  }

  private Node note(Profile.Note note, Path file) {
    boolean mild =
        note.severity() == Profile.Severity.WARNING || note.severity() == Profile.Severity.OUTSIDE;
    VBox text = new VBox(Widgets.paragraph(note.text()));
    HBox.setHgrow(text, Priority.ALWAYS);
    if (!note.places().isEmpty()) {
      text.getChildren().add(Widgets.paragraph(note.places(), "fact-name"));
    }
    FontIcon icon =
        Widgets.styled(
            new FontIcon(mild ? Feather.ALERT_TRIANGLE : Feather.ALERT_OCTAGON),
            mild ? "caution" : "bad");
    HBox box = Widgets.styled(new HBox(icon, text), "note", mild ? "mild" : "error");
    if (note.severity() == Profile.Severity.MISSING) {
      MenuButton locate =
          new MenuButton(
              "Locate",
              new FontIcon(Feather.SEARCH),
              new Action("This file…", () -> shell.locate(file, note.reference())).contextItem(),
              new Action("A folder to look in for all missing files…", shell::locate)
                  .contextItem());
      locate.setMinWidth(USE_PREF_SIZE);
      box.getChildren().add(locate);
    } else if (note.severity() == Profile.Severity.OUTSIDE) {
      ButtonBase allow =
          new Action(
                  "Add its folder to the search folders",
                  () -> shell.addSearchFolder(Disk.parent(Path.of(note.reference()))))
              .button("Allow");
      allow.setMinWidth(USE_PREF_SIZE);
      box.getChildren().add(allow);
    }
    return box;
  }
}
