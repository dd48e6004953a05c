package dev.backlot.catalog.facts;

import dev.backlot.base.Location;
import dev.backlot.compiler.Reference;
import dev.backlot.format.Attribute;
import dev.backlot.format.Material;
import dev.backlot.format.Model;
import dev.backlot.format.Primitive;
import dev.backlot.format.TextureFile;
import dev.backlot.format.TextureLink;
import dev.backlot.review.clips.Bones;
import dev.backlot.review.mesh.TexelDensity;
import dev.backlot.review.mesh.UvLayout;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a model is made of, apart from its textures.
 *
 * @param bytes of memory
 * @param sideBytes of its material libraries and buffers on disk
 * @param materials their names
 * @param parts the nodes that show a mesh
 * @param lacksUvs whether any triangles have no texture coordinates
 * @param uvsOverlap whether faces of one material share more than a hundredth of the UV space that
 *     they use
 * @param embeds whether any of its textures is inside it
 * @param covers what each base colour map covers, by its reference or its embedded path
 * @param skeleton its bones, as {@link Bones#written} gives them
 * @param shows "material", "atlas" or "font" if its mesh is only Backlot's way to show that; else
 *     empty
 */
public record ModelContents(
    long bytes,
    long sideBytes,
    List<String> materials,
    int parts,
    int bones,
    boolean lacksUvs,
    boolean uvsOverlap,
    boolean embeds,
    List<TexelDensity.Cover> covers,
    String skeleton,
    List<String> variants,
    String copyright,
    String shows) {
  /** Tells whether its triangles are the file's own. */
  public boolean isGeometry() {
    return shows.isEmpty();
  }

  /** Returns pixels a metre, given the model's maps. */
  public OptionalDouble texelDensity(List<MapSize> maps, List<Reference> references) {
    return TexelDensity.of(
        covers,
        name -> {
          String id =
              references.stream()
                  .filter(reference -> reference.written().equals(name))
                  .flatMap(reference -> Stream.ofNullable(reference.found()))
                  .map(Path::toString)
                  .findFirst()
                  .orElse(name);
          return maps.stream()
              .filter(map -> map.id().equals(id) || map.id().endsWith(" " + id))
              .mapToLong(map -> (long) map.width() * map.height())
              .findFirst()
              .orElse(0);
        });
  }

  /** A compiled model's embedded images are files beside it, and so among its references. */
  private static String nameOf(TextureLink link) {
    return link.origin() == TextureLink.Origin.EMBEDDED
            && !link.path().endsWith("." + TextureFile.EXTENSION)
        ? link.path()
        : link.name();
  }

  static long sideBytes(List<Reference> references) throws IOException {
    long sideBytes = 0;
    for (Path file :
        references.stream()
            .filter(reference -> reference.kind() == Reference.Kind.SIDE_FILE)
            .flatMap(reference -> Stream.ofNullable(reference.found()))
            .distinct()
            .toList()) {
      sideBytes += Location.attributes(file).size();
    }
    return sideBytes;
  }

  static ModelContents of(Model model, long sideBytes) {
    BitSet hidden = model.hiddenNodes();
    return new ModelContents(
        model.bytes(),
        sideBytes,
        model.materials().stream().map(Material::name).toList(),
        (int)
            IntStream.range(0, model.nodes().size())
                .filter(node -> model.nodes().get(node).mesh() >= 0 && !hidden.get(node))
                .count(),
        (int) model.skins().stream().flatMap(skin -> skin.joints().stream()).distinct().count(),
        model
            .primitives()
            .anyMatch(
                part ->
                    part.topology() == Primitive.Topology.TRIANGLES
                        && !part.attributes().containsKey(Attribute.UV0)),
        UvLayout.overlaps(model),
        model.textures().stream().anyMatch(link -> link.origin() == TextureLink.Origin.EMBEDDED),
        TexelDensity.covers(model, ModelContents::nameOf),
        Bones.written(model),
        model.variants(),
        model.copyright(),
        model.metadata().getOrDefault(Model.SHOWS, "").replace("\"", ""));
  }
}
