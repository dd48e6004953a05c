package dev.backlot.importer.libgdx;

import dev.backlot.base.Disk;
import dev.backlot.compiler.Job;
import dev.backlot.format.Attribute;
import dev.backlot.format.Material;
import dev.backlot.format.Model;
import dev.backlot.format.Node;
import dev.backlot.format.Primitive;
import dev.backlot.format.TextureBinding;
import dev.backlot.format.Transform;
import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
import dev.backlot.importer.libgdx.Pages.Page;
import dev.backlot.importer.libgdx.Pages.Region;
import dev.backlot.importer.scene.Geometry;
import dev.backlot.importer.scene.ImageUse;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.scene.Shape;
import dev.backlot.importer.source.Faults;
import dev.backlot.importer.source.Signature;
import dev.backlot.importer.source.Tree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Shows an atlas or a font as its pages side by side, a unit to a pixel. Each region is an outlined
 * part with its name.
 */
public final class AtlasReader {
  /** Past so many on a page, as in a Chinese font, the regions are one part. */
  private static final int MOST_PARTS = 1000;

  private final SceneBuilder scene;
  private final int outline;
  private double left;

  private AtlasReader(SceneBuilder scene) {
    this.scene = scene;
    outline = scene.add(unlit("Outline", new Vec4(1, 0.35, 0.02, 1)).build());
  }

  public static void read(SceneBuilder scene, Signature file) throws IOException {
    Job job = scene.job();
    if (file.startsWith("BMF")) {
      throw Faults.unsupported(
          "This font is in BMFont's binary form. Save it as text, as libGDX needs it.");
    }
    String text = Tree.textOf(job.source(), job.limits());
    boolean font = file.extension().equals("fnt");
    List<Page> pages =
        text.contains("\0") ? List.of() : font ? Pages.ofFont(text) : Pages.ofAtlas(text);
    if (pages.stream().allMatch(page -> page.regions().isEmpty())) {
      throw Faults.damaged(
          font
              ? "It is no bitmap font in BMFont's form, or has no glyphs."
              : "It is no texture atlas in libGDX's form, or has no regions.");
    }
    scene.model.metadata.put(Model.SHOWS, font ? "\"font\"" : "\"atlas\"");
    AtlasReader reader = new AtlasReader(scene);
    for (Page page : pages) {
      reader.add(font ? withinAtlas(page, job) : page);
    }
  }

  /** A skin's font may name a region of its atlas, and no file. */
  private static Page withinAtlas(Page page, Job job) throws IOException {
    String name = Disk.stem(page.file().replaceFirst("(?s).*[/\\\\]", ""));
    Optional<Path> atlas =
        job.exists(page.file(), job.source()) || !job.exists("region:" + name, job.source())
            ? Optional.empty()
            : job.find("region:" + name, job.source());
    for (Page whole :
        atlas.isEmpty() ? List.<Page>of() : Pages.ofAtlas(Tree.textOf(atlas.get(), job.limits()))) {
      for (Region part : whole.regions()) {
        if (part.name().equals(name)) {
          return new Page(
              whole.file(),
              whole.width(),
              whole.height(),
              page.regions().stream()
                  .map(
                      glyph ->
                          new Region(
                              glyph.name(),
                              part.x() + glyph.x(),
                              part.y() + glyph.y(),
                              glyph.width(),
                              glyph.height()))
                  .toList());
        }
      }
    }
    return page;
  }

  private static Material.Builder unlit(String name, Vec4 colour) {
    Material.Builder material = new Material.Builder(name);
    material.shading = Material.Shading.UNLIT;
    material.baseColour = colour;
    return material;
  }

  /** The oldest atlases state no size, and were packed into powers of two. */
  private static int side(int stated, IntStream edges) {
    return stated > 0 ? stated : Math.max(1, Integer.highestOneBit(2 * edges.max().orElse(1) - 1));
  }

  private void add(Page page) throws IOException {
    List<Region> regions =
        page.regions().stream()
            .filter(region -> region.width() > 0 && region.height() > 0)
            .toList();
    Region whole =
        new Region(
            page.file(),
            0,
            0,
            side(page.width(), regions.stream().mapToInt(region -> region.x() + region.width())),
            side(page.height(), regions.stream().mapToInt(region -> region.y() + region.height())));
    Material.Builder image = unlit(page.file(), Vec4.ONE);
    image.alpha = Material.Alpha.BLEND;
    image.textures.put(
        Material.Slot.BASE_COLOUR,
        TextureBinding.of(scene.textures().link(page.file(), scene.job().source(), ImageUse.COLOUR))
            .with(
                new TextureBinding.Sampler(
                    TextureBinding.Wrap.CLAMP, TextureBinding.Wrap.CLAMP, false, true, true)));
    int backing = scene.add(unlit("Page", new Vec4(0.02, 0.02, 0.025, 1)).build());
    int shown = scene.add(image.build());
    // Each layer lies a little before the last, so that none flickers.
    double step = Math.max(whole.width(), whole.height()) / 500.0;
    int node =
        scene.add(
            new Node(
                page.file(),
                -1,
                new Transform.Trs(
                    new Vec3(left, whole.height(), 0), Transform.IDENTITY.rotation(), Vec3.ONE),
                scene.add(
                    new Shape(
                        page.file(),
                        List.of(
                            boxes(List.of(whole), whole, 0, backing),
                            boxes(List.of(whole), whole, 2 * step, shown)),
                        List.of())),
                -1));
    for (List<Region> some :
        regions.size() > MOST_PARTS ? List.of(regions) : regions.stream().map(List::of).toList()) {
      String name = some.size() > 1 ? "Regions" : some.get(0).name();
      scene.add(
          new Node(
              name,
              node,
              Transform.IDENTITY,
              scene.add(new Shape(name, List.of(boxes(some, whole, 3 * step, outline)), List.of())),
              -1,
              false,
              Node.Level.NONE,
              Map.of()));
    }
    left += 1.05 * whole.width();
  }

  /** Makes rectangles: as lines in the outline's material, and else filled. */
  private Geometry boxes(List<Region> regions, Region page, double z, int material) {
    int[] corners =
        material == outline ? new int[] {0, 1, 1, 2, 2, 3, 3, 0} : new int[] {0, 1, 2, 0, 2, 3};
    float[] positions = new float[12 * regions.size()];
    float[] uvs = new float[8 * regions.size()];
    for (int vertex = 0; vertex < 4 * regions.size(); vertex++) {
      Region region = regions.get(vertex / 4);
      float x = (float) region.x() + (vertex % 4 >= 2 ? region.width() : 0);
      float y = (float) region.y() + (vertex % 4 == 1 || vertex % 4 == 2 ? region.height() : 0);
      positions[3 * vertex] = x;
      positions[3 * vertex + 1] = -y;
      positions[3 * vertex + 2] = (float) z;
      uvs[2 * vertex] = x / (float) page.width();
      uvs[2 * vertex + 1] = y / (float) page.height();
    }
    Geometry geometry =
        new Geometry(
            material == outline ? Primitive.Topology.LINES : Primitive.Topology.TRIANGLES,
            material,
            positions,
            IntStream.range(0, corners.length * regions.size())
                .map(i -> i / corners.length * 4 + corners[i % corners.length])
                .toArray());
    geometry.put(Attribute.UV0, uvs);
    return geometry;
  }
}
