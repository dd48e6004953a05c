package dev.backlot.ui.details;

import dev.backlot.marks.Mark;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Widgets;
import dev.backlot.ui.marks.MarkActions;
import dev.backlot.workspace.library.Place;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/**
 * The asset's name, star, tags and collections. What is changed here is changed for the selection.
 */
final class MarksBar extends HBox {
  private static final PseudoClass ON = PseudoClass.getPseudoClass("on");
  private static final int MOST_CHIPS = 6;

  MarksBar(DetailsViewModel model, MarkActions actions, Action copy) {
    Widgets.named(Widgets.styled(this, "marks-bar"), "marks", "Marks");
    setMinWidth(0);
    Label name = Widgets.label("", "asset-name");
    name.textProperty().bind(model.title);
    name.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
    ButtonBase star = actions.favourite.tool(Feather.STAR);
    Region shape = Widgets.styled(new Region(), "star");
    star.setGraphic(shape);
    HBox chips = Widgets.styled(new HBox(), "chips");
    chips.setMinWidth(0);
    chips.setPrefWidth(0);
    setHgrow(chips, Priority.ALWAYS);
    Widgets.clip(chips);
    getChildren()
        .addAll(
            name,
            star,
            chips,
            actions.tag.tool(Feather.TAG),
            actions.collect.tool(Feather.PACKAGE),
            actions.note.tool(Feather.EDIT_3),
            copy.tool("Copy to…"));
    model.marks.subscribe(
        marks -> {
          shape.pseudoClassStateChanged(ON, marks.favourite());
          List<Place> places =
              Stream.concat(
                      marks.tags().stream().map(tag -> Place.of(Mark.Kind.TAG, tag)),
                      marks.collections().stream()
                          .map(collection -> Place.of(Mark.Kind.COLLECTION, collection)))
                  .toList();
          chips
              .getChildren()
              .setAll(
                  places.stream().limit(MOST_CHIPS).map(place -> chip(place, actions)).toList());
          if (places.size() > MOST_CHIPS) {
            chips
                .getChildren()
                .add(
                    Widgets.described(
                        Widgets.label("+" + (places.size() - MOST_CHIPS), "muted"),
                        places.stream()
                            .skip(MOST_CHIPS)
                            .map(Place::name)
                            .collect(Collectors.joining(", "))));
          }
        });
  }

  private static Node chip(Place place, MarkActions actions) {
    boolean tag = place.kind() == Place.Kind.TAG;
    Label name =
        Widgets.described(
            new Label(place.name(), tag ? null : new FontIcon(Feather.PACKAGE)), place.name());
    return Widgets.styled(
        new HBox(
            name,
            new Action(
                    (tag ? "Remove the tag " : "Take out of ") + place.name(),
                    () -> actions.set(place, false))
                .tool(Feather.X)),
        "chip");
  }
}
