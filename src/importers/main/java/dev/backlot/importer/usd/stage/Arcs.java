package dev.backlot.importer.usd.stage;

import dev.backlot.importer.source.Faults;
import dev.backlot.importer.usd.layer.Spec;
import dev.backlot.importer.usd.layer.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Follows the arcs of one prim, and adds the sites that they lead to. */
final class Arcs {
  private static final int MOST_SITES = 10_000;

  private final Composer composer;
  private final Site root;
  private final Map<Site, List<String>> undecided = new HashMap<>();
  private final Map<String, String> selected = new HashMap<>();
  private int added;

  /** A reference, as list edits compare it. */
  private record Named(String file, String prim, Values.TimeOffset time) {}

  private record Written(Values.Reference reference, LayerStack.Member member) {}

  Arcs(Composer composer, Site root) {
    this.composer = composer;
    this.root = root;
  }

  /** Variants come last, since any site may hold the selection. */
  void follow() {
    followAll(root);
    boolean more = !undecided.isEmpty();
    while (more) {
      more = addNextVariant();
    }
    undecided.forEach((site, sets) -> sets.forEach(set -> offer(site, set)));
  }

  private void followAll(Site tree) {
    Composer.limit(++composer.depth, Composer.DEEPEST, "arcs within arcs");
    List<Site> sites = tree.byStrength();
    added += sites.size();
    composer.countSites(sites.size());
    Composer.limit(added, MOST_SITES, "arcs to one prim");
    for (Site site : sites) {
      // A site's own classes are stronger than those that its references bring, so they come first.
      site.composeNames("inheritPaths").forEach(path -> addClass(site, path, Site.Kind.INHERIT));
      site.composeNames("specializes").forEach(path -> addClass(site, path, Site.Kind.SPECIALIZE));
      addReferences(site, "references", Site.Kind.REFERENCE);
      addReferences(site, "payload", Site.Kind.PAYLOAD);
      List<String> sets = site.composeNames("variantSetNames");
      if (!sets.isEmpty()) {
        undecided.put(site, new ArrayList<>(sets));
      }
    }
    composer.depth--;
  }

  private void addReferences(Site site, String field, Site.Kind kind) {
    Map<Named, Written> written = new HashMap<>();
    List<Named> list =
        site.compose(
            field,
            (item, member) -> {
              if (!(item instanceof Values.Reference arc)) {
                return Optional.empty();
              }
              Named name = new Named(member.layer().anchored(arc.asset()), arc.prim(), arc.time());
              written.put(name, new Written(arc, member));
              return Optional.of(name);
            });
    list.forEach(name -> addReference(site, Objects.requireNonNull(written.get(name)), kind));
  }

  private void addReference(Site site, Written arc, Site.Kind kind) {
    String asset = arc.reference.asset();
    Layer from = arc.member.layer();
    Layer layer = asset.isEmpty() ? site.stack.root : composer.files.open(asset, from).orElse(null);
    if (layer == null) {
      return;
    }
    String path = arc.reference.prim().isEmpty() ? defaultPrim(layer) : arc.reference.prim();
    Site target = reach(site, composer.stackOf(layer), path).orElse(null);
    if (target == null || target.isEmpty()) {
      composer.warnings.accept(
          "A reference to %s in %s leads %s, and is left out."
              .formatted(
                  path.isEmpty() ? "the default prim" : Faults.quote(path),
                  Faults.quote(layer.asset.name()),
                  target == null && !path.isEmpty() ? "back to itself" : "nowhere"));
      return;
    }
    Values.TimeOffset time =
        LayerStack.timeOf(asset.isEmpty() ? from : layer, arc.reference, arc.member);
    site.attach(target, new Site.Arc(kind, path, site.path, asset.isEmpty(), time));
    List<Site> brought = target.byStrength();
    followAll(target);
    // A prim below the root brings the classes of its ancestors.
    for (Site inner : brought) {
      if (!asset.isEmpty() && inner.arc.kind().isClass() && inner.stack == target.stack) {
        addClass(site, target.arc.move(inner.path), inner.arc.kind());
      }
    }
  }

  private static String defaultPrim(Layer layer) {
    String name = layer.root.text("defaultPrim");
    return name.isEmpty() || name.startsWith("/") ? name : "/" + name;
  }

  /** Returns the sites that a prim has from its ancestors; nothing if it would hold itself. */
  private Optional<Site> reach(Site from, LayerStack stack, String path) {
    for (Site above = from; above != null; above = above.parent) {
      if (above.stack == stack
          && (Site.isWithin(above.path, path) || Site.isWithin(path, above.path))) {
        return Optional.empty();
      }
    }
    int last = path.lastIndexOf('/');
    if (last < 0) {
      return Optional.empty();
    }
    return Optional.of(
        composer
            .rootOf(stack)
            .find(path.substring(0, last))
            .map(parent -> parent.sitesOf(path.substring(last + 1)))
            .orElseGet(() -> new Site(stack, path, List.of())));
  }

  /** A class is also looked up in each stack that has led here, where it is stronger. */
  private void addClass(Site site, String written, Site.Kind kind) {
    List<Site> classes = new ArrayList<>();
    String path = written;
    boolean other = true;
    for (Site owner = site; owner != null; owner = owner.parent) {
      Site target = other ? reach(owner, owner.stack, path).orElse(null) : null;
      if (target != null && !target.isEmpty() && !has(owner, target)) {
        owner.attach(target, new Site.Arc(kind, path, owner.path, true, Values.TimeOffset.NONE));
        classes.add(target);
      }
      String outside = owner.arc.move(path);
      other = !outside.equals(path) || (owner.parent != null && owner.parent.stack != owner.stack);
      path = outside;
    }
    classes.forEach(this::followAll);
  }

  private static boolean has(Site owner, Site target) {
    return owner.children.stream()
        .anyMatch(child -> child.stack == target.stack && child.path.equals(target.path));
  }

  /** Takes the strongest set that has a selection. One that has none may get it from a variant. */
  private boolean addNextVariant() {
    List<Site> sites = root.byStrength();
    for (Site site : sites) {
      List<String> sets = undecided.getOrDefault(site, List.of());
      for (String set : sets) {
        composer.countSites(sites.size());
        String name = selection(set, site, sites).orElse(null);
        if (name != null) {
          sets.remove(set);
          selected.put(set, name);
          offer(site, set);
          addVariant(site, set, name);
          return true;
        }
      }
    }
    return false;
  }

  private Optional<String> selection(String set, Site owner, List<Site> sites) {
    return composer
        .variants
        .chosen(set, variantsOf(owner, set))
        .or(() -> Optional.ofNullable(selected.get(set)))
        .or(
            () ->
                sites.stream()
                    .flatMap(site -> site.specs.stream())
                    .flatMap(held -> held.spec().get("variantSelection", Object.class).stream())
                    .map(all -> all instanceof Map<?, ?> map ? map.get(set) : null)
                    .filter(String.class::isInstance)
                    .map(String.class::cast)
                    .findFirst());
  }

  private static List<String> variantsOf(Site site, String set) {
    return site.specs.stream()
        .flatMap(held -> held.spec().variantSets().getOrDefault(set, Map.of()).keySet().stream())
        .toList();
  }

  private void offer(Site site, String set) {
    composer.variants.offer(set, variantsOf(site, set));
  }

  private void addVariant(Site site, String set, String name) {
    List<LayerStack.Held> specs = new ArrayList<>();
    for (LayerStack.Held held : site.specs) {
      Spec variant = held.spec().variantSets().getOrDefault(set, Map.of()).get(name);
      if (variant != null) {
        specs.add(new LayerStack.Held(variant, held.member()));
      }
    }
    Site variant = new Site(site.stack, site.path, specs);
    site.attach(variant, new Site.Arc(Site.Kind.VARIANT, "", "", true, Values.TimeOffset.NONE));
    followAll(variant);
  }
}
