package dev.backlot.importer.usd;

import dev.backlot.format.Material;
import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.usd.stage.Prim;
import dev.backlot.importer.usd.stage.Stage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Chooses the material of a mesh's faces. Equal ones are stored once. */
final class Materials {
  private static final List<String> USUAL_UVS = List.of("st", "st0", "st_0", "UVMap", "map1", "uv");
  private static final String DISPLAY_COLOUR = "displayColor";

  private final SceneBuilder scene;
  private final Stage stage;
  private final Notes notes;
  private final Bindings bindings;
  private final UvTextures textures;
  private final Map<String, Optional<PreviewSurface>> surfaces = new HashMap<>();
  private final Map<Material, Integer> added = new HashMap<>();

  /**
   * The look of some faces.
   *
   * @param colours their vertex colours, if they are drawn
   * @param opacities likewise
   */
  record Look(int material, Primvar colours, Primvar opacities) {}

  /**
   * The look of a mesh.
   *
   * @param uvs its sets, first those that textures use
   * @param parts one for each prim that was asked about
   */
  record Looks(List<Primvar> uvs, List<Look> parts) {}

  Materials(SceneBuilder scene, Stage stage, Notes notes) {
    this.scene = scene;
    this.stage = stage;
    this.notes = notes;
    bindings = new Bindings(stage, notes);
    textures = new UvTextures(scene, stage, notes);
  }

  /** Takes a mesh's subsets, and the mesh itself if they leave faces over. */
  Looks of(List<Prim> parts, Prim mesh, Inherited own) throws IOException {
    List<Optional<Prim>> bound = new ArrayList<>();
    Set<String> names = new LinkedHashSet<>();
    for (Prim part : parts) {
      Optional<Prim> material =
          bindings.material(
              part, part == mesh ? own.bindings() : Bindings.of(part, own.bindings()));
      bound.add(material);
      surfaceOf(material).ifPresent(surface -> names.addAll(surface.uvs.values()));
    }
    names.addAll(USUAL_UVS);
    own.primvars().keySet().stream().filter(name -> own.primvar(name).isUvs()).forEach(names::add);
    List<String> sets =
        names.stream()
            .filter(name -> own.primvar(name).hasNumbers() && own.primvar(name).width() > 1)
            .toList();
    List<Look> looks = new ArrayList<>();
    for (Optional<Prim> material : bound) {
      PreviewSurface surface = surfaceOf(material).orElse(null);
      if (surface == null) {
        Primvar colours = own.primvar(DISPLAY_COLOUR);
        boolean coloured = colours.hasNumbers() && colours.width() >= 3;
        looks.add(
            displayed(material, coloured ? colours : Primvar.NONE, own.primvar("displayOpacity")));
      } else {
        looks.add(
            new Look(
                add(surface.on(sets, own)),
                surface.primvar("diffuseColor", own, 3),
                surface.primvar("opacity", own, 1)));
      }
    }
    return new Looks(sets.stream().map(own::primvar).toList(), looks);
  }

  /** Returns a material as it is on no mesh, if it has a surface that is read. */
  Optional<Integer> alone(Prim material) throws IOException {
    return surfaceOf(Optional.of(material))
        .map(surface -> add(surface.on(List.of(), Inherited.NOTHING)));
  }

  /** One colour for all becomes a material's, and any others the vertices'. */
  private Look displayed(Optional<Prim> bound, Primvar colours, Primvar opacities) {
    float[] alphas = opacities.flattened(1);
    boolean clear = IntStream.range(0, alphas.length).anyMatch(i -> alphas[i] < 1);
    if (bound.isEmpty() && !colours.hasNumbers() && !clear) {
      return new Look(scene.defaultMaterial(false), Primvar.NONE, Primvar.NONE);
    }
    boolean oneColour = colours.isConstant();
    Vec3 colour = oneColour ? new Vec3(0.6, 0.6, 0.6) : Vec3.ONE;
    if (oneColour && colours.hasNumbers()) {
      float[] rgb = colours.flattened(colours.width());
      colour = new Vec3(share(rgb[0]), share(rgb[1]), share(rgb[2]));
    }
    Material plain =
        Material.plain(
            bound.map(prim -> prim.name).orElse("Display colour"),
            new Vec4(colour, clear && opacities.isConstant() ? share(alphas[0]) : 1));
    return new Look(
        add(clear ? plain.edit(copy -> copy.alpha = Material.Alpha.BLEND) : plain),
        oneColour ? Primvar.NONE : colours,
        clear && !opacities.isConstant() ? opacities : Primvar.NONE);
  }

  private static double share(float value) {
    return value > 0 ? Math.min(1, value) : 0;
  }

  private int add(Material material) {
    return added.computeIfAbsent(material, scene::add);
  }

  private Optional<PreviewSurface> surfaceOf(Optional<Prim> bound) throws IOException {
    if (bound.isEmpty()) {
      return Optional.empty();
    }
    Prim material = bound.get();
    if (!surfaces.containsKey(material.path)) {
      surfaces.put(material.path, read(material));
    }
    return surfaces.get(material.path);
  }

  private Optional<PreviewSurface> read(Prim material) throws IOException {
    List<ShaderInput> shaders =
        material.propertyNames("outputs:").stream()
            .filter(name -> name.endsWith(":surface"))
            .sorted(Comparator.comparing(String::length))
            .map(name -> ShaderInput.follow(stage, material.property(name)))
            .filter(output -> output.shader() != null)
            .toList();
    for (ShaderInput shader : shaders) {
      if (shader.id().equals("UsdPreviewSurface")) {
        return Optional.of(new PreviewSurface(material.name, shader, stage, textures, notes));
      }
    }
    for (ShaderInput shader : shaders) {
      notes.notRead(
          shader.id().startsWith("ND_") ? "MaterialX" : "shaders other than the preview's");
    }
    return Optional.empty();
  }
}
