package dev.backlot.importer.scene;

import dev.backlot.format.Clip;
import dev.backlot.format.Extras;
import dev.backlot.format.Light;
import dev.backlot.format.Node;
import dev.backlot.format.Primitive;
import dev.backlot.format.Track;
import dev.backlot.format.Variant;
import dev.backlot.format.Viewpoint;
import dev.backlot.importer.source.Faults;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** What a reader adds to a scene that only some files have. */
public final class SceneExtras {
  /** As many as the preview draws. */
  private static final int MOST_LIGHTS = 32;

  public final List<Light> lights = new ArrayList<>();
  public final List<Viewpoint> viewpoints = new ArrayList<>();

  /** The nodes that the file hides, each with all below it. */
  public final Set<Integer> hidden = new HashSet<>();

  /** The names of the variants, which {@link Geometry#inVariant} numbers. */
  public final List<String> variants = new ArrayList<>();

  /** The level of detail of each node in such a group. */
  public final Map<Integer, Integer> levels = new HashMap<>();

  public boolean upsideDown;
  final Map<Primitive, ByteBuffer> polygons = new HashMap<>();

  final List<Track> tracks = new ArrayList<>();
  private final List<Extras.Concealed> concealed = new ArrayList<>();

  SceneExtras() {}

  /** Takes the meshes off hidden nodes, so that only a program that asks for them draws them. */
  void conceal(SceneBuilder scene) {
    BitSet unseen = new BitSet();
    for (int i = 0; i < scene.nodes.size() && !hidden.isEmpty(); i++) {
      Node node = scene.nodes.get(i);
      unseen.set(i, hidden.contains(i) || (node.parent() >= 0 && unseen.get(node.parent())));
      if (unseen.get(i) && node.mesh() >= 0) {
        concealed.add(new Extras.Concealed(i, node.mesh(), node.skin()));
        scene.nodes.set(i, new Node(node.name(), node.parent(), node.transform(), -1, -1));
      }
    }
    for (int i = 0; i < scene.clips.size() && !concealed.isEmpty(); i++) {
      Clip clip = scene.clips.get(i);
      List<Clip.Channel> kept = new ArrayList<>();
      for (Clip.Channel each : clip.channels()) {
        if (each.property() == Clip.Property.WEIGHTS && unseen.get(each.node())) {
          tracks.add(
              new Track(
                  i,
                  Track.Subject.NODE,
                  each.node(),
                  Track.WEIGHTS,
                  each.interpolation(),
                  each.times(),
                  each.values()));
        } else {
          kept.add(each);
        }
      }
      scene.clips.set(i, new Clip(clip.name(), clip.seconds(), kept));
    }
  }

  boolean concealsMeshes() {
    return !concealed.isEmpty();
  }

  /** Call once the shapes have lost their empty parts. */
  Extras build(SceneBuilder scene) {
    if (lights.size() > MOST_LIGHTS) {
      scene.warn(
          "The file has "
              + Faults.count(lights.size())
              + " lights; the preview draws the first "
              + MOST_LIGHTS
              + ".");
    }
    List<Variant> all =
        variants.stream()
            .map(name -> new Variant(name, List.of()))
            .collect(Collectors.toCollection(ArrayList::new));
    Map<Integer, List<Variant.Swap>> swaps = new HashMap<>();
    for (int mesh = 0; mesh < scene.shapes.size(); mesh++) {
      List<Geometry> parts = scene.shapes.get(mesh).parts();
      for (int part = 0; part < parts.size(); part++) {
        for (Map.Entry<Integer, Integer> use : parts.get(part).variants.entrySet()) {
          swaps
              .computeIfAbsent(use.getKey(), variant -> new ArrayList<>())
              .add(new Variant.Swap(mesh, part, use.getValue()));
        }
      }
    }
    swaps.forEach((variant, own) -> all.set(variant, new Variant(variants.get(variant), own)));
    return Extras.NONE
        .withPolygons(polygons)
        .withLevels(levels)
        .withVariants(all)
        .withLights(lights)
        .withViewpoints(viewpoints)
        .withTracks(tracks)
        .withHidden(hidden, concealed)
        .withUpsideDown(upsideDown);
  }
}
