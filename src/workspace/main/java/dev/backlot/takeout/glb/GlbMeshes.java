package dev.backlot.takeout.glb;

import static dev.backlot.takeout.glb.GlbDocument.FLOAT;
import static dev.backlot.takeout.glb.GlbDocument.INDICES;
import static dev.backlot.takeout.glb.GlbDocument.UINT;
import static dev.backlot.takeout.glb.GlbDocument.USHORT;
import static dev.backlot.takeout.glb.GlbDocument.VERTICES;
import static dev.backlot.takeout.glb.GlbDocument.object;

import com.google.gson.JsonObject;
import dev.backlot.format.Attribute;
import dev.backlot.format.Mesh;
import dev.backlot.format.Model;
import dev.backlot.format.Primitive;
import dev.backlot.format.Variant;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.TreeMap;

/** A model's meshes, each written when a node first shows it. */
final class GlbMeshes {
  private static final String VARIANTS = "KHR_materials_variants";

  private final GlbDocument document;
  private final Model model;
  private final GlbMaterials materials;
  private final Map<List<Object>, OptionalInt> written = new HashMap<>();

  /** For a mesh and a primitive, the variants that give it each material. */
  private final Map<List<Integer>, Map<Integer, List<Integer>>> swaps = new HashMap<>();

  /** A node that has a skin may show only primitives that have joints. */
  enum Share {
    ALL,
    SKINNED,
    RIGID
  }

  GlbMeshes(GlbDocument document, Model model, GlbMaterials materials) {
    this.document = document;
    this.model = model;
    this.materials = materials;
    List<Variant> variants = model.extras().variants();
    for (int i = 0; i < variants.size(); i++) {
      for (Variant.Swap swap : variants.get(i).swaps()) {
        swaps
            .computeIfAbsent(List.of(swap.mesh(), swap.primitive()), key -> new TreeMap<>())
            .computeIfAbsent(swap.material(), key -> new ArrayList<>())
            .add(i);
      }
    }
    if (!variants.isEmpty()) {
      document.extend(
          VARIANTS,
          object(
              "variants",
              variants.stream().map(variant -> object("name", variant.name())).toList()));
    }
  }

  /** Returns nothing if that share of the mesh is empty. */
  OptionalInt index(int mesh, Share share) throws IOException {
    OptionalInt index = written.get(List.of(mesh, share));
    if (index == null) {
      index = write(mesh, share);
      written.put(List.of(mesh, share), index);
    }
    return index;
  }

  private OptionalInt write(int index, Share share) throws IOException {
    Mesh mesh = model.meshes().get(index);
    List<JsonObject> primitives = new ArrayList<>();
    for (int i = 0; i < mesh.primitives().size(); i++) {
      Primitive primitive = mesh.primitives().get(i);
      boolean skinned =
          primitive.attributes().containsKey(Attribute.JOINTS)
              && primitive.attributes().containsKey(Attribute.WEIGHTS);
      boolean drawn =
          primitive.topology() == Primitive.Topology.POINTS
              ? primitive.vertexCount() > 0
              : primitive.indexCount() > 0;
      if (drawn && (share == Share.ALL || skinned == (share == Share.SKINNED))) {
        primitives.add(write(primitive, share == Share.SKINNED));
        addVariants(
            primitives.get(primitives.size() - 1), swaps.getOrDefault(List.of(index, i), Map.of()));
      }
    }
    return primitives.isEmpty()
        ? OptionalInt.empty()
        : OptionalInt.of(
            document.add(
                "meshes",
                object(
                    "name",
                    mesh.name(),
                    "primitives",
                    primitives,
                    "weights",
                    mesh.morphs().stream().map(Mesh.Morph::weight).toList(),
                    "extras",
                    mesh.morphs().isEmpty()
                        ? null
                        : object(
                            "targetNames",
                            mesh.morphs().stream().map(Mesh.Morph::name).toList()))));
  }

  private JsonObject write(Primitive primitive, boolean skinned) throws IOException {
    Map<Attribute, ByteBuffer> streams = primitive.attributes();
    if (skinned) {
      Repairs.influences(
          Objects.requireNonNull(streams.get(Attribute.JOINTS)),
          Objects.requireNonNull(streams.get(Attribute.WEIGHTS)));
    }
    JsonObject attributes = new JsonObject();
    streams.forEach(
        (attribute, data) -> {
          switch (attribute) {
            case POSITION ->
                attributes.addProperty(
                    "POSITION", document.floats(Repairs.finite(data), 3, VERTICES, true));
            case NORMAL ->
                attributes.addProperty(
                    "NORMAL", document.floats(Repairs.unit(data, 3, 0, 3), 3, VERTICES, false));
            case TANGENT ->
                attributes.addProperty(
                    "TANGENT", document.floats(Repairs.tangents(data), 4, VERTICES, false));
            case UV0, UV1 ->
                attributes.addProperty(
                    attributes.has("TEXCOORD_0") ? "TEXCOORD_1" : "TEXCOORD_0",
                    document.floats(Repairs.finite(data), 2, VERTICES, false));
            case COLOUR ->
                attributes.addProperty(
                    "COLOR_0", document.accessor(data, USHORT, 4, VERTICES, false, true));
            case JOINTS, WEIGHTS -> {
              if (skinned) {
                attributes.addProperty(
                    attribute + "_0",
                    document.accessor(
                        data,
                        attribute == Attribute.JOINTS ? USHORT : FLOAT,
                        4,
                        VERTICES,
                        false,
                        false));
              }
            }
          }
        });

    return object(
        "attributes",
        attributes,
        "indices",
        primitive.indexCount() == 0
            ? null
            : document.accessor(
                primitive.indices(),
                primitive.indexBytes() == 2 ? USHORT : UINT,
                1,
                INDICES,
                false,
                false),
        "mode",
        switch (primitive.topology()) {
          case POINTS -> 0;
          case LINES -> 1;
          case TRIANGLES -> 4;
        },
        "material",
        materials.index(primitive.material(), uvSets(attributes)),
        "targets",
        primitive.morphs().stream().map(morph -> target(morph, primitive)).toList());
  }

  private static int uvSets(JsonObject attributes) {
    return attributes.has("TEXCOORD_1") ? 2 : attributes.has("TEXCOORD_0") ? 1 : 0;
  }

  private void addVariants(JsonObject primitive, Map<Integer, List<Integer>> choices)
      throws IOException {
    List<JsonObject> mappings = new ArrayList<>();
    for (Map.Entry<Integer, List<Integer>> choice : choices.entrySet()) {
      int material =
          materials.index(choice.getKey(), uvSets(primitive.getAsJsonObject("attributes")));
      mappings.add(object("material", material, "variants", choice.getValue()));
    }
    if (!mappings.isEmpty()) {
      document.extend(primitive, VARIANTS, object("mappings", mappings));
    }
  }

  private JsonObject target(Map<Attribute, ByteBuffer> morph, Primitive primitive) {
    ByteBuffer positions =
        Objects.requireNonNullElseGet(
            morph.get(Attribute.POSITION), () -> ByteBuffer.allocate(12 * primitive.vertexCount()));
    ByteBuffer normals =
        primitive.attributes().containsKey(Attribute.NORMAL) ? morph.get(Attribute.NORMAL) : null;
    return object(
        "POSITION",
        document.floats(Repairs.finite(positions), 3, VERTICES, true),
        "NORMAL",
        normals == null ? null : document.floats(Repairs.finite(normals), 3, VERTICES, false));
  }
}
