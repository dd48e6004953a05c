package dev.backlot.render.pass;

import dev.backlot.format.Attribute;
import dev.backlot.format.Layers.Term;
import dev.backlot.format.Material;
import dev.backlot.format.Material.Slot;
import dev.backlot.format.Primitive;
import dev.backlot.format.TextureState.Absent;
import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
import dev.backlot.render.gl.Gpu;
import dev.backlot.render.gl.Program;
import dev.backlot.render.pose.Arrangement;
import dev.backlot.render.scene.Leases;
import dev.backlot.render.scene.Vectors;
import dev.backlot.render.scene.ViewMode;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Chooses the variant of surface.frag for each piece of one pass, and gives it its material. */
final class Shading {
  /** The modes that show the material, and so its cut-outs and its missing textures. */
  private static final Set<ViewMode> MATERIAL_MODES = EnumSet.of(ViewMode.SHADED, ViewMode.UNLIT);

  /** The terms that switch a layer on. */
  private static final List<Term> LAYERS =
      List.of(
          Term.TRANSMISSION,
          Term.DISPERSION,
          Term.DIFFUSE_TRANSMISSION,
          Term.CLEARCOAT,
          Term.SHEEN_COLOUR,
          Term.IRIDESCENCE,
          Term.ANISOTROPY);

  /** Something that a pass adds to each surface's shader. */
  interface Input {
    List<String> defines(Arrangement.Placed placed);

    void bind(Program program, Arrangement.Placed placed);
  }

  final Drawing drawing;

  /** Null if only depth is wanted. */
  private final @Nullable ViewMode mode;

  private final List<Input> inputs;
  private @Nullable Bound last;

  /** What decides a binding, so that a run of like pieces shares one. */
  private record Key(int shownModel, int material, boolean surface, Set<Attribute> attributes) {}

  private record Bound(Key key, Program program) {}

  /** No other program may be used between its bindings. */
  Shading(Drawing drawing, @Nullable ViewMode mode, List<Input> inputs) {
    this.drawing = drawing;
    this.mode = mode;
    this.inputs = inputs;
  }

  /** Returns the same with one more input. */
  Shading and(Input input) {
    return new Shading(drawing, mode, Stream.concat(inputs.stream(), Stream.of(input)).toList());
  }

  /** Returns what a material's alpha means in this mode. */
  Material.Alpha alpha(Material material) {
    return mode == null || MATERIAL_MODES.contains(mode) ? material.alpha() : Material.Alpha.OPAQUE;
  }

  boolean showsBack(Arrangement.Placed placed) {
    return placed.isSurface() && (placed.material().doubleSided() || mode == ViewMode.BACK_FACES);
  }

  static boolean isGlass(Material material) {
    return material.shading() != Material.Shading.UNLIT
        && material.layers().number(Term.TRANSMISSION) > 0;
  }

  /** Uses a piece's program, which leaves out what is less opaque than the cutoff. */
  Program bind(Arrangement.Placed placed, double cutoff) {
    Primitive primitive = placed.piece().primitive();
    Key key =
        new Key(
            placed.index(),
            primitive.material(),
            placed.isSurface(),
            primitive.attributes().keySet());
    if (last == null || !last.key.equals(key)) {
      last = new Bound(key, bindAnew(key, placed));
    }
    last.program.set("uCutoff", cutoff);
    return last.program;
  }

  private Program bindAnew(Key key, Arrangement.Placed placed) {
    Gpu gpu = drawing.gpu();
    Material material = placed.material();
    if (mode == null && material.alpha() == Material.Alpha.OPAQUE) {
      Program plain = gpu.use("surface", "depth", List.of());
      drawing.lens().bind(plain);
      return plain;
    }
    Leases leases = drawing.pass().leases();
    Maps maps = mode == null ? Maps.ofAlpha(gpu, leases, placed) : Maps.all(gpu, leases, placed);
    List<String> defines = defines(key, material, maps);
    inputs.forEach(input -> defines.addAll(input.defines(placed)));
    Program program = gpu.use("surface", "surface", defines);
    drawing.lens().bind(program);
    maps.bind(program, key.attributes.contains(Attribute.UV1));
    bindFactors(program, material, maps.absent().keySet());
    inputs.forEach(input -> input.bind(program, placed));
    return program;
  }

  private List<String> defines(Key key, Material material, Maps maps) {
    List<String> defines = new ArrayList<>();
    defines.add(mode == null ? "DEPTH" : "MODE_" + mode);
    boolean normals = mode != null && key.attributes.contains(Attribute.NORMAL);
    defines.add(key.surface ? "SURFACE" : "NO_SURFACE");
    defines.add(key.surface || normals ? "SHADING_" + material.shading() : "SHADING_UNLIT");
    defines.add("ALPHA_" + alpha(material));
    for (Term term : mode == ViewMode.SHADED ? LAYERS : List.<Term>of()) {
      if (!material.layers().colour(term).equals(Vec3.ZERO)) {
        defines.add("WITH_" + term);
      }
    }
    if (normals) {
      defines.add("NORMALS");
    }
    boolean tangentSpace =
        maps.ready().contains(Slot.NORMAL)
            || maps.ready().contains(Slot.CLEARCOAT_NORMAL)
            || defines.contains("WITH_" + Term.ANISOTROPY);
    if (tangentSpace) {
      defines.add("TANGENT_SPACE");
    }
    if (tangentSpace && normals && key.attributes.contains(Attribute.TANGENT)) {
      defines.add("TANGENTS");
    }
    if (key.attributes.contains(Attribute.COLOUR)) {
      defines.add("COLOURS");
    }
    if (tangentSpace || !maps.ready().isEmpty() || mode == ViewMode.UV_CHECKER) {
      defines.add("UVS");
    }
    maps.ready().forEach(use -> defines.add("MAP_" + use));
    Absent base = maps.absent().get(Slot.BASE_COLOUR);
    Absent gravest = maps.absent().values().stream().max(Absent::compareTo).orElse(Absent.LOADING);
    if (base != null) {
      defines.add("BASE_" + base);
    }
    if (gravest != Absent.LOADING && gravest != base && MATERIAL_MODES.contains(mode)) {
      defines.add("OTHER_" + gravest);
    }
    return defines;
  }

  /** A factor whose texture is absent is often 1, which alone would glow or turn to metal. */
  private static void bindFactors(Program program, Material material, Set<Slot> absent) {
    Vec4 base = material.baseColour();
    program.set("uBaseColour", base.x(), base.y(), base.z(), base.w());
    boolean noMetal =
        absent.contains(Slot.METALLIC_ROUGHNESS)
            || absent.contains(Slot.METALLIC)
            || absent.contains(Slot.BASE_COLOUR);
    boolean noSpecular = absent.contains(Slot.SPECULAR_GLOSSINESS);
    program.set(
        "uMetallicRoughness",
        noMetal ? 0 : material.metallic(),
        noSpecular ? 0.7 : material.roughness());
    program.set("uSpecular", noSpecular ? new Vector3d(0.04) : Vectors.of(material.specular()));
    program.set(
        "uEmissive",
        absent.contains(Slot.EMISSIVE) ? new Vector3d() : Vectors.of(material.emissive()));
    for (Term term : Term.values()) {
      if (term.isColour()) {
        program.set("u" + term, Vectors.of(material.layers().colour(term)));
      } else {
        program.set("u" + term, material.layers().number(term));
      }
    }
  }
}
