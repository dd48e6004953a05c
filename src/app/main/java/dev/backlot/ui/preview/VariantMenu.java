package dev.backlot.ui.preview;

import dev.backlot.ui.common.Action;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.Property;
import org.jspecify.annotations.Nullable;

/**
 * The variants that a menu offers. Those of USD, written {@code set=variant}, are listed by their
 * sets, and one of each set can be chosen at once.
 */
public final class VariantMenu {
  private VariantMenu() {}

  /** Returns the variants that a choice is made of. */
  public static List<String> namesIn(@Nullable String choice, List<String> offered) {
    if (choice == null) {
      return List.of();
    }
    return offered.contains(choice) ? List.of(choice) : List.of(choice.split(",", -1));
  }

  static Stream<Action> items(List<String> offered, Property<@Nullable String> choice) {
    List<Action> items = new ArrayList<>();
    String lastSet = "";
    for (String name : offered) {
      String set = name.substring(0, name.indexOf('=') + 1);
      if (!set.equals(lastSet)) {
        items.add(Action.SEPARATOR);
      }
      lastSet = set;
      items.add(
          new Action(
              name.replaceFirst("=", ": "),
              () -> choice.setValue(with(namesIn(choice.getValue(), offered), name, set)),
              Bindings.createBooleanBinding(
                  () -> namesIn(choice.getValue(), offered).contains(name), choice)));
    }
    return items.stream();
  }

  private static String with(List<String> chosen, String name, String set) {
    return Stream.concat(
            chosen.stream().filter(other -> other.contains("=") && !other.startsWith(set)),
            Stream.of(name))
        .sorted()
        .collect(Collectors.joining(","));
  }
}
