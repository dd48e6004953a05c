package dev.backlot.importer.usd.stage;

import dev.backlot.importer.usd.layer.ListEdit;
import dev.backlot.importer.usd.layer.Spec;
import dev.backlot.importer.usd.layer.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * One place that has a say in a prim: a path in a stack of layers. A prim's sites form a tree,
 * whose branches are the arcs that led to them.
 */
final class Site {
  /** The kinds of arc, the strongest first. */
  enum Kind {
    ROOT,
    INHERIT,
    VARIANT,
    REFERENCE,
    PAYLOAD,
    SPECIALIZE;

    boolean isClass() {
      return this == INHERIT || this == SPECIALIZE;
    }
  }

  /**
   * How a site hangs on its parent.
   *
   * @param source the prim that the arc leads to, which is this site's or an ancestor of it
   * @param target the prim in the parent that has the arc
   * @param open whether paths outside the source mean the same in the parent
   * @param time from this site's time to its parent's
   */
  record Arc(Kind kind, String source, String target, boolean open, Values.TimeOffset time) {
    static final Arc NONE = new Arc(Kind.ROOT, "", "", true, Values.TimeOffset.NONE);

    /** Moves a path below the source to the target, and leaves any other. */
    String move(String path) {
      return isWithin(path, source) ? target + path.substring(source.length()) : path;
    }
  }

  final LayerStack stack;
  final String path;
  final List<LayerStack.Held> specs;
  final List<Site> children = new ArrayList<>(0);
  Arc arc = Arc.NONE;
  @Nullable Site parent;

  /** Whether its arc was written on this prim, and not on an ancestor. */
  boolean direct;

  Site(LayerStack stack, String path, List<LayerStack.Held> specs) {
    this.stack = stack;
    this.path = path;
    this.specs = specs;
  }

  /** Tells whether a path is that of a prim, or of something below it. */
  static boolean isWithin(String path, String prim) {
    return path.startsWith(prim)
        && (path.length() == prim.length()
            || path.charAt(prim.length()) == '/'
            || path.charAt(prim.length()) == '.');
  }

  /**
   * Returns the sites that this tree gives a child prim.
   *
   * @param instance whether only the prim's own arcs may speak of its children
   */
  Site below(String name, boolean instance) {
    boolean muted = instance && !direct;
    List<LayerStack.Held> own = new ArrayList<>(1);
    for (int i = 0; !muted && i < specs.size(); i++) {
      Spec child = specs.get(i).spec().children().get(name);
      if (child != null) {
        own.add(new LayerStack.Held(child, specs.get(i).member()));
      }
    }
    Site site = new Site(stack, path + "/" + name, own);
    site.arc = arc;
    for (Site child : children) {
      Site lower = child.below(name, muted);
      if (!lower.isEmpty()) {
        lower.parent = site;
        site.children.add(lower);
      }
    }
    return site;
  }

  boolean isEmpty() {
    return specs.isEmpty() && children.isEmpty();
  }

  /** Adds an arc of this prim's own, which is stronger than an ancestor's of the same kind. */
  void attach(Site child, Arc how) {
    child.arc = how;
    child.parent = this;
    child.direct = true;
    int at = children.size();
    for (; at > 0; at--) {
      Site before = children.get(at - 1);
      int order = before.arc.kind.compareTo(how.kind);
      if (order < 0 || (order == 0 && before.direct)) {
        break;
      }
    }
    children.add(at, child);
  }

  /** Returns the tree, the strongest first. What is specialized is weaker than all else. */
  List<Site> byStrength() {
    List<Site> all = new ArrayList<>();
    List<Site> weaker = new ArrayList<>(List.of(this));
    for (int i = 0; i < weaker.size(); i++) {
      weaker.get(i).list(all, weaker);
    }
    return all;
  }

  private void list(List<Site> all, List<Site> weaker) {
    all.add(this);
    for (Site child : children) {
      if (child.arc.kind == Kind.SPECIALIZE) {
        weaker.add(child);
      }
    }
    for (Site child : children) {
      if (child.arc.kind != Kind.SPECIALIZE) {
        child.list(all, weaker);
      }
    }
  }

  /** Tells whether an arc of the prim's own leads here. */
  boolean isBelowOwnArc() {
    return direct || (parent != null && parent.isBelowOwnArc());
  }

  /**
   * Tells whether its layers name something in a prim that an ancestor's arc has brought along,
   * which is another in each place where that is used.
   */
  boolean mayNameItsSurroundings() {
    for (Site above = parent; above != null; above = above.parent) {
      if (!above.isBelowOwnArc() && !above.arc.source.isEmpty() && stack.names(above.arc.source)) {
        return true;
      }
    }
    return false;
  }

  /** Tells whether the prim itself inherits from this site, or from one that leads here. */
  boolean isInherited() {
    return (direct && arc.kind == Kind.INHERIT) || (parent != null && parent.isInherited());
  }

  /** Returns the way from this site's time to the stage's. */
  Values.TimeOffset time() {
    return parent == null ? Values.TimeOffset.NONE : parent.time().after(arc.time);
  }

  /** Returns what a path that is written here is called in the stage, if it is there. */
  Optional<String> onStage(String written) {
    if (parent == null) {
      return Optional.of(written);
    }
    return arc.open || isWithin(written, arc.source)
        ? parent.onStage(arc.move(written))
        : Optional.empty();
  }

  /** Applies each layer's edits of a list, from the weakest up. */
  <T> List<T> compose(String field, BiFunction<Object, LayerStack.Member, Optional<T>> meaning) {
    List<T> list = List.of();
    for (int i = specs.size() - 1; i >= 0; i--) {
      LayerStack.Held held = specs.get(i);
      ListEdit edit = held.spec().get(field, ListEdit.class).orElse(null);
      if (edit != null) {
        list = edit.applyTo(list, item -> meaning.apply(item, held.member()));
      }
    }
    return list;
  }

  List<String> composeNames(String field) {
    return compose(
        field,
        (item, member) -> item instanceof String name ? Optional.of(name) : Optional.empty());
  }
}
