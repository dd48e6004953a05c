package dev.backlot.importer;

import static dev.backlot.compiler.CompileException.Reason.DAMAGED;
import static dev.backlot.compiler.CompileException.Reason.NOT_FOUND;
import static dev.backlot.compiler.CompileException.Reason.UNSUPPORTED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.backlot.format.Attribute;
import dev.backlot.format.Clip;
import dev.backlot.format.Layers;
import dev.backlot.format.Material;
import dev.backlot.format.Material.Slot;
import dev.backlot.format.Mesh;
import dev.backlot.format.Model;
import dev.backlot.format.TextureBinding;
import dev.backlot.format.TextureBinding.Wrap;
import dev.backlot.format.TextureLink;
import dev.backlot.format.Vec3;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lwjgl.BufferUtils;
import org.lwjgl.util.meshoptimizer.MeshOptimizer;

class GltfTest extends Importing {
  private Model model(Gltf gltf) throws IOException {
    return model("tile.glb", gltf.glb());
  }

  @ParameterizedTest
  @CsvSource({"0, 0, 0, 4", "1, 0, 2, 0", "2, 0, 4, 0", "3, 0, 3, 0", "5, 2, 0, 0", "6, 2, 0, 0"})
  void everyModeBecomesAList(int mode, int triangles, int lines, int points) throws IOException {
    Bytes order = mode == 5 ? Bytes.little().u8(0, 1, 3, 2) : Bytes.little().u8(0, 1, 2, 3);
    Gltf gltf = new Gltf().accessor("type: SCALAR, count: 4, componentType: 5121", order);
    Model model = model(gltf.primitive("indices", "3").primitive("mode", "" + mode));
    assertThat(
            new long[] {model.facts().triangles(), model.facts().lines(), model.facts().points()})
        .containsExactly(triangles, lines, points);
    if (triangles > 0) {
      assertFacesForward(part(model));
    }
  }

  @Test
  void aSparseAccessorChangesOnlyItsOwnElements() throws IOException {
    Gltf gltf = new Gltf().view(new byte[] {2}).view(Bytes.little().f32(1, 5, 0).done());
    gltf.set(
        "accessors/0/sparse",
        "{count: 1, indices: {bufferView: 3, componentType: 5121}, values: {bufferView: 4}}");
    assertNear(model(gltf).facts().bounds().size(), 1, 5, 0);
  }

  @Test
  void meshoptCompressionIsUndone() throws IOException {
    ByteBuffer plain = BufferUtils.createByteBuffer(48);
    plain.put(0, Bytes.little().f32(0, 0, 0, 3, 0, 0, 3, 2, 0, 0, 2, 0).done());
    ByteBuffer packed = BufferUtils.createByteBuffer(4096);
    byte[] stream = new byte[(int) MeshOptimizer.meshopt_encodeVertexBuffer(packed, plain, 4, 12)];
    packed.get(stream);
    Gltf gltf = new Gltf().set("extensionsRequired", "[EXT_meshopt_compression]");
    gltf.set(
        "bufferViews/0/extensions",
        "{EXT_meshopt_compression: {buffer: 0, mode: ATTRIBUTES, count: 4, byteStride: 12, byteOffset: "
            + (gltf.buffer().length + ", byteLength: " + stream.length + "}}"));
    assertNear(model(gltf.view(stream)).facts().bounds().size(), 3, 2, 0);
  }

  /**
   * The stream uses Draco's plainest coding. Some encoders leave the stated count too low or high.
   */
  @ParameterizedTest
  @ValueSource(ints = {4, 3, 5})
  void dracoGivesEveryFaceAndAttribute(int statedVertices) throws IOException {
    Model model = model(draco(statedVertices));
    assertThat(model.facts().area()).isEqualTo(1);
    assertFacesForward(part(model));
    assertNear(valueAt(part(model), Attribute.UV0, 1, 0, 0), 1, 1);
    assertNear(valueAt(part(model), Attribute.UV0, 1, 1, 0), 1, 0);
  }

  @Test
  void aSkinnedMeshIsMeasuredWhereItsJointsAndMorphsPutIt() throws IOException {
    Model model = model(Gltf.rigged().set("meshes/0/weights", "[0.5]"));
    assertNear(model.facts().bounds().min(), 0, 2, 0);
    assertNear(model.facts().bounds().max(), 3, 3, 0);
    assertThat(model.skins().get(0).joints()).containsExactly(1);
    assertThat(model.meshes().get(0).morphs()).containsExactly(new Mesh.Morph("Wide", 0.5));
    assertNear(value(part(model), Attribute.WEIGHTS, 0), 1, 0, 0, 0);
  }

  @Test
  void clipsFollowTheirNodesAndHoldFloats() throws IOException {
    Clip clip = model(Gltf.rigged()).clips().get(0);
    assertThat(clip.name()).isEqualTo("Turn");
    assertThat(clip.seconds()).isEqualTo(1.5);
    assertThat(clip.channels()).extracting(Clip.Channel::target).containsExactly(1, 0);
    assertThat(clip.channels().get(0).interpolation()).isEqualTo(Clip.Interpolation.STEP);
    assertNear(floats(clip.channels().get(0).values()), 0, 0, 0, 1, 0, 0, -1, 0);
  }

  @Test
  void aFileOfOnlyClipsOpensAndSaysSo() throws IOException {
    Model model = model(Gltf.rigged().set("meshes", "[]").set("nodes", "[{}, {}]"));
    assertThat(model.clips()).hasSize(1);
    assertWarned("no meshes");
  }

  @Test
  void gpuInstancesAreCountedAndHiddenNodesAreNot() throws IOException {
    Gltf gltf =
        new Gltf()
            .floats("VEC3", 3, 0, 0, 0, 2, 0, 0, 4, 0, 0)
            .set("scenes", "[{nodes: [0, 1]}]")
            .set(
                "nodes",
                "[{mesh: 0, extensions: {EXT_mesh_gpu_instancing: {attributes: {TRANSLATION: 3}}}},"
                    + " {mesh: 0, extensions: {KHR_node_visibility: {visible: false}}}]");
    Model model = model(gltf);
    assertThat(model.facts().triangles()).isEqualTo(6);
    assertThat(model.meshes()).hasSize(1);
    assertNear(model.facts().bounds().size(), 5, 1, 0);
  }

  @Test
  void aTextureKeepsItsSamplerTransformAndColourSpace() throws IOException {
    Gltf gltf =
        new Gltf()
            .material(
                """
                {emissiveTexture: {index: 1}, normalTexture: {index: 0, scale: 0.5, extensions:
                  {KHR_texture_transform: {offset: [3, 4], scale: [2, 2], rotation: 1.5707963}}}}
                """)
            .set("textures", "[{source: 0, sampler: 0}, {source: 1}]")
            .set("samplers", "[{wrapS: 33071, wrapT: 33648, magFilter: 9728, minFilter: 9729}]")
            .set("images", "[{uri: 'bumps.png'}, {uri: 'data:image/png;base64,iVBO'}]");
    TextureBinding normal = material(model(gltf)).textures().get(Slot.NORMAL);
    assertThat(normal.strength()).isEqualTo(0.5);
    assertThat(normal.sampler())
        .isEqualTo(new TextureBinding.Sampler(Wrap.CLAMP, Wrap.MIRROR, false, true, false));
    var map = normal.transform();
    assertNear(new double[] {map.uu(), map.uv(), map.u0(), map.vu(), map.v0()}, 0, 2, 3, -2, 4);
    assertThat(job.spaces).isEqualTo(Map.of("bumps.png", "linear", "Image 1.png", "srgb"));
  }

  @Test
  void anExtensionsImageIsUsedUnlessOnlyItsFallbackIsThere() throws IOException {
    Gltf gltf =
        new Gltf()
            .material("{emissiveTexture: {index: 0}}")
            .set("textures", "[{source: 0, extensions: {EXT_texture_webp: {source: 1}}}]")
            .set("images", "[{uri: 'a.png'}, {uri: 'a.webp'}]");
    assertThat(model(gltf).textures()).extracting(TextureLink::name).containsExactly("a.png");
    write("a.webp", Images.webp(1, 1));
    assertThat(model(gltf).textures()).extracting(TextureLink::name).containsExactly("a.webp");
  }

  @Test
  void materialExtensionsAreKeptAsLayers() throws IOException {
    String glass =
        """
        {emissiveFactor: [1, 0.5, 0], extensions: {KHR_materials_transmission: {transmissionFactor: 1},
          KHR_materials_emissive_strength: {emissiveStrength: 4}, KHR_materials_sheen: {},
          KHR_materials_clearcoat: {clearcoatFactor: 1}}}
        """;
    Material material = material(model(new Gltf().material(glass)));
    assertNear(material.emissive(), 4, 2, 0);
    assertThat(material.alpha()).isEqualTo(Material.Alpha.OPAQUE);
    assertThat(material.layers().factors())
        .isEqualTo(Map.of(Layers.Term.TRANSMISSION, Vec3.ONE, Layers.Term.CLEARCOAT, Vec3.ONE));
    assertThat(job.warnings).isEmpty();
  }

  @Test
  void whatCannotBeReadIsNamed() {
    byte[] needy = new Gltf().set("extensionsRequired", "[ACME_voxels]").glb();
    assertRefused("a.glb", needy, UNSUPPORTED, "ACME_voxels");
    assertRefused("a.gltf", new Gltf().set("asset/version", "'1.0'").text(), UNSUPPORTED, "1.0");
    assertRefused("a.gltf", new Gltf().text("gone.bin"), NOT_FOUND, "gone.bin");
    assertRefused("a.glb", new Gltf().set("nodes/0/mesh", "7").glb(), DAMAGED, "meshes[7]");
    assertRefused("a.glb", new Gltf().set("nodes/0/children", "[0]").glb(), DAMAGED, "ancestor");
    assertRefused("a.glb", new Gltf().set("accessors/0/count", "3").glb(), DAMAGED, "TEXCOORD_0");
    byte[] jointless = Gltf.rigged().set("skins/0/joints", "[]").glb();
    assertRefused("a.glb", jointless, DAMAGED, "joint");
  }

  static Gltf draco(int statedVertices) {
    Bytes stream =
        Bytes.little().text("DRACO").u8(2, 2, 1, 0, 0, 0).u8(2, 4, 1).u8(2, 3, 0, 0, 1, 2);
    stream.u8(1, 2).u8(0, 9, 3, 0, 0).u8(3, 2, 2, 0, 7).u8(0, 0);
    stream.f32(Models.SQUARE).u8(0, 255, 255, 255, 255, 0, 0, 0);
    return new Gltf()
        .view(stream.done())
        .set(
            "accessors",
            "[{type: VEC3, componentType: 5126, count: "
                + statedVertices
                + "}, {type: VEC2, componentType: 5121, normalized: true, count: 4},"
                + " {type: SCALAR, componentType: 5123, count: 6}]")
        .primitive(
            "extensions",
            "{KHR_draco_mesh_compression: {bufferView: 3, attributes: {POSITION: 0, TEXCOORD_0: 7}}}");
  }
}
