package dev.backlot.ui.preview;

import dev.backlot.render.scene.TextureView;
import dev.backlot.render.scene.ViewMode;
import dev.backlot.ui.common.Action;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.Observable;
import javafx.beans.binding.Bindings;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;

/** Groups the actions into menus. Each call makes new items, as an item has only one place. */
public final class PreviewMenus {
  private static final int LONGEST = 30;

  private final PreviewViewModel preview;
  private final PreviewActions actions;

  PreviewMenus(PreviewViewModel preview, PreviewActions actions) {
    this.preview = preview;
    this.actions = actions;
  }

  List<MenuItem> all(List<Action> saves, List<MenuItem> tools) {
    return sections(
        items(List.of(actions.frame())),
        List.of(
            menu("Camera", camera()),
            menu("Shading", modes()),
            changing("Variant", preview.stage.variants, actions::variants),
            menu("Light", light()),
            menu("Guides", items(List.of(actions.grid(), actions.bounds(), actions.skeleton()))),
            menu("Animation", animation()),
            menu("Parts", parts()),
            menu("Texture", texture()),
            menu("Review", tools)),
        items(saves));
  }

  List<MenuItem> camera() {
    return sections(
        items(actions.views()),
        items(List.of(actions.orthographic(), actions.turntable(), actions.keepCamera())),
        List.of(
            changing("The file's cameras", preview.stage.viewpoints, actions::viewpoints),
            menu("Up axis", items(actions.upAxes())),
            menu("Move", sections(items(actions.nudges()), items(actions.zooms())))));
  }

  List<MenuItem> modes() {
    return sections(
        items(actions.modes(ViewMode.SHADED, ViewMode.TEXEL_DENSITY)),
        items(actions.modes(ViewMode.BASE_COLOUR, ViewMode.VERTEX_COLOUR)),
        items(actions.nextModes()));
  }

  List<MenuItem> light() {
    LightActions light = new LightActions(preview, actions);
    return sections(
        List.of(
            changing("Environment", preview.environmentChoices(), light::environments),
            menu("Tone mapping", items(light.tones()))),
        items(light.switches()),
        items(light.adjustments()));
  }

  private List<MenuItem> animation() {
    return sections(
        items(List.of(actions.play(), actions.stepBack(), actions.stepOn())),
        items(actions.nextClips()),
        items(List.of(actions.inPlace())),
        List.of(
            changing("Clip", preview.stage.playback.edition, actions::clips),
            menu("Speed", items(actions.speeds()))));
  }

  private List<MenuItem> parts() {
    return items(
        List.of(
            actions.hide(),
            actions.isolate(),
            actions.showAll(),
            actions.nextLevel(),
            actions.resetMorphs()));
  }

  private List<MenuItem> texture() {
    return sections(
        items(Stream.of(TextureView.Channel.values()).map(actions::channel).toList()),
        items(List.of(actions.actualSize(), actions.tiled(), actions.sky())),
        List.of(changing("Mip level", preview.textureView.levels, actions::mips)));
  }

  private static Menu changing(String text, Observable source, Supplier<List<Action>> choices) {
    Menu menu = new Menu(text);
    follow(menu.getItems(), source, choices);
    menu.disableProperty().bind(Bindings.isEmpty(menu.getItems()));
    return menu;
  }

  /** Keeps a menu's items in step with a list of choices. */
  public static void follow(
      List<MenuItem> items, Observable source, Supplier<List<Action>> choices) {
    Runnable fill =
        () -> {
          items.clear();
          List<Action> all = choices.get();
          items.addAll(items(all.size() > LONGEST ? all.subList(0, LONGEST - 1) : all));
          if (all.size() > LONGEST) {
            // A menu makes every row that it has, and takes seconds over thousands.
            items.add(new Action("More…", () -> ChoiceList.show(all)).menuItem());
          }
        };
    source.subscribe(fill);
    fill.run();
  }

  public static List<MenuItem> items(List<Action> actions) {
    return actions.stream().map(Action::menuItem).toList();
  }

  private static Menu menu(String text, List<MenuItem> items) {
    Menu menu = new Menu(text);
    menu.getItems().setAll(items);
    return menu;
  }

  @SafeVarargs
  public static List<MenuItem> sections(List<? extends MenuItem>... sections) {
    List<MenuItem> items = new ArrayList<>();
    for (List<? extends MenuItem> section : sections) {
      if (!items.isEmpty()) {
        items.add(new SeparatorMenuItem());
      }
      items.addAll(section);
    }
    return items;
  }
}
