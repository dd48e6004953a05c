package dev.backlot.importer.assimp;

import dev.backlot.format.Material.Slot;
import dev.backlot.format.TextureBinding;
import dev.backlot.format.TextureBinding.Sampler;
import dev.backlot.format.TextureBinding.UvTransform;
import dev.backlot.format.TextureBinding.Wrap;
import dev.backlot.format.Vec3;
import dev.backlot.importer.scene.ImageUse;
import dev.backlot.importer.scene.Phong;
import dev.backlot.importer.scene.SceneBuilder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.lwjgl.assimp.AIMaterial;
import org.lwjgl.assimp.AIMaterialProperty;
import org.lwjgl.assimp.AIScene;
import org.lwjgl.assimp.AITexture;
import org.lwjgl.assimp.Assimp;
import org.lwjgl.system.MemoryUtil;

/** Converts the materials that Assimp's meshes use, with their textures. */
final class AssimpMaterials {
  private final SceneBuilder scene;
  private final List<AIMaterial> materials;
  private final List<AITexture> embedded;

  private final boolean fromBlender;

  /** Whether what Assimp calls a texture is a material's name, which only may be a file's. */
  private final boolean namesOnly;

  private final Map<List<Object>, Integer> indices = new HashMap<>();

  AssimpMaterials(SceneBuilder scene, AIScene imported, String extension) {
    this.scene = scene;
    materials = Structs.list(imported.mMaterials(), AIMaterial::create);
    embedded = Structs.list(imported.mTextures(), AITexture::create);
    fromBlender = Structs.metadata(imported, "SourceAsset_Generator").contains("Blender");
    namesOnly = extension.equals("iqm") || extension.equals("md5mesh");
    for (AIMaterial material : materials) {
      for (var property : Structs.list(material.mProperties(), AIMaterialProperty::create)) {
        if (property.mKey().dataString().equals(Assimp._AI_MATKEY_TEXTURE_BASE)) {
          scene.textures().mention(text(property), scene.job().source());
        }
      }
    }
  }

  private static String text(@Nullable AIMaterialProperty property) {
    return property == null || property.mType() != Assimp.aiPTI_String
        ? ""
        : MemoryUtil.memUTF8(property.mData(), property.mData().getInt(0), 4);
  }

  /** Returns the scene's index of a material. */
  int get(int index, boolean coloured) throws IOException {
    if (index < 0 || index >= materials.size()) {
      return scene.defaultMaterial(coloured);
    }
    Integer added = indices.get(List.of(index, coloured));
    if (added == null) {
      added = convert(new Properties(materials.get(index)), index, coloured);
      indices.put(List.of(index, coloured), added);
    }
    return added;
  }

  private int convert(Properties material, int index, boolean coloured) throws IOException {
    Phong phong = new Phong();
    // The later types are the physically based ones, which win over the older of the same use.
    for (int type = 1; type <= Assimp.aiTextureType_GLTF_METALLIC_ROUGHNESS; type++) {
      String reference = material.text(Assimp._AI_MATKEY_TEXTURE_BASE, type);
      if (isReal(reference)) {
        Slot slot = slot(type);
        int texture =
            link(
                reference,
                slot == null
                    ? ImageUse.of(type <= Assimp.aiTextureType_AMBIENT)
                    : ImageUse.of(slot));
        if (slot != null) {
          phong.maps.put(slot, binding(material, type, texture));
        }
      }
    }
    String name = material.text(Assimp.AI_MATKEY_NAME, 0);
    if ((name.equals(Assimp.AI_DEFAULT_MATERIAL_NAME) || name.equals("%%%DEFAULT"))
        && phong.maps.isEmpty()) {
      return scene.defaultMaterial(coloured);
    }
    phong.linear = fromBlender;
    // In the programs that write these formats, a texture or paint replaces the plain colour.
    phong.diffuse =
        phong.maps.containsKey(Slot.BASE_COLOUR) || (coloured && isGrey(material))
            ? Vec3.ONE
            : material.colour(
                Assimp.AI_MATKEY_BASE_COLOR,
                material.colour(Assimp.AI_MATKEY_COLOR_DIFFUSE, phong.diffuse));
    phong.specular = material.colour(Assimp.AI_MATKEY_COLOR_SPECULAR, Vec3.ZERO);
    phong.emissive = material.colour(Assimp.AI_MATKEY_COLOR_EMISSIVE, Vec3.ZERO);
    phong.exponent = material.number(Assimp.AI_MATKEY_SHININESS, 0, 0, 0);
    phong.opacity = material.number(Assimp.AI_MATKEY_OPACITY, 0, 0, 1);
    phong.roughness = material.number(Assimp.AI_MATKEY_ROUGHNESS_FACTOR, 0, 0, -1);
    String metal = fromBlender ? Assimp.AI_MATKEY_REFLECTIVITY : Assimp.AI_MATKEY_METALLIC_FACTOR;
    phong.metallic = material.number(metal, 0, 0, 0);
    return scene.add(phong.toMaterial(name.isEmpty() ? "Material " + index : name, scene));
  }

  /** Assimp makes up a name for a skin that a Quake model leaves to the game. */
  private boolean isReal(String reference) {
    return !reference.isBlank()
        && !reference.startsWith("$texture_dummy")
        && (!namesOnly || scene.job().exists(reference, scene.job().source()));
  }

  private static boolean isGrey(Properties material) {
    Vec3 colour = material.colour(Assimp.AI_MATKEY_COLOR_DIFFUSE, Vec3.ONE);
    return colour.x() == colour.y() && colour.y() == colour.z();
  }

  private @Nullable Slot slot(int type) {
    return switch (type) {
      case Assimp.aiTextureType_DIFFUSE, Assimp.aiTextureType_BASE_COLOR -> Slot.BASE_COLOUR;
      case Assimp.aiTextureType_EMISSIVE, Assimp.aiTextureType_EMISSION_COLOR -> Slot.EMISSIVE;
      case Assimp.aiTextureType_HEIGHT,
          Assimp.aiTextureType_NORMALS,
          Assimp.aiTextureType_NORMAL_CAMERA ->
          Slot.NORMAL;
      case Assimp.aiTextureType_OPACITY -> Slot.OPACITY;
      case Assimp.aiTextureType_METALNESS -> Slot.METALLIC;
      case Assimp.aiTextureType_DIFFUSE_ROUGHNESS -> Slot.ROUGHNESS;
      case Assimp.aiTextureType_SHININESS -> fromBlender ? Slot.ROUGHNESS : null;
      case Assimp.aiTextureType_AMBIENT_OCCLUSION -> Slot.OCCLUSION;
      default -> null;
    };
  }

  private static TextureBinding binding(Properties material, int type, int texture) {
    double[] moves = {0, 0, 1, 1, 0};
    for (int i = 0; i < moves.length; i++) {
      moves[i] = material.number(Assimp._AI_MATKEY_UVTRANSFORM_BASE, type, i, moves[i]);
    }
    // Assimp's v runs up the image, and its rotation is anticlockwise about the middle.
    double cos = Math.cos(moves[4]);
    double sin = Math.sin(moves[4]);
    double u0 = moves[2] * (0.5 - 0.5 * cos - 0.5 * sin) + moves[0];
    double v0 = 1 - moves[3] * (0.5 + 0.5 * cos - 0.5 * sin) - moves[1];
    return new TextureBinding(
        texture,
        material.number(Assimp._AI_MATKEY_UVWSRC_BASE, type, 0, 0) == 1 ? 1 : 0,
        1,
        new Sampler(
            wrap(material.number(Assimp._AI_MATKEY_MAPPINGMODE_U_BASE, type, 0, 0)),
            wrap(material.number(Assimp._AI_MATKEY_MAPPINGMODE_V_BASE, type, 0, 0)),
            true,
            true,
            true),
        new UvTransform(
            moves[2] * cos, moves[2] * sin, u0, 0 - moves[3] * sin, moves[3] * cos, v0));
  }

  private static Wrap wrap(double mode) {
    return switch ((int) mode) {
      case Assimp.aiTextureMapMode_Clamp, Assimp.aiTextureMapMode_Decal -> Wrap.CLAMP;
      case Assimp.aiTextureMapMode_Mirror -> Wrap.MIRROR;
      default -> Wrap.REPEAT;
    };
  }

  /** Assimp names an embedded image by a star and its number, or by the file that it came from. */
  private int link(String reference, ImageUse use) throws IOException {
    List<String> paths = embedded.stream().map(image -> image.mFilename().dataString()).toList();
    int index = paths.indexOf(reference);
    for (int i = 0; index < 0 && i < paths.size(); i++) {
      if (reference.equals("*" + i) || fileName(reference).equals(fileName(paths.get(i)))) {
        index = i;
      }
    }
    if (index < 0) {
      return scene.textures().link(reference, scene.job().source(), use);
    }
    AITexture image = embedded.get(index);
    return scene.textures().embed(index, fileName(paths.get(index)), () -> contents(image), use);
  }

  private static String fileName(String path) {
    return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
  }

  /** Bare texels, which are BGRA from the top left, become a TGA by gaining its header. */
  private static ByteBuffer contents(AITexture image) {
    if (image.mHeight() == 0) {
      return image.pcDataCompressed();
    }
    int bytes = Math.toIntExact(4L * image.mWidth() * image.mHeight());
    ByteBuffer tga = ByteBuffer.allocate(18 + bytes).order(ByteOrder.LITTLE_ENDIAN);
    tga.put(2, (byte) 2).position(12);
    tga.putShort((short) image.mWidth()).putShort((short) image.mHeight());
    tga.put((byte) 32).put((byte) 0x28);
    return tga.put(MemoryUtil.memByteBuffer(image.pcData().address(), bytes)).flip();
  }

  /** A material's values, by key and texture type. Only the first layer of a texture is read. */
  private static final class Properties {
    private final Map<String, AIMaterialProperty> values = new HashMap<>();

    Properties(AIMaterial material) {
      for (var property : Structs.list(material.mProperties(), AIMaterialProperty::create)) {
        values.putIfAbsent(property.mKey().dataString() + "/" + property.mSemantic(), property);
      }
    }

    String text(String key, int type) {
      return AssimpMaterials.text(values.get(key + "/" + type));
    }

    double number(String key, int type, int index, double absent) {
      AIMaterialProperty property = values.get(key + "/" + type);
      int size = property != null && property.mType() == Assimp.aiPTI_Double ? 8 : 4;
      if (property == null || property.mDataLength() < size * (index + 1)) {
        return absent;
      }
      ByteBuffer data = property.mData();
      return switch (property.mType()) {
        case Assimp.aiPTI_Double -> data.getDouble(8 * index);
        case Assimp.aiPTI_Float -> data.getFloat(4 * index);
        case Assimp.aiPTI_Buffer ->
            property.mDataLength() > 4 ? data.getFloat(4 * index) : (float) data.getInt(0);
        default -> data.getInt(4 * index);
      };
    }

    Vec3 colour(String key, Vec3 absent) {
      return new Vec3(
          number(key, 0, 0, absent.x()),
          number(key, 0, 1, absent.y()),
          number(key, 0, 2, absent.z()));
    }
  }
}
