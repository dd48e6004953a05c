package dev.backlot.importer.usd.stage;

import dev.backlot.importer.usd.layer.Numbers;
import dev.backlot.importer.usd.layer.Spec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** An object of the composed stage. Its children are composed when they are asked for. */
public final class Prim {
  public final String name;
  public final String path;
  public final @Nullable Prim parent;

  private final Composer composer;
  private final Site sites;

  /** The strongest first. */
  private final List<Opinion> opinions = new ArrayList<>(2);

  private final boolean instance;
  private final Map<String, Optional<Prim>> found = new HashMap<>(0);

  Prim(Composer composer, @Nullable Prim parent, String name, Site sites) {
    this.composer = composer;
    this.parent = parent;
    this.name = name;
    this.sites = sites;
    path = sites.path;
    boolean hasArc = false;
    for (Site site : sites.byStrength()) {
      site.specs.forEach(held -> opinions.add(new Opinion(held.spec(), held.member(), site)));
      hasArc |= site.direct;
    }
    instance = hasArc && flag("instanceable", false);
  }

  private boolean flag(String field, boolean fallback) {
    return Opinion.strongest(opinions, field, Numbers.class)
        .map(value -> value.first(0) != 0)
        .orElse(fallback);
  }

  public String type() {
    for (Opinion opinion : opinions) {
      String type = opinion.spec().text("typeName");
      if (!type.isEmpty()) {
        return type;
      }
    }
    return "";
  }

  /** Tells whether it is active, and is neither a class nor a mere override. */
  public boolean isPresent() {
    for (Opinion opinion : opinions) {
      String specifier = opinion.spec().text("specifier");
      // To inherit from a class does not make a prim one.
      if (specifier.equals("def") || (specifier.equals("class") && !opinion.site().isInherited())) {
        return specifier.equals("def") && isActive();
      }
    }
    return false;
  }

  public boolean isActive() {
    return flag("active", true);
  }

  /** Tells whether any layer gives it a field of metadata. */
  public boolean has(String field) {
    return opinions.stream().anyMatch(opinion -> opinion.spec().has(field));
  }

  /** Returns a list of numbers in its metadata. */
  public List<Double> numbers(String field) {
    return Opinion.compose(
        opinions,
        field,
        (item, site) -> item instanceof Double id ? Optional.of(id) : Optional.empty());
  }

  public Property property(String property) {
    List<Opinion> own = List.of();
    for (Opinion opinion : opinions) {
      Spec spec = opinion.spec().properties().get(property);
      if (spec != null) {
        own = own.isEmpty() ? new ArrayList<>(1) : own;
        own.add(new Opinion(spec, opinion.member(), opinion.site()));
      }
    }
    return own.isEmpty() ? Property.NONE : new Property(own, composer.start);
  }

  /** Returns the names of the properties that begin so, in a dictionary's order. */
  public SortedSet<String> propertyNames(String prefix) {
    SortedSet<String> names =
        new TreeSet<>(String.CASE_INSENSITIVE_ORDER.thenComparing(Comparator.naturalOrder()));
    for (Opinion opinion : opinions) {
      for (String property : opinion.spec().properties().keySet()) {
        if (property.startsWith(prefix)) {
          names.add(property);
        }
      }
    }
    return names;
  }

  Site sitesOf(String child) {
    return sites.below(child, instance);
  }

  /** Composes each child as it is reached, and keeps none, so that a walk takes little memory. */
  public Iterable<Prim> children() {
    Set<String> names = new LinkedHashSet<>();
    for (int i = opinions.size() - 1; i >= 0; i--) {
      if (!instance || opinions.get(i).site().isBelowOwnArc()) {
        names.addAll(opinions.get(i).spec().children().keySet());
      }
    }
    return () ->
        names.stream().map(child -> composer.compose(this, child, sitesOf(child))).iterator();
  }

  /** Returns the prim at a path below this one, and keeps it. */
  public Optional<Prim> find(String below) {
    Optional<Prim> prim = Optional.of(this);
    for (String step : below.split("/", -1)) {
      prim = step.isEmpty() ? prim : prim.flatMap(owner -> owner.child(step));
    }
    return prim;
  }

  private Optional<Prim> child(String child) {
    if (!found.containsKey(child)) {
      // An arc that needs this prim while it is being composed finds nothing.
      found.put(child, Optional.empty());
      Site own = sitesOf(child);
      if (!own.isEmpty()) {
        found.put(child, Optional.of(composer.compose(this, child, own)));
      }
    }
    return found.get(child);
  }

  /**
   * Returns a key that is equal for prims whose descendants are the same: instances, and prims that
   * refer to a file and change nothing inside it. For others it returns nothing.
   */
  public Optional<Object> contents() {
    List<Object> key = new ArrayList<>();
    boolean shared = false;
    for (Site site : sites.byStrength()) {
      if (site.isBelowOwnArc()) {
        if (!instance && site.direct && site.arc.open() && site.mayNameItsSurroundings()) {
          return Optional.empty();
        }
        shared = true;
        key.add(site.specs);
        key.add(site.time());
      } else if (!instance
          && site.specs.stream().anyMatch(own -> !own.spec().children().isEmpty())) {
        return Optional.empty();
      } else {
        // Its classes may speak of the descendants, and its arc decides which paths get through.
        key.add(site.stack);
        key.add(site.arc.open());
      }
    }
    return shared ? Optional.of(key) : Optional.empty();
  }
}
