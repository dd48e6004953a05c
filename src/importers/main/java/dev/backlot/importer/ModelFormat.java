package dev.backlot.importer;

import dev.backlot.base.Disk;
import dev.backlot.importer.assimp.AssimpReader;
import dev.backlot.importer.fbx.FbxReader;
import dev.backlot.importer.gltf.GltfReader;
import dev.backlot.importer.godot.GodotReader;
import dev.backlot.importer.libgdx.AtlasReader;
import dev.backlot.importer.libgdx.G3dReader;
import dev.backlot.importer.mesh.ObjReader;
import dev.backlot.importer.mesh.OffReader;
import dev.backlot.importer.mesh.PlyReader;
import dev.backlot.importer.mesh.StlReader;
import dev.backlot.importer.references.Rewritable;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.source.Signature;
import dev.backlot.importer.threemf.ThreeMfReader;
import dev.backlot.importer.unity.UnityReader;
import dev.backlot.importer.usd.UsdReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every model format that Backlot reads itself: its extensions, its file types on a desktop, its
 * reader, and how a copy rewrites its references.
 */
public enum ModelFormat {
  GLTF(
      "glTF",
      "gltf:model/gltf+json glb:model/gltf-binary vrm",
      (scene, file) -> GltfReader.read(scene.preparing()),
      Rewritable.GLTF,
      "glTF\1\0",
      "glTF\2\0"),
  OBJ(
      "OBJ",
      "obj:model/obj",
      (scene, file) -> ObjReader.read(scene.preparing(), file),
      Rewritable.OBJ),
  STL("STL", "stl:model/stl", (scene, file) -> StlReader.read(scene.preparing(), file), null),
  PLY(
      "PLY",
      "ply:model/x-ply",
      (scene, file) -> PlyReader.read(scene.preparing()),
      null,
      "ply\n",
      "ply\r"),
  OFF("OFF", "off:model/x-off", (scene, file) -> OffReader.read(scene.preparing()), null),
  THREE_MF("3MF", "3mf:model/3mf", (scene, file) -> ThreeMfReader.read(scene.preparing()), null),
  FBX(
      "FBX",
      "fbx:model/x-fbx",
      (scene, file) -> FbxReader.read(scene.preparing()),
      null,
      "Kaydara FBX"),
  USD(
      "USD",
      "usd:model/x-usd usda:model/vnd.usda usdc:model/x-usdc usdz:model/vnd.usdz+zip",
      (scene, file) -> UsdReader.read(scene.preparing(), new TexturePlugin().extensions()),
      null,
      "PXR-USDC",
      "#usda "),
  COLLADA(
      "Collada",
      "dae:model/vnd.collada+xml",
      (scene, file) -> AssimpReader.read(scene, file),
      Rewritable.DAE),
  UNITY("Unity", "prefab unity mat", (scene, file) -> UnityReader.read(scene.preparing()), null),
  GODOT("Godot", "tscn tres", (scene, file) -> GodotReader.read(scene.preparing()), null),
  G3D("G3D", "g3db g3dj", (scene, file) -> G3dReader.read(scene.preparing(), file), null),
  ATLAS("Atlas", "atlas fnt", (scene, file) -> AtlasReader.read(scene.preparing(), file), null),
  OTHER(
      "3D",
      "3ds:image/x-3ds zae ac ac3d amf ase b3d bvh cob dxf ifc iqm lwo lws lxo md2 md3 md5mesh"
          + " md5anim mdl ms3d ogex pmx sib smd x x3d xgl",
      (scene, file) -> AssimpReader.read(scene, file),
      null);

  /** Runs in a worker. It is a lambda, so that the reader's classes load only then. */
  interface Reader {
    void read(SceneBuilder scene, Signature file) throws IOException;
  }

  final String title;

  @SuppressWarnings("ImmutableEnumChecker") // No reader has a state.
  final Reader reader;

  private final String types;
  private final @Nullable Rewritable references;

  @SuppressWarnings("ImmutableEnumChecker") // It is made by List.of.
  private final List<String> starts;

  /**
   * @param types parted by spaces: an extension and, for one that a desktop should open in Backlot,
   *     a colon and its MIME type
   * @param starts first bytes that no other format has
   */
  ModelFormat(
      String title,
      String types,
      Reader reader,
      @Nullable Rewritable references,
      String... starts) {
    this.title = title;
    this.types = types;
    this.reader = reader;
    this.references = references;
    this.starts = List.of(starts);
  }

  /** Returns each extension with its MIME type, or an empty one. */
  Map<String, String> types() {
    Map<String, String> all = new LinkedHashMap<>();
    for (String type : types.split(" ", -1)) {
      all.put(type.replaceFirst(":.*", ""), type.replaceFirst("[^:]*:?", ""));
    }
    return all;
  }

  private static Optional<ModelFormat> byExtension(String extension) {
    return Stream.of(values()).filter(format -> format.types().containsKey(extension)).findFirst();
  }

  /** Goes by the content where that is unmistakable, since downloads are often misnamed. */
  static ModelFormat of(Signature file) {
    return Stream.of(values())
        .filter(format -> format.starts.stream().anyMatch(file::startsWith))
        .findFirst()
        .or(() -> byExtension(file.extension()))
        .orElse(OTHER);
  }

  /** Returns how the references in a model's file can be rewritten, if they can. */
  public static Optional<Rewritable> referencesIn(Path model) throws IOException {
    Rewritable way =
        byExtension(Disk.extension(model)).map(format -> format.references).orElse(null);
    return Optional.ofNullable(way == null ? null : way.asIn(model));
  }
}
