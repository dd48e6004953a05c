package dev.backlot.format;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Another choice of materials for a model. See {@link Model#inVariant}. */
public record Variant(String name, List<Swap> swaps) {
  public Variant {
    swaps = List.copyOf(swaps);
  }

  /** The material that one primitive of one mesh has in this variant. */
  public record Swap(int mesh, int primitive, int material) {}

  List<Mesh> applyTo(List<Mesh> meshes) {
    List<List<Primitive>> parts =
        meshes.stream().<List<Primitive>>map(mesh -> new ArrayList<>(mesh.primitives())).toList();
    for (Swap swap : meshes.isEmpty() ? List.<Swap>of() : swaps) {
      Primitive own = parts.get(swap.mesh).get(swap.primitive);
      Primitive.Streams data = own.shared();
      parts
          .get(swap.mesh)
          .set(
              swap.primitive,
              new Primitive(
                  own.topology(),
                  swap.material,
                  data.attributes(),
                  data.indices(),
                  data.morphs(),
                  own.bounds()));
    }
    return IntStream.range(0, meshes.size())
        .mapToObj(i -> new Mesh(meshes.get(i).name(), parts.get(i), meshes.get(i).morphs()))
        .toList();
  }
}
