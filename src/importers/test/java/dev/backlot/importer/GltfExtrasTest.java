package dev.backlot.importer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backlot.format.Material;
import dev.backlot.format.Model;
import dev.backlot.format.Node;
import dev.backlot.format.TextureBinding;
import dev.backlot.format.pose.Pose;
import dev.backlot.format.pose.PosedModel;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class GltfExtrasTest extends Importing {
  private static Gltf pointing(String pointer, String type, double... values) {
    return new Gltf()
        .floats("SCALAR", 2, 0, 2)
        .floats(type, 2, values)
        .set(
            "animations",
            "[{samplers: [{input: 3, output: 4}], channels: [{sampler: 0, target: {path: pointer, extensions: {KHR_animation_pointer: {pointer: '"
                + pointer
                + "'}}}}]}]");
  }

  @Test
  void aHiddenNodeIsKeptButNotCounted() throws IOException {
    Model model =
        model(
            "a.glb",
            new Gltf()
                .set("scenes", "[{nodes: [0, 1]}]")
                .set(
                    "nodes",
                    "[{mesh: 0}, {children: [2], extensions: {KHR_node_visibility: {visible: false}}}, {mesh: 0, translation: [50, 0, 0]}]")
                .glb());
    assertThat(model.facts().triangles()).isEqualTo(2);
    assertThat(model.facts().bounds().max().x()).isEqualTo(1);
    assertThat(model.hiddenNodes().stream()).containsExactly(1, 2);
    assertThat(model.nodes()).extracting(Node::mesh).containsExactly(0, -1, 0);
  }

  @Test
  void aPointerMovesANodeAFactorOrATexture() throws IOException {
    Model moved = model("a.glb", pointing("/nodes/0/translation", "VEC3", 0, 0, 0, 4, 0, 0).glb());
    assertNear(moved.clips().get(0).channels().get(0).valueAt(1), 2, 0, 0);
    Model dulled =
        model(
            "b.glb",
            pointing("/materials/0/pbrMetallicRoughness/roughnessFactor", "SCALAR", 0, 1)
                .material("{}")
                .glb());
    assertThat(new PosedModel(dulled, new Pose(0, 0.5, Map.of())).materials().get(0).roughness())
        .isEqualTo(0.25);
    Model scrolled =
        model(
            "c.glb",
            pointing(
                    "/materials/0/emissiveTexture/extensions/KHR_texture_transform/offset",
                    "VEC2",
                    0,
                    0,
                    1,
                    0)
                .view(Images.png())
                .set("textures", "[{source: 0}]")
                .set("images", "[{bufferView: 5}]")
                .material(
                    "{emissiveTexture: {index: 0, extensions: {KHR_texture_transform: {scale: [3, 3]}}}}")
                .glb());
    TextureBinding.UvTransform at =
        new PosedModel(scrolled, new Pose(0, 1, Map.of()))
            .materials()
            .get(0)
            .textures()
            .get(Material.Slot.EMISSIVE)
            .transform();
    assertNear(new double[] {at.uu(), at.u0(), at.v0()}, 3, 0.5, 0);
    assertThat(job.warnings).isEmpty();
  }

  @Test
  void anyOtherPointerAndAnUnknownLayerAreNamed() throws IOException {
    model(
        "a.glb",
        pointing("/cameras/0/perspective/yfov", "SCALAR", 1, 2)
            .material("{extensions: {ACME_materials_fur: {}}}")
            .set("extensionsUsed", "[ACME_materials_fur]")
            .glb());
    assertWarned("yfov");
    assertWarned("ACME_materials_fur");
  }
}
