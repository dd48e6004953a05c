package dev.backlot.importer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.backlot.base.Disk;
import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.Compiled;
import dev.backlot.compiler.Input;
import dev.backlot.compiler.Progress;
import dev.backlot.compiler.ResourceCompiler;
import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.compiler.resolve.Programs;
import dev.backlot.format.Material;
import dev.backlot.format.Model;
import dev.backlot.format.ModelFacts;
import dev.backlot.format.ModelFile;
import dev.backlot.format.TextureFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Needs Blender, but for the tests of what happens without it. */
@Timeout(180)
class BlenderTest extends Importing {
  private HostCompiler compiler;

  @BeforeEach
  void open() {
    compiler = HostCompiler.of(ResourceCompiler.builder().cacheFolder(folder.resolve("cache")));
  }

  @AfterEach
  void close() {
    compiler.close();
  }

  private void inBlender(String script) throws IOException {
    Optional<Path> blender = new Programs().find("blender");
    assumeTrue(blender.isPresent(), "Skipped, as Blender is not installed");
    Process process =
        new ProcessBuilder(
                blender.get().toString(),
                "-b",
                "--factory-startup",
                "--python-exit-code",
                "1",
                "--python-expr",
                "import bpy, os\n" + script)
            .directory(Files.createDirectories(folder.resolve("art")).toFile())
            .redirectErrorStream(true)
            .start();
    String said = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.onExit().join().exitValue()).as(said).isZero();
  }

  private Compiled compiled(String name) throws CompileException {
    return compiler.compile(folder.resolve(name), Map.of(), Progress.NONE);
  }

  @Test
  void modifiersAreAppliedScriptsAreNotRunAndWhatIsLinkedIsAnInput() throws IOException {
    write("art/maps/wood.png", Images.png());
    inBlender(
        """
        material = bpy.data.materials["Material"]
        node = material.node_tree.nodes.new("ShaderNodeTexImage")
        node.image = bpy.data.images.load(os.path.abspath("maps/wood.png"))
        material.node_tree.links.new(node.outputs[0], material.node_tree.nodes["Principled BSDF"].inputs[0])
        bpy.ops.wm.save_as_mainfile(filepath=os.path.abspath("paints.blend"))
        bpy.ops.file.make_paths_relative()
        bpy.context.preferences.filepaths.save_version = 0
        bpy.ops.wm.save_mainfile()
        bpy.ops.wm.read_homefile()
        with bpy.data.libraries.load(os.path.abspath("paints.blend"), link=True) as (_, wanted):
            wanted.materials = ["Material"]
        cube = bpy.data.objects["Cube"]
        cube.data.materials[0] = wanted.materials[0]
        cube.modifiers.new("Row", "ARRAY").count = 3
        cube.scale.z = 2
        script = bpy.data.texts.new("start.py")
        script.write("open(%r, 'w')" % os.path.abspath("ran"))
        script.use_module = True
        bpy.context.scene.unit_settings.scale_length = 0.5
        bpy.ops.wm.save_as_mainfile(filepath=os.path.abspath("row.blend"), compress=True)
        """);
    Compiled compiled = compiled("art/row.blend");
    Model model = ModelFile.read(compiled.output());
    assertThat(model.facts().triangles()).isEqualTo(36);
    assertThat(model.facts().up()).isEqualTo(ModelFacts.Up.Z);
    assertThat(model.facts().metresPerUnit()).isEqualTo(0.5);
    assertNear(model.facts().bounds().size(), 6, 2, 4);
    assertThat(material(model).textures()).containsKey(Material.Slot.BASE_COLOUR);
    assertThat(compiled.warnings()).isEmpty();
    assertThat(folder.resolve("art").toFile().list())
        .containsExactlyInAnyOrder("maps", "paints.blend", "row.blend");
    assertThat(compiled.inputs().stream().filter(input -> input.kind() == Input.Kind.CONTENTS))
        .extracting(input -> Disk.name(input.path()))
        .containsExactlyInAnyOrder("row.blend", "paints.blend", "wood.png");
    assertThat(compiler.isFresh(compiled.inputs())).isTrue();
    write("art/maps/wood.png", Images.written("png"));
    assertThat(compiler.isFresh(compiled.inputs())).isFalse();
  }

  @Test
  void cancellingEndsBlender() throws IOException {
    inBlender("bpy.ops.wm.save_as_mainfile(filepath=os.path.abspath('a.blend'))");
    List<ProcessHandle> running = new ArrayList<>();
    Progress cancelling =
        new Progress() {
          @Override
          public void report(String stage, double fraction) {
            ProcessHandle.current()
                .children()
                .flatMap(ProcessHandle::children)
                .forEach(running::add);
            if (!running.isEmpty()) {
              Thread.currentThread().interrupt();
            }
          }
        };
    assertThatThrownBy(() -> compiler.compile(folder.resolve("art/a.blend"), Map.of(), cancelling))
        .hasMessageContaining("cancelled");
    assertThat(Thread.interrupted()).isTrue();
    await().until(() -> running.stream().allMatch(process -> process.info().command().isEmpty()));
  }

  @Test
  void aDamagedFileSaysSo() throws IOException {
    inBlender("open('a.blend', 'w').write('BLENDER-v304' + 'x' * 99)");
    assertThatThrownBy(() -> compiled("art/a.blend")).hasMessageContaining("cannot open the file");
  }

  @Test
  void withoutBlenderTheFailureLastsOnlyUntilOneIsNamed() throws IOException {
    write("a.blend", "BLENDER-v304");
    compiler.setProgram("blender", Optional.of(folder.resolve("nowhere")));
    CompileException failure =
        catchThrowableOfType(CompileException.class, () -> compiled("a.blend"));
    assertThat(failure).hasMessageStartingWith("Install Blender");
    assertThat(compiler.isFresh(failure.inputs())).isTrue();
    compiler.setProgram("blender", ProcessHandle.current().info().command().map(Path::of));
    assertThat(compiler.isFresh(failure.inputs())).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain", "gzip", "zstd", "five"})
  void theCarriedPictureIsReadUpright(String form) throws IOException {
    Bytes file =
        form.equals("five")
            ? Bytes.little().text("BLENDER17-01v0500TEST").zeros(12).i32(16).zeros(12)
            : Bytes.little()
                .text("BLENDER-v304REND")
                .i32(4)
                .zeros(20)
                .text("TEST")
                .i32(16)
                .zeros(16);
    byte[] bytes = file.i32(1, 2).u8(1, 2, 3, 255, 4, 5, 6, 255).done();
    if (form.equals("gzip")) {
      ByteArrayOutputStream packed = new ByteArrayOutputStream();
      try (OutputStream out = new GZIPOutputStream(packed)) {
        out.write(bytes);
      }
      bytes = packed.toByteArray();
    } else if (form.equals("zstd")) {
      bytes =
          Bytes.little()
              .i32(0xFD2FB528)
              .u8(0x20, bytes.length)
              .u16(bytes.length << 3 | 1)
              .u8(0)
              .raw(bytes)
              .done();
    }
    Compiled picture =
        compiler.compileWith(
            compiler.plugin("texture"), write("a.blend", bytes), Map.of(), Progress.NONE);
    assertThat(texels(TextureFile.read(picture.output()), 0))
        .containsExactly(4, 5, 6, 255, 1, 2, 3, 255);
  }

  @Test
  void aHiddenArmatureKeepsItsSkinAndItsClip() throws IOException {
    inBlender(
        """
    cube = bpy.data.objects["Cube"]
    bpy.ops.object.armature_add()
    rig = bpy.context.object
    cube.parent = rig
    cube.modifiers.new("Skin", "ARMATURE").object = rig
    cube.vertex_groups.new(name="Bone").add(range(8), 1, "REPLACE")
    for frame in (1, 20):
        rig.pose.bones[0].location.x = frame
        rig.pose.bones[0].keyframe_insert("location", frame=frame)
    rig.hide_set(True)
    rig.hide_viewport = True
    bpy.ops.wm.save_as_mainfile(filepath=os.path.abspath("a.blend"))
    """);
    Model model = ModelFile.read(compiled("art/a.blend").output());
    assertThat(model.skins()).hasSize(1);
    assertThat(model.clips()).hasSize(1);
  }

  @Test
  void anOldShaderKeepsItsColourAndNodeInstancesArePlaced() throws IOException {
    inBlender(
        """
    cube = bpy.data.objects["Cube"]
    tree = cube.data.materials[0].node_tree
    diffuse = tree.nodes.new("ShaderNodeBsdfDiffuse")
    diffuse.inputs[0].default_value = (1, 0, 0, 1)
    tree.links.new(diffuse.outputs[0], tree.nodes["Material Output"].inputs[0])
    nodes = bpy.data.node_groups.new("scatter", "GeometryNodeTree")
    for side in ("INPUT", "OUTPUT"):
        if hasattr(nodes, "interface"):
            nodes.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
        else:
            getattr(nodes, side.lower() + "s").new("NodeSocketGeometry", "Geometry")
    start, place, end = map(nodes.nodes.new, ("NodeGroupInput", "GeometryNodeInstanceOnPoints", "NodeGroupOutput"))
    for socket in ("Points", "Instance"):
        nodes.links.new(start.outputs[0], place.inputs[socket])
    nodes.links.new(place.outputs[0], end.inputs[0])
    cube.modifiers.new("scatter", "NODES").node_group = nodes
    bpy.ops.wm.save_as_mainfile(filepath=os.path.abspath("a.blend"))
    """);
    Model model = ModelFile.read(compiled("art/a.blend").output());
    assertThat(model.facts().triangles()).isEqualTo(8 * 12);
    assertNear(material(model).baseColour(), 1, 0, 0, 1);
  }
}
