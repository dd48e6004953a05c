package dev.backlot.importer.usd.stage;

import dev.backlot.compiler.CompileException;
import dev.backlot.importer.source.Faults;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * The variants that a stage offers, and those that the user has chosen. A choice is written {@code
 * set=variant}, and holds for every prim whose set of that name has the variant.
 */
public final class VariantChoices {
  private static final int MOST_OFFERED = 1000;

  private final List<String> wanted;
  private final Set<String> used = new HashSet<>();
  private final SortedSet<String> offered = new TreeSet<>();

  /** Takes choices that are parted by commas. */
  public VariantChoices(String choices) {
    wanted = choices.isEmpty() ? List.of() : List.of(choices.split(",", -1));
  }

  Optional<String> chosen(String set, List<String> variants) {
    Optional<String> choice =
        variants.stream().filter(name -> wanted.contains(set + "=" + name)).findFirst();
    choice.ifPresent(name -> used.add(set + "=" + name));
    return choice;
  }

  void offer(String set, List<String> variants) {
    variants.stream()
        .takeWhile(name -> offered.size() < MOST_OFFERED)
        .forEach(name -> offered.add(set + "=" + name));
  }

  public List<String> offered() {
    return List.copyOf(offered);
  }

  /** Fails if none of the choices has been met, and warns if only some have. */
  public void check(Consumer<String> warnings) throws CompileException {
    for (String choice : wanted) {
      String message = "It has no variant " + Faults.quote(choice);
      if (used.isEmpty()) {
        throw Faults.unsupported(
            message + (offered.isEmpty() ? "." : ", only " + String.join(", ", offered) + "."));
      } else if (!used.contains(choice)) {
        warnings.accept(message + " beside the others that are chosen.");
      }
    }
  }
}
