package dev.backlot.ui.details;

import dev.backlot.base.Disk;
import dev.backlot.catalog.facts.Units;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.CommandPalette;
import dev.backlot.ui.common.Menus;
import dev.backlot.ui.common.Shell;
import dev.backlot.ui.common.Throttle;
import dev.backlot.ui.common.Widgets;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextArea;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/**
 * The Details tab: what is wrong with the asset, if anything, then its figures, what it uses and
 * what uses it.
 */
final class ProfileView extends ScrollPane {
  private static final int FILES_NAMED = 8;

  private final DetailsViewModel model;
  private final Shell shell;
  private final Label loadState = Widgets.label("", "fact-name");
  private final Runnable refresh = new Throttle(this::rebuild, Duration.millis(20));
  private boolean menuOpen;

  ProfileView(DetailsViewModel model, Shell shell) {
    this.model = model;
    this.shell = shell;
    Widgets.named(this, "details", "Details");
    setFitToWidth(true);
    setHbarPolicy(ScrollBarPolicy.NEVER);
    loadState.textProperty().bind(model.loadState);
    Widgets.onChange(
        refresh,
        model.profile,
        model.totals,
        model.otherFormats,
        model.marks,
        model.uses,
        model.usedBy,
        model.twins,
        model.licence);
  }

  private void rebuild() {
    // Building the tab anew would close its menu, or lose a click between press and release.
    if (menuOpen || (isPressed() && isHover())) {
      refresh.run();
      return;
    }
    setContent(
        model.totals.get().isEmpty()
            ? model.profile.get().map(this::build).orElse(null)
            : Widgets.styled(new VBox(facts(model.totals.get())), "sheet"));
  }

  private static FlowPane facts(List<Profile.Fact> facts) {
    return Widgets.styled(
        new FlowPane(
            facts.stream()
                .map(
                    fact ->
                        new VBox(Widgets.label(fact.name(), "fact-name"), new Label(fact.value())))
                .toArray(Node[]::new)),
        "facts");
  }

  private <T> void addLinks(
      VBox box, String title, List<T> files, Function<T, FileLink> link, Node... after) {
    if (files.isEmpty()) {
      return;
    }
    FlowPane links = Widgets.styled(new FlowPane(Widgets.label(title, "fact-name")), "links");
    files.stream()
        .limit(FILES_NAMED)
        .forEach(file -> links.getChildren().add(new FileLinkLine(link.apply(file), shell)));
    if (files.size() > FILES_NAMED) {
      links
          .getChildren()
          .add(
              Widgets.link(
                  "All " + Units.count(files.size()) + "…",
                  () ->
                      CommandPalette.show(
                          files.stream()
                              .map(link)
                              .map(
                                  each ->
                                      new Action(
                                          (each.text() + "   " + each.remark()).strip(),
                                          () -> each.follow(shell)))
                              .toList())));
    }
    links.getChildren().addAll(after);
    box.getChildren().add(links);
  }

  private VBox build(Profile profile) {
    VBox box = Widgets.styled(new VBox(), "sheet");
    if (!model.marks.get().note().isEmpty()) {
      box.getChildren().add(Widgets.paragraph(model.marks.get().note(), "own-note"));
    }
    profile.notes().forEach(note -> box.getChildren().add(note(note, profile.file())));
    FlowPane facts = facts(profile.facts());
    if (!model.otherFormats.get().isEmpty()) {
      HBox formats = Widgets.styled(new HBox(), "line");
      model
          .otherFormats
          .get()
          .forEach(link -> formats.getChildren().add(new FileLinkLine(link, shell)));
      facts.getChildren().add(new VBox(Widgets.label("Also as", "fact-name"), formats));
    }
    model
        .licence
        .get()
        .ifPresent(
            licence ->
                facts
                    .getChildren()
                    .add(new VBox(Widgets.label("Licence", "fact-name"), licence(licence))));
    box.getChildren().add(facts);
    addLinks(box, "Uses", model.uses.get(), link -> link);
    addLinks(
        box, model.isReading() ? "Used so far by" : "Used by", model.usedBy.get(), model::linkTo);
    addLinks(
        box,
        "Twin of",
        model.twins.get(),
        model::linkTo,
        Widgets.link(
            "Side by side",
            () ->
                shell.showTwins(
                    Stream.concat(
                            Stream.of(profile.file()),
                            model.twins.get().stream().limit(FILES_NAMED))
                        .toList())));
    Label folder = Widgets.label("In " + profile.folder(), "fact-name");
    folder.setMaxWidth(260);
    folder.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
    box.getChildren()
        .add(
            Widgets.styled(
                new FlowPane(
                    folder,
                    Widgets.label("Saved " + profile.saved(), "fact-name"),
                    loadState,
                    Widgets.link("Find similar", () -> shell.findSimilar(profile.file()))),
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
          Menus.button(
              Action.menu(
                  "Locate",
                  List.of(
                      new Action("This file…", () -> shell.locate(file, note.reference())),
                      new Action("A folder to look in for all missing files…", shell::locate))));
      locate.showingProperty().addListener((showing, was, now) -> menuOpen = now);
      box.getChildren().add(locate);
    } else if (note.severity() == Profile.Severity.OUTSIDE) {
      box.getChildren()
          .add(
              new Action(
                      "Add its folder to the search folders",
                      () -> shell.addSearchFolder(Disk.parent(Path.of(note.reference()))))
                  .button("Allow"));
    }
    return box;
  }

  private static Node licence(DetailsViewModel.Licence licence) {
    if (licence.text().isEmpty()) {
      return new Label(Disk.name(licence.file()));
    }
    Hyperlink link = Widgets.link(Disk.name(licence.file()), () -> {});
    link.setOnAction(
        event -> {
          TextArea text =
              Widgets.named(new TextArea(licence.text().get()), "licence", "The licence");
          text.setEditable(false);
          text.setWrapText(true);
          text.setPrefSize(480, 280);
          Widgets.popOver(text).show(link);
        });
    return link;
  }
}
