package dev.backlot.format;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** The sections of a compiled model that hold its {@link Extras}. */
final class ExtrasCodec {
  private static final String TREES = "box trees";

  private ExtrasCodec() {}

  /** Writes what goes with the full meshes, and which a stand-in therefore lacks. */
  static void writeOfMeshes(Model model, ContainerWriter out) {
    perPrimitive(TREES, model, model.extras().trees(), out, tree -> out.buffer(tree.data()));
  }

  static Extras readOfMeshes(Extras extras, List<Mesh> meshes, ContainerReader in)
      throws IOException {
    return extras.withTrees(
        perPrimitive(TREES, meshes, in, primitive -> row -> new BoxTree(primitive, row.buffer())));
  }

  private static <T> void perPrimitive(
      String name, Model model, Map<Primitive, T> values, ContainerWriter out, Consumer<T> write) {
    if (!values.isEmpty()) {
      out.section(
          name,
          () -> {
            for (Primitive primitive : primitives(model.meshes())) {
              Optional<T> value = Optional.ofNullable(values.get(primitive));
              out.flag(value.isPresent());
              value.ifPresent(write);
            }
          });
    }
  }

  private static <T> Map<Primitive, T> perPrimitive(
      String name,
      List<Mesh> meshes,
      ContainerReader in,
      Function<Primitive, ContainerReader.Part<T>> read)
      throws IOException {
    return in.section(
        name,
        section -> {
          Map<Primitive, T> values = new HashMap<>();
          for (Primitive primitive : primitives(meshes)) {
            if (section.flag()) {
              values.put(primitive, read.apply(primitive).read(section));
            }
          }
          return values;
        },
        Map.of());
  }

  private static List<Primitive> primitives(List<Mesh> meshes) {
    return meshes.stream().flatMap(mesh -> mesh.primitives().stream()).toList();
  }
}
