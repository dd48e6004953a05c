package dev.backlot.importer.unity;

import dev.backlot.base.Disk;
import dev.backlot.base.EngineProject;
import dev.backlot.format.Material;
import dev.backlot.format.Material.Slot;
import dev.backlot.format.TextureBinding;
import dev.backlot.format.TextureBinding.Channel;
import dev.backlot.format.Vec3;
import dev.backlot.importer.assembly.Look;
import dev.backlot.importer.assembly.Nesting;
import dev.backlot.importer.scene.ImageUse;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.source.Faults;
import dev.backlot.importer.source.Tree;
import dev.backlot.importer.unity.Shader.Family;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Maps Unity's materials to ours. */
final class UnityMaterials {
  /**
   * The materials that URP and HDRP give a new object. They lie in those packages, and not in a
   * project.
   */
  private static final Set<String> PIPELINE_DEFAULTS =
      Set.of("31321ba15b8f8eb4c954353edc038b1d", "73c176f402d2c2f4d929aa5da7585d17");

  private static final int GREEN = 1;
  private static final int ALPHA = 3;

  private final SceneBuilder scene;
  private final UnityFiles files;
  private final Nesting<Tree> trees;
  private final Map<Path, Look> looks = new HashMap<>();

  UnityMaterials(SceneBuilder scene, UnityFiles files) {
    this.scene = scene;
    this.files = files;
    trees = new Nesting<>(scene);
  }

  /** Tells whether a reference names no material of the project's. */
  static boolean isDefault(Tree reference) {
    return UnityObject.id(reference) == 0
        || UnityFiles.isBuiltIn(reference)
        || PIPELINE_DEFAULTS.contains(reference.text("guid"));
  }

  Look in(Path file) throws IOException {
    Look look = looks.get(file);
    if (look == null) {
      Optional<Tree> tree = trees.get(file, this::read);
      look = tree.isPresent() ? of(tree.get(), Disk.stem(Disk.name(file))) : Look.PLAIN;
      looks.put(file, look);
    }
    return look;
  }

  /** A variant of a material saves only what it changes in its parent. */
  private Tree read(Path file) throws IOException {
    Tree own =
        UnityObject.allIn(file, scene.job().limits()).stream()
            .filter(object -> object.type() == UnityObject.MATERIAL)
            .findFirst()
            .orElseThrow(() -> Faults.damaged("It holds no material."))
            .parse();
    Optional<Path> parent =
        UnityObject.id(own.get("m_Parent")) == 0
            ? Optional.empty()
            : files
                .fileOf(own.get("m_Parent"), "the parent of " + Disk.name(file))
                .filter(found -> Disk.extension(found).equals("mat"));
    Tree inherited =
        parent.isEmpty() ? Tree.NONE : trees.get(parent.get(), this::read).orElse(Tree.NONE);
    if (!inherited.exists()) {
      return own;
    }
    List<Map.Entry<String, Tree>> lists =
        Stream.of("m_TexEnvs", "m_Colors", "m_Floats")
            .map(
                list ->
                    Map.entry(
                        list,
                        Tree.list(
                            "",
                            new double[0],
                            Stream.of(inherited, own)
                                .flatMap(
                                    material ->
                                        material
                                            .get("m_SavedProperties")
                                            .get(list)
                                            .items()
                                            .stream())
                                .toList())))
            .toList();
    return Tree.named(
        Stream.concat(
                Stream.of(Map.entry("m_SavedProperties", Tree.named(lists))),
                own.members().stream())
            .toList());
  }

  Look of(Tree material, String name) throws IOException {
    MaterialProperties saved = new MaterialProperties(material);
    Shader shader = Shader.of(material.get("m_Shader"), saved);
    if (shader.family() == Family.GUESSED) {
      scene.warn(
          Faults.quote(name)
              + " has a shader of its own, whose code is not read. Its look is a guess from the names of its properties.");
    }
    return new Look(
        new Mapping(name, saved, shader).material(UnityObject.id(material.get("m_Shader"))), false);
  }

  private final class Mapping {
    private final MaterialProperties saved;
    private final Shader shader;
    private final Material.Builder out;

    Mapping(String name, MaterialProperties saved, Shader shader) {
      this.saved = saved;
      this.shader = shader;
      out = new Material.Builder(name);
    }

    Material material(long shaderId) throws IOException {
      out.baseColour = Look.colour(saved.colour(shader.colour(), 1));
      bind(Slot.BASE_COLOUR, shader.baseMap(), Channel.USUAL, 1);
      boolean hdrp = shader.family() == Family.HDRP;
      out.doubleSided =
          hdrp
              ? saved.number("_DoubleSidedEnable", 0) != 0
              : shader.family() == Family.GUESSED
                  || (shader.family() == Family.URP && saved.number("_Cull", 2) != 2);
      out.alpha = alpha(shaderId);
      out.alphaCutoff = saved.share(hdrp ? "_AlphaCutoff" : "_Cutoff", 0.5);
      if (shader.unlit()) {
        out.shading = Material.Shading.UNLIT;
        return out.build();
      }
      bind(
          Slot.NORMAL,
          shader.normalMap(),
          Channel.USUAL,
          saved.number(hdrp ? "_NormalScale" : "_BumpScale", 1));
      out.roughness =
          1
              - saved.share(
                  shader.smoothness(),
                  shader.family() == Family.LEGACY || shader.family() == Family.GUESSED
                      ? 0.1
                      : 0.5);
      if (hdrp) {
        readMask();
      } else if (shader.family() != Family.LEGACY) {
        readGloss();
      }
      return out.build();
    }

    private Material.Alpha alpha(long id) {
      double mode = saved.number("_Mode", 0);
      boolean blends =
          switch (shader.family()) {
            case STANDARD, STANDARD_SPECULAR -> mode >= 2;
            case URP -> saved.number("_Surface", 0) == 1;
            case HDRP -> saved.number("_SurfaceType", 0) == 1;
            case LEGACY ->
                (id >= 30 && id <= 35) || (id >= 200 && id <= 209) || id == 10750 || id == 10753;
            case GUESSED ->
                saved.number("_Surface", 0) == 1
                    || saved.has("_SURFACE_TYPE_TRANSPARENT")
                    || saved.has("_ALPHABLEND_ON");
          };
      boolean cuts =
          switch (shader.family()) {
            case STANDARD, STANDARD_SPECULAR -> mode == 1;
            case URP -> saved.number("_AlphaClip", 0) == 1;
            case HDRP -> saved.number("_AlphaCutoffEnable", 0) == 1;
            case LEGACY -> (id >= 50 && id <= 54) || id == 10751;
            case GUESSED -> saved.number("_AlphaClip", 0) == 1 || saved.has("_ALPHATEST_ON");
          };
      return blends ? Material.Alpha.BLEND : cuts ? Material.Alpha.MASK : Material.Alpha.OPAQUE;
    }

    /** Standard and URP. Smoothness lies in the alpha of the metal map, or of the base map. */
    private void readGloss() throws IOException {
      boolean urp = shader.family() == Family.URP;
      double scale = saved.share(urp ? "_Smoothness" : "_GlossMapScale", 1);
      if (shader.family() == Family.STANDARD_SPECULAR
          || (urp && saved.number("_WorkflowMode", 1) == 0)) {
        out.shading = Material.Shading.SPECULAR_GLOSSINESS;
        boolean mapped = bind(Slot.SPECULAR_GLOSSINESS, "_SpecGlossMap", Channel.USUAL, 1);
        out.specular = mapped ? Vec3.ONE : Look.colour(saved.colour("_SpecColor", 0.2)).xyz();
        out.roughness = mapped ? 1 - scale : out.roughness;
      } else {
        out.metallic =
            bind(Slot.METALLIC, "_MetallicGlossMap", Channel.USUAL, 1)
                ? 1
                : saved.share("_Metallic", 0);
        if (bind(
            Slot.ROUGHNESS,
            saved.number("_SmoothnessTextureChannel", 0) == 1
                ? shader.baseMap()
                : "_MetallicGlossMap",
            new Channel(ALPHA, -scale, 1),
            1)) {
          out.roughness = 1;
        }
      }
      bind(
          Slot.OCCLUSION,
          "_OcclusionMap",
          new Channel(GREEN, 1, 0),
          saved.share("_OcclusionStrength", 1));
      if (saved.has("_EMISSION")) {
        glow(saved.colour("_EmissionColor", 0), "_EmissionMap", true);
      }
    }

    /**
     * HDRP's one map has metal in red, occlusion in green and smoothness in alpha, each within a
     * range.
     */
    private void readMask() throws IOException {
      out.metallic = saved.share("_Metallic", 0);
      if (saved.hasTexture("_MaskMap")) {
        Channel smooth = range(ALPHA, "_Smoothness");
        if (bind(
            Slot.ROUGHNESS,
            "_MaskMap",
            new Channel(ALPHA, -smooth.scale(), 1 - smooth.bias()),
            1)) {
          bind(Slot.METALLIC, "_MaskMap", range(0, "_Metallic"), 1);
          bind(Slot.OCCLUSION, "_MaskMap", range(GREEN, "_AO"), 1);
          out.roughness = 1;
          out.metallic = saved.hasNumber("_MetallicRemapMax") ? 1 : out.metallic;
        }
      }
      glow(saved.colour("_EmissiveColor", 0), "_EmissiveColorMap", false);
    }

    private Channel range(int channel, String name) {
      double least = saved.share(name + "RemapMin", 0);
      return new Channel(channel, saved.share(name + "RemapMax", 1) - least, least);
    }

    /**
     * How bright a glow is depends on a scene's exposure, so one above white keeps only its hue.
     */
    private void glow(double[] colour, String map, boolean srgb) throws IOException {
      double most = Math.max(1, Math.max(colour[0], Math.max(colour[1], colour[2])));
      double[] own = Arrays.stream(colour).map(value -> Look.share(value / most)).toArray();
      out.emissive = srgb ? Look.colour(own).xyz() : new Vec3(own[0], own[1], own[2]);
      if (out.emissive.length() > 0) {
        bind(Slot.EMISSIVE, map, Channel.USUAL, 1);
      }
    }

    /** Every map is tiled as the base map is. Returns whether the texture is there. */
    private boolean bind(Slot slot, String name, Channel channel, double strength)
        throws IOException {
      String what = "the " + slot.words() + " map of " + out.name;
      Path meta =
          saved.hasTexture(name) ? files.metaOf(saved.texture(name), what).orElse(null) : null;
      if (meta == null) {
        if (slot == Slot.BASE_COLOUR && saved.hasTexture(name)) {
          out.textures.put(
              slot,
              TextureBinding.of(
                  scene.textures().missing(UnityFiles.written(saved.texture(name), what))));
        }
        return false;
      }
      String file = Disk.name(EngineProject.described(meta));
      Tree settings = files.settings(meta);
      if (!settings.get("textureSettings").exists()
          && !settings.get("mipmaps").exists()
          && file.matches("(?i).*\\.(asset|rendertexture|cubemap|sbsar|mp4|mov|fbx)")) {
        scene.warn(file + " is not an image, so it is not drawn.");
        return false;
      }
      Tree sampling = settings.get("textureSettings");
      boolean smooth = sampling.whole("filterMode", 1) != 0;
      TextureBinding.Sampler sampler =
          new TextureBinding.Sampler(
              wrap(sampling.get("wrapU", "wrapMode")),
              wrap(sampling.get("wrapV", "wrapMode")),
              smooth,
              smooth,
              true);
      // A map that Unity makes of heights is grey, and is not taken for normals.
      out.textures.put(
          slot,
          new TextureBinding(
              scene.textures().link(file, meta, ImageUse.of(slot)),
              0,
              Double.isFinite(strength) ? strength : 1,
              sampler,
              saved.tiling(shader.baseMap()),
              channel));
      return true;
    }
  }

  private static TextureBinding.Wrap wrap(Tree mode) {
    return mode.number(0) == 1
        ? TextureBinding.Wrap.CLAMP
        : mode.number(0) >= 2 ? TextureBinding.Wrap.MIRROR : TextureBinding.Wrap.REPEAT;
  }
}
