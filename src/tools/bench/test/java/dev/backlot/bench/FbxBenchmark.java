package dev.backlot.bench;

import dev.backlot.compiler.Progress;
import dev.backlot.compiler.ResourceCompiler;
import dev.backlot.compiler.resolve.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Two files from Blender's FBX exporter, compiled in a warm worker, beside Assimp's import of them.
 * Both cut faces into triangles, join vertices and order them; ours also writes the result.
 */
final class FbxBenchmark implements Benchmark {
  private static final int RUNS = 5;

  private static final String MAKE =
      """
      import bpy, math
      bpy.ops.wm.read_homefile(use_empty=True)
      bpy.ops.mesh.primitive_uv_sphere_add(segments=250, ring_count=126)
      bpy.ops.object.shade_smooth()
      bpy.context.object.modifiers.new("Finer", "SUBSURF").levels = 2
      bpy.ops.export_scene.fbx(filepath="million.fbx")
      bpy.ops.wm.read_homefile(use_empty=True)
      bpy.ops.mesh.primitive_uv_sphere_add(segments=128, ring_count=80)
      body = bpy.context.object
      bpy.ops.object.armature_add(enter_editmode=True)
      rig = bpy.context.object
      for i in range(64):
          bone = rig.data.edit_bones.new("Bone%d" % i)
          bone.head, bone.tail = (0, 0, i / 32 - 1), (0, 0.03, i / 32 - 1)
          bone.parent = rig.data.edit_bones[i if i % 8 else 0]
          body.vertex_groups.new(name=bone.name).add(range(i * 150, i * 150 + 600), 0.25, "ADD")
      bpy.ops.object.mode_set(mode="OBJECT")
      body.modifiers.new("Skin", "ARMATURE").object = rig
      bpy.context.scene.render.fps, bpy.context.scene.frame_end = 30, 1800
      for frame in range(1, 1802, 10):
          for i, bone in enumerate(rig.pose.bones):
              bone.rotation_mode = "XYZ"
              bone.rotation_euler = [math.sin(frame * (axis + 2) / 50 + i) / 2 for axis in range(3)]
              bone.keyframe_insert("rotation_euler", frame=frame)
      bpy.ops.export_scene.fbx(filepath="character.fbx", add_leaf_bones=False, bake_anim_use_all_actions=False,
                               bake_anim_use_nla_strips=False, bake_anim_simplify_factor=0)
      """;

  @Override
  public void measure(Report report, Inputs inputs) throws Exception {
    Optional<Path> blender = new Programs().find("blender");
    if (blender.isEmpty()) {
      report.skipped("FBX", "Blender, which writes the files, is not installed");
      return;
    }
    Path folder = inputs.newFolder();
    ProcessBuilder maker =
        new ProcessBuilder(
                blender.get().toString(),
                "-b",
                "--factory-startup",
                "--python-exit-code",
                "1",
                "--python-expr",
                MAKE)
            .directory(folder.toFile())
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.INHERIT);
    maker.environment().put("PATH", String.valueOf(blender.get().getParent()));
    if (maker.start().waitFor() != 0) {
      throw new IOException("Blender could not write the files.");
    }
    try (ResourceCompiler compiler =
        ResourceCompiler.builder().cacheFolder(inputs.newFolder()).build()) {
      for (String name : List.of("million.fbx", "character.fbx")) {
        Path source = folder.resolve(name);
        double assimp = Timing.median(RUNS, () -> CompiledLoadBenchmark.importWithAssimp(source));
        double ours =
            Timing.median(
                RUNS,
                () -> Timing.millis(() -> compiler.recompile(source, Map.of(), Progress.NONE)));
        report.faster(name + ": source to compiled file", ours, "Assimp", assimp, "ms", 2);
      }
    }
  }
}
