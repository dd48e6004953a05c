package dev.backlot.ui.details;

import dev.backlot.base.Srgb;
import dev.backlot.catalog.facts.Units;
import dev.backlot.format.Layers;
import dev.backlot.format.Material;
import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
import dev.backlot.startup.LazyContent;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Shell;
import dev.backlot.ui.common.Widgets;
import dev.backlot.ui.marks.MarkActions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.scene.paint.Color;
import javafx.scene.shape.Circle;

/** The selected asset's name and marks, over the tabs that describe it. */
public final class DetailsPane extends BorderPane {

  private final DetailsViewModel model;
  private final Shell shell;

  /** Takes the preview's tree of parts, to show as a tab. */
  public DetailsPane(
      DetailsViewModel model, Node parts, MarkActions marks, Action copy, Shell shell) {
    this.model = model;
    this.shell = shell;
    TabPane tabs = Widgets.named(new TabPane(), "detail-tabs", "About the selected asset");
    tabs.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
    setTop(new MarksBar(model, marks, copy));
    setCenter(tabs);
    setMinSize(0, 34);
    Stream.of(getTop(), tabs)
        .forEach(part -> part.visibleProperty().bind(model.title.isNotEmpty()));

    ObservableValue<List<Material>> all = model.surfaces.map(DetailsViewModel.Surfaces::materials);
    ListView<Material> materials =
        Widgets.styled(Widgets.list("materials", "Materials", 0, this::material), "sheet-list");
    materials.setPlaceholder(Widgets.label("No materials", "muted"));
    Tab materialsTab = LazyContent.tab("Materials", materials);
    all.subscribe(
        now -> {
          materials.getItems().setAll(now);
          materialsTab.setText(Widgets.counted("Materials", now.size()));
        });
    model.surfaces.subscribe(surfaces -> materials.refresh());
    tabs.getTabs()
        .addAll(
            LazyContent.tab("Details", new ProfileView(model, shell)),
            LazyContent.tab("Parts", parts),
            materialsTab);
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
    List<FileLink> textures = model.surfaces.get().textures();
    material
        .textures()
        .forEach(
            (use, binding) -> {
              if (binding.texture() < textures.size()) {
                FileLinkLine line = new FileLinkLine(textures.get(binding.texture()), shell);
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
