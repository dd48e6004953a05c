package dev.backlot.takeout.glb;

import static dev.backlot.takeout.glb.GlbAccessors.USHORT;
import static dev.backlot.takeout.glb.GlbDocument.VERTICES;
import static dev.backlot.takeout.glb.GlbDocument.object;

import com.google.gson.JsonObject;
import dev.backlot.format.Attribute;
import dev.backlot.format.Bounds;
import dev.backlot.format.Mesh;
import dev.backlot.format.Model;
import dev.backlot.format.MorphOffsets;
import dev.backlot.format.Primitive;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;

/** A model's meshes, each written when a node first shows it. */
final class GlbMeshes {
  private static final String VARIANTS = "KHR_materials_variants";

  /** The offsets of normals are rounded as lengths in a mesh of this size are. */
  private static final double NORMAL_EXTENT = 16;

  private final GlbDocument document;
  private final Model model;
  private final GlbMaterials materials;
  private final Map<List<Object>, OptionalInt> written = new HashMap<>();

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
    if (model.primitives().anyMatch(primitive -> !primitive.variants().isEmpty())) {
      document.extend(
          VARIANTS,
          object("variants", model.variants().stream().map(name -> object("name", name)).toList()));
    }
  }

  /** Returns nothing if that share of the mesh is empty. */
  OptionalInt index(int mesh, Share share) throws IOException {
    OptionalInt index = written.get(List.of(mesh, share));
    if (index == null) {
      index = write(model.meshes().get(mesh), share);
      written.put(List.of(mesh, share), index);
    }
    return index;
  }

  private OptionalInt write(Mesh mesh, Share share) throws IOException {
    List<JsonObject> primitives = new ArrayList<>();
    double extent =
        mesh.primitives().stream()
            .map(Primitive::bounds)
            .reduce(Bounds::with)
            .orElse(Bounds.NONE)
            .size()
            .largest();
    for (Primitive primitive : mesh.primitives()) {
      boolean skinned = primitive.has(Attribute.JOINTS) && primitive.has(Attribute.WEIGHTS);
      if (primitive.count(primitive.topology()) > 0
          && (share == Share.ALL || skinned == (share == Share.SKINNED))) {
        primitives.add(write(primitive, share == Share.SKINNED, extent));
      }
    }
    JsonObject json =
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
                : object("targetNames", mesh.morphs().stream().map(Mesh.Morph::name).toList()));
    return primitives.isEmpty()
        ? OptionalInt.empty()
        : OptionalInt.of(document.add("meshes", document.withMetadata(json, mesh.metadata())));
  }

  private JsonObject write(Primitive primitive, boolean skinned, double extent) throws IOException {
    int uvSets = (int) primitive.attributes().keySet().stream().filter(Attribute::isUvs).count();
    JsonObject json =
        object(
            "attributes",
            attributes(primitive, skinned, extent),
            "indices",
            primitive.indexCount() == 0 ? null : document.accessors.indices(primitive),
            "mode",
            switch (primitive.topology()) {
              case POINTS -> 0;
              case LINES -> 1;
              case TRIANGLES -> 4;
            },
            "material",
            materials.index(primitive.material(), uvSets),
            "targets",
            primitive.morphs().stream()
                .map(
                    morph ->
                        object(
                            "POSITION",
                            offsets(morph, morph.positions(), primitive, extent),
                            "NORMAL",
                            morph.normals().hasRemaining() && primitive.has(Attribute.NORMAL)
                                ? offsets(morph, morph.normals(), primitive, NORMAL_EXTENT)
                                : null))
                .toList());
    Map<Integer, List<Integer>> choices = new TreeMap<>();
    for (Map.Entry<String, Integer> choice : new TreeMap<>(primitive.variants()).entrySet()) {
      choices
          .computeIfAbsent(materials.index(choice.getValue(), uvSets), any -> new ArrayList<>())
          .add(model.variants().indexOf(choice.getKey()));
    }
    if (!choices.isEmpty()) {
      document.extend(
          json,
          VARIANTS,
          object(
              "mappings",
              choices.entrySet().stream()
                  .map(choice -> object("material", choice.getKey(), "variants", choice.getValue()))
                  .toList()));
    }
    return json;
  }

  /** glTF numbers each kind of set with no gap. */
  private JsonObject attributes(Primitive primitive, boolean skinned, double extent) {
    GlbAccessors accessors = document.accessors;
    JsonObject names = new JsonObject();
    int uvs = 0;
    int colours = 0;
    for (Map.Entry<Attribute, ByteBuffer> stream : primitive.attributes().entrySet()) {
      Attribute kind = stream.getKey();
      ByteBuffer data = stream.getValue();
      if (kind.isColours()) {
        if (colours == 0 && !primitive.has(Attribute.COLOUR)) {
          byte[] white = new byte[data.limit()];
          Arrays.fill(white, (byte) -1);
          names.addProperty(
              "COLOR_" + colours++,
              accessors.exact(ByteBuffer.wrap(white), USHORT, 4, VERTICES, true));
        }
        names.addProperty("COLOR_" + colours++, accessors.exact(data, USHORT, 4, VERTICES, true));
      } else if (kind.equals(Attribute.DUAL_QUATERNION)) {
        document.warnings.add(
            "glTF has no dual quaternion skins, so twisted joints will look thinner.");
      } else if (!kind.equals(Attribute.JOINTS) && !kind.equals(Attribute.WEIGHTS)) {
        names.addProperty(
            kind.isUvs() ? "TEXCOORD_" + uvs++ : kind.name(),
            switch (kind.isUvs() ? "UV" : kind.name()) {
              case "POSITION" -> accessors.lengths(Repairs.finite(data), extent);
              case "NORMAL" -> accessors.directions(Repairs.unit(data, 3, 0, 3), 3);
              case "TANGENT" -> accessors.directions(Repairs.tangents(data), 4);
              case "UV" -> accessors.uvs(Repairs.finite(data));
              default -> accessors.floats(Repairs.finite(data), kind.width(), VERTICES, false);
            });
      }
    }
    if (skinned) {
      ByteBuffer joints = primitive.stream(Attribute.JOINTS);
      names.addProperty("JOINTS_0", accessors.exact(joints, USHORT, 4, VERTICES, false));
      names.addProperty(
          "WEIGHTS_0",
          accessors.weights(Repairs.weights(joints, primitive.stream(Attribute.WEIGHTS))));
    }
    return names;
  }

  private Integer offsets(
      MorphOffsets morph, ByteBuffer values, Primitive primitive, double extent) {
    int count = primitive.vertexCount();
    if (morph.count() < count
        && !(document.accessors.compresses() && 16L * morph.count() > count)) {
      return document.accessors.sparse(morph.vertices(), Repairs.finite(values), count);
    }
    ByteBuffer all = ByteBuffer.allocate(12 * count);
    for (int i = 0; i < morph.count(); i++) {
      all.put(12 * morph.vertex(i), values, 12 * i, 12);
    }
    return document.accessors.lengths(Repairs.finite(all), extent);
  }
}
