package dev.backlot.ui.details;

import dev.backlot.base.Srgb;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.facts.Units;
import dev.backlot.format.Layers;
import dev.backlot.format.Material;
import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
import dev.backlot.startup.LazyContent;
import dev.backlot.ui.common.Shell;
import dev.backlot.ui.common.Widgets;
import dev.backlot.ui.marks.MarkActions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.scene.paint.Color;
import javafx.scene.shape.Circle;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The selected asset's name and marks, over the tabs that describe it. */
public final class DetailsPane extends BorderPane {

  private final DetailsViewModel model;
  private final Shell shell;

  /** Takes the preview's tree of parts, to show as a tab. */
  public DetailsPane(DetailsViewModel model, Node parts, MarkActions marks, Shell shell) {
    this.model = model;
    this.shell = shell;
    TabPane tabs = Widgets.named(new TabPane(), "detail-tabs", "About the selected asset");
    tabs.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
    setTop(new MarksBar(model, marks));
    setCenter(tabs);
    setMinSize(0, 34);

    ObservableValue<List<Material>> all = model.surfaces.map(DetailsViewModel.Surfaces::materials);
    ListView<Material> materials = list("materials", "Materials", all, this::material);
    model.surfaces.subscribe(surfaces -> materials.refresh());
    materials.setPlaceholder(
        Widgets.emptyState(
            Feather.DROPLET, "No materials", "Select a model to see its materials."));
    ListView<Link> uses = links("uses", "Uses", model.uses, link -> link);
    uses.setPlaceholder(
        Widgets.emptyState(
            Feather.LINK,
            "Uses no other file",
            "A model's textures and material libraries are listed here."));
    ListView<CatalogEntry> usedBy =
        links(
            "used-by",
            "Used by",
            model.usedBy,
            user -> new Link(model.shorten(user.path()), user.path(), "", false));
    usedBy.setPlaceholder(
        Widgets.emptyState(
            Feather.LINK, "Not used here", "The models that use a texture are listed here."));
    Label caveat = Widgets.label("", "caution", "sheet");
    model.usedByCaveat.subscribe(
        text -> {
          caveat.setText(text);
          Widgets.show(caveat, !text.isEmpty());
        });

    tabs.getTabs()
        .addAll(
            LazyContent.tab("Details", new ProfileView(model, shell)),
            LazyContent.tab("Parts", parts),
            counted("Materials", all, materials),
            counted("Uses", model.uses, uses),
            counted("Used by", model.usedBy, new BorderPane(usedBy, caveat, null, null, null)));
  }

  private static Tab counted(String title, ObservableValue<? extends List<?>> items, Node content) {
    Tab tab = LazyContent.tab(title, content);
    items.subscribe(all -> tab.setText(Widgets.counted(title, all.size())));
    return tab;
  }

  private <T> ListView<T> links(
      String id, String name, ObservableValue<List<T>> items, Function<T, Link> link) {
    ListView<T> list = list(id, name, items, item -> new LinkLine(link.apply(item), shell));
    list.setFixedCellSize(24);
    list.setOnKeyPressed(
        event -> {
          if (event.getCode() == KeyCode.ENTER) {
            Optional.ofNullable(list.getSelectionModel().getSelectedItem())
                .map(link)
                .ifPresent(chosen -> chosen.follow(shell));
          }
        });
    return list;
  }

  private static <T> ListView<T> list(
      String id, String name, ObservableValue<List<T>> items, Function<T, Node> view) {
    ListView<T> list = Widgets.named(Widgets.styled(new ListView<>(), "sheet-list"), id, name);
    items.subscribe(all -> list.setItems(FXCollections.observableList(all)));
    list.setCellFactory(
        unused ->
            new ListCell<>() {
              @Override
              protected void updateItem(@Nullable T item, boolean empty) {
                super.updateItem(item, empty);
                setPrefWidth(0);
                setGraphic(item == null ? null : view.apply(item));
              }
            });
    return list;
  }

  private Node material(Material material) {
    Circle swatch = Widgets.styled(new Circle(7, onScreen(material.baseColour())), "swatch");
    Label name =
        Widgets.label(material.name().isEmpty() ? "(unnamed)" : material.name(), "text-bold");
    VBox box =
        Widgets.styled(
            new VBox(
                Widgets.styled(
                    new HBox(swatch, name, Widgets.label(summary(material), "muted")), "line")),
            "material");
    if (!material.layers().factors().isEmpty()) {
      box.getChildren().add(Widgets.styled(Widgets.paragraph(layers(material.layers())), "muted"));
    }
    List<Link> textures = model.surfaces.get().textures();
    material
        .textures()
        .forEach(
            (use, binding) -> {
              if (binding.texture() < textures.size()) {
                LinkLine line = new LinkLine(textures.get(binding.texture()), shell);
                line.getChildren().add(0, Widgets.label(words(use), "muted", "slot"));
                box.getChildren().add(line);
              }
            });
    return box;
  }

  private static String summary(Material material) {
    List<String> words = new ArrayList<>();
    words.add(
        switch (material.shading()) {
          case UNLIT -> "unlit";
          case SPECULAR_GLOSSINESS -> "glossiness " + Units.figure(1 - material.roughness());
          case METALLIC_ROUGHNESS ->
              "metallic "
                  + Units.figure(material.metallic())
                  + " · roughness "
                  + Units.figure(material.roughness());
        });
    words.add(words(material.alpha()));
    if (material.doubleSided()) {
      words.add("double-sided");
    }
    return String.join(" · ", words);
  }

  private static String layers(Layers layers) {
    return layers.factors().keySet().stream()
        .sorted()
        .map(
            term -> {
              Vec3 value = layers.colour(term);
              return words(term)
                  + " "
                  + (term.isColour()
                          ? DoubleStream.of(value.x(), value.y(), value.z())
                          : DoubleStream.of(value.x()))
                      .mapToObj(Units::figure)
                      .collect(Collectors.joining(", "));
            })
        .collect(Collectors.joining(" · "));
  }

  private static String words(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  private static Color onScreen(Vec4 linear) {
    return Color.color(encode(linear.x()), encode(linear.y()), encode(linear.z()));
  }

  private static double encode(double linear) {
    return linear > 0 ? Math.min(1, Srgb.fromLinear(linear)) : 0;
  }
}
