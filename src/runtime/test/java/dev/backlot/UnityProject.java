package dev.backlot;

import dev.backlot.base.Digest;
import dev.backlot.base.Disk;
import dev.backlot.base.EngineProject;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** Writes small files as Unity does. A file's GUID is made from its name. */
public record UnityProject(Pack pack) {
  public static final String STANDARD =
      "{fileID: 46, guid: 0000000000000000f000000000000000, type: 0}";
  public static final String CUBE =
      "{fileID: 10202, guid: 0000000000000000e000000000000000, type: 0}";
  public static final String HEADER = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n";

  public static String guid(String name) {
    return Digest.of(List.of(name.replaceFirst(".*/", "")));
  }

  public static String reference(long id, String name) {
    return "{fileID: " + id + ", guid: " + guid(name) + ", type: 3}";
  }

  public void meta(String name, String settings) {
    pack.text(name + ".meta", "fileFormatVersion: 2\nguid: " + guid(name) + "\n" + settings);
  }

  public Path asset(String name, String... objects) {
    meta(name, "");
    return pack.text(name, HEADER + String.join("", objects));
  }

  public void texture(String name, int rgb) {
    meta(name, "");
    pack.png(name, 4, rgb);
  }

  /** Takes each list of properties in YAML's flow style, without its brackets. */
  public static String material(String shader, String maps, String numbers, String colours) {
    return """
        --- !u!21 &2100000
        Material:
          m_Shader: %s
          m_ShaderKeywords: _EMISSION
          m_SavedProperties:
            m_TexEnvs: [%s]
            m_Floats: [%s]
            m_Colors: [%s]
        """
        .formatted(shader, maps, numbers, colours);
  }

  public static String map(String property, String texture) {
    return "{" + property + ": {m_Texture: " + reference(2800000, texture) + "}}";
  }

  /**
   * Its transform's id is one more than its own. Takes that of its parent's transform, and lines
   * for its own.
   */
  public static String object(long id, String name, long father, String... transform) {
    return """
        --- !u!1 &%d
        GameObject:
          m_Name: %s
        --- !u!4 &%d
        Transform:
          m_GameObject: {fileID: %1$d}
          m_Father: {fileID: %d}
        """
            .formatted(id, name, id + 1, father)
        + Stream.of(transform).map(line -> "  " + line + "\n").collect(Collectors.joining());
  }

  /** Gives an object a filter and a renderer, whose ids are two and three more than its own. */
  public static String mesh(long object, String mesh, String... materials) {
    return """
        --- !u!33 &%d
        MeshFilter:
          m_GameObject: {fileID: %d}
          m_Mesh: %s
        --- !u!23 &%d
        MeshRenderer:
          m_GameObject: {fileID: %2$d}
          m_Materials: [%s]
        """
        .formatted(
            object + 2,
            object,
            mesh,
            object + 3,
            materials.length == 0 ? "{fileID: 0}" : String.join(", ", materials));
  }

  /** Each change is a target's id, a property, and a value or a reference, parted by spaces. */
  public static String instance(long id, String source, long parent, String... changes) {
    String list =
        Stream.of(changes)
            .map(change -> change.split(" ", 3))
            .map(
                words ->
                    "{target: %s, propertyPath: '%s', %s: %s}"
                        .formatted(
                            reference(Long.parseLong(words[0]), source),
                            words[1],
                            words[2].startsWith("{") ? "objectReference" : "value",
                            words[2]))
            .collect(Collectors.joining(", "));
    return """
        --- !u!1001 &%d
        PrefabInstance:
          m_SourcePrefab: %s
          m_Modification:
            m_TransformParent: {fileID: %d}
            m_Modifications: [%s]
        """
        .formatted(id, reference(100100000, source), parent, list);
  }

  /** Packs a folder as Unity exports it, with a green preview of each prefab, and deletes it. */
  public Path packageOf(String name, String folder) throws IOException {
    byte[] preview = Files.readAllBytes(pack.png(folder + "/preview", 8, Pack.GREEN));
    try (TarArchiveOutputStream tar =
            new TarArchiveOutputStream(
                new GZIPOutputStream(Files.newOutputStream(pack.text(name, ""))));
        Stream<Path> files = Files.walk(pack.path(folder))) {
      for (Path meta :
          files.filter(file -> Disk.extension(file).equals("meta")).sorted().toList()) {
        Path asset = EngineProject.described(meta);
        String id = guid(Disk.name(asset));
        add(tar, id + "/asset", Files.readAllBytes(asset));
        add(tar, id + "/asset.meta", Files.readAllBytes(meta));
        add(
            tar,
            id + "/pathname",
            (Disk.relative(pack.path(folder), asset) + "\n00").getBytes(StandardCharsets.UTF_8));
        if (Disk.extension(asset).equals("prefab")) {
          add(tar, id + "/preview.png", preview);
        }
      }
    }
    Disk.deleteTree(pack.path(folder));
    return pack.path(name);
  }

  public static void add(TarArchiveOutputStream tar, String name, byte[] contents)
      throws IOException {
    TarArchiveEntry entry = new TarArchiveEntry(name);
    entry.setSize(contents.length);
    tar.putArchiveEntry(entry);
    tar.write(contents);
    tar.closeArchiveEntry();
  }

  /**
   * Writes Crate.prefab, a cube that wears wood.mat with the red wood.png; a spare texture; and a
   * licence.
   */
  public void crate(String assets) {
    texture(assets + "/Textures/wood.png", Pack.RED);
    texture(assets + "/Textures/spare.png", Pack.BLUE);
    asset(assets + "/Materials/wood.mat", material(STANDARD, map("_MainTex", "wood.png"), "", ""));
    asset(
        assets + "/Prefabs/Crate.prefab",
        object(10, "Crate", 0),
        mesh(10, CUBE, reference(2100000, "wood.mat")));
    meta(assets + "/License.txt", "");
    pack.text(assets + "/License.txt", "Free for any use.");
  }
}
