package dev.backlot.importer.mesh;

import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.Job;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.source.ByteWindow;
import dev.backlot.importer.source.Faults;
import dev.backlot.importer.source.Lines;
import dev.backlot.importer.source.Signature;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The material libraries of one OBJ file. Only materials that faces use reach the model. */
final class MtlLibraries {
  private final SceneBuilder scene;
  private final Set<String> named = new HashSet<>();
  private final Map<String, MtlMaterial> byName = new LinkedHashMap<>();
  private final Map<String, MtlMaterial> byLooseName = new HashMap<>();
  private final Map<String, Integer> indices = new HashMap<>();
  private boolean incomplete;

  MtlLibraries(SceneBuilder scene) {
    this.scene = scene;
  }

  boolean areNamed() {
    return !named.isEmpty();
  }

  /** Reads what an {@code mtllib} line names: one file, whose name may hold spaces, or several. */
  void read(String line) throws IOException {
    Job job = scene.job();
    for (String reference : references(line)) {
      if (!reference.isBlank() && named.add(reference)) {
        Optional<Path> file = job.find(reference, job.source());
        incomplete |= file.isEmpty();
        if (file.isPresent()) {
          read(file.get());
        }
      }
    }
  }

  private List<String> references(String line) {
    Job job = scene.job();
    List<String> byExtension = List.of(line.split("(?i)(?<=\\.mtl\"?)\\s+"));
    if (byExtension.size() > 1) {
      return byExtension.stream().takeWhile(name -> !name.startsWith("#")).toList();
    }
    String[] words = line.split("\\s+", -1);
    boolean several =
        words.length > 1
            && !job.exists(line, job.source())
            && Arrays.stream(words).allMatch(word -> job.exists(word, job.source()));
    return several ? List.of(words) : List.of(line);
  }

  private void read(Path file) throws IOException {
    try (ByteWindow window = new ByteWindow(scene.job(), file)) {
      boolean fromBlender = Signature.of(file).head().contains("# Blender");
      Lines lines = new Lines(window);
      MtlMaterial material = new MtlMaterial("", file, fromBlender);
      while (lines.next()) {
        if (lines.accept("newmtl")) {
          String name = lines.rest();
          material.mentionMaps(scene);
          material = new MtlMaterial(Lines.decode(name), file, fromBlender);
          byName.putIfAbsent(name, material);
          byLooseName.putIfAbsent(loose(name), material);
          byLooseName.putIfAbsent(loose(withoutComment(name)), material);
        } else if (lines.hasWord()) {
          readStatement(material, lines, file);
        }
      }
      material.mentionMaps(scene);
    } catch (CompileException e) {
      incomplete = true;
      warn(file, e);
    }
  }

  private void readStatement(MtlMaterial material, Lines lines, Path file) {
    try {
      material.read(lines);
    } catch (CompileException e) {
      warn(file, e);
    }
  }

  private void warn(Path file, CompileException problem) {
    scene.warn(file.getFileName() + ": " + problem.getMessage());
  }

  /** Returns the scene's index for what a {@code usemtl} line names. */
  int material(String name, boolean coloured) {
    MtlMaterial material = byName.getOrDefault(name, byLooseName.get(loose(name)));
    // A comment is cut off only now, as 3ds Max has names such as "Material #25".
    if (material == null && !withoutComment(name).equals(name)) {
      return material(withoutComment(name), coloured);
    }
    if (material == null && name.isEmpty() && byName.size() == 1) {
      material = byName.values().iterator().next();
    }
    if (material == null) {
      // Blender writes these two names for faces that have no material.
      boolean none = name.isEmpty() || name.equals("None") || name.equals("(null)");
      if (!none && !incomplete && areNamed()) {
        scene.warn("No material library defines " + Faults.quote(Lines.decode(name)) + ".");
      }
      return scene.defaultMaterial(coloured);
    }
    MtlMaterial found = material;
    return indices.computeIfAbsent(name, key -> scene.add(found.toMaterial(scene, coloured)));
  }

  private static String loose(String name) {
    return name.replace("\"", "").replace(' ', '_').toLowerCase(Locale.ROOT);
  }

  private static String withoutComment(String name) {
    return name.replaceFirst("\\s+#[^#]*$", "");
  }
}
