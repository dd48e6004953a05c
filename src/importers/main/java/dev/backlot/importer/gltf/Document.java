package dev.backlot.importer.gltf;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.Job;
import dev.backlot.format.Layers;
import dev.backlot.format.Storage;
import dev.backlot.importer.source.Faults;
import dev.backlot.importer.source.FileRange;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A glTF file, taken apart.
 *
 * @param binary the binary chunk of a GLB; empty if there is none
 */
record Document(Json root, FileRange binary) {
  private static final int GLB_MAGIC = 0x46546C67;
  private static final int BINARY_CHUNK = 0x004E4942;
  private static final String OLD_VERSION =
      "This is glTF 1.0, which Backlot does not read. Export or convert it to glTF 2.0.";

  /** Those that Backlot reads, besides the layers of materials. */
  private static final Set<String> EXTENSIONS =
      Set.of(
          "KHR_draco_mesh_compression",
          "EXT_meshopt_compression",
          "KHR_meshopt_compression",
          "KHR_mesh_quantization",
          "EXT_mesh_gpu_instancing",
          "KHR_texture_transform",
          "KHR_texture_basisu",
          "EXT_texture_webp",
          "MSFT_texture_dds",
          "KHR_materials_unlit",
          "KHR_materials_pbrSpecularGlossiness",
          "KHR_materials_emissive_strength",
          "KHR_materials_variants",
          "KHR_node_visibility",
          "KHR_lights_punctual",
          "KHR_animation_pointer",
          "BACKLOT_conventions",
          "CESIUM_RTC");

  static Document read(Job job) throws IOException {
    FileRange file = FileRange.of(job.source());
    FileRange text = file;
    FileRange binary = file.part(0, 0);
    try (Storage storage = new Storage()) {
      ByteBuffer head = file.part(0, Math.min(20, file.length())).read(job, storage);
      if (head.limit() >= 4 && head.getInt(0) == GLB_MAGIC) {
        text = jsonChunk(file, head);
        long next = text.offset() + text.length();
        if (next + 8 <= file.length()) {
          ByteBuffer chunk = file.part(next, 8).read(job, storage);
          long length = Integer.toUnsignedLong(chunk.getInt(0));
          if (chunk.getInt(4) == BINARY_CHUNK) {
            binary = file.part(next + 8, Math.min(length, file.length() - next - 8));
          }
        }
      }
      ByteBuffer json = text.read(job, storage);
      byte[] bytes = new byte[json.limit()];
      json.get(bytes);
      Json root = parse(new String(bytes, UTF_8).trim());
      check(root, job);
      return new Document(root, binary);
    }
  }

  private static FileRange jsonChunk(FileRange file, ByteBuffer head) throws CompileException {
    if (head.limit() < 20) {
      throw Faults.cut("inside its header");
    }
    if (head.getInt(4) == 1) {
      throw Faults.unsupported(OLD_VERSION);
    }
    long length = Integer.toUnsignedLong(head.getInt(12));
    long promised = Math.max(Integer.toUnsignedLong(head.getInt(8)), 20 + length);
    if (promised > file.length()) {
      throw Faults.cut(file.length(), promised, "bytes");
    }
    return file.part(20, length);
  }

  private static Json parse(String text) throws CompileException {
    if (text.startsWith("\uFFFD\uFFFD")) {
      throw Faults.unsupported("The text is saved as UTF-16, but glTF must be UTF-8.");
    }
    try {
      JsonElement root = JsonParser.parseString(text);
      if (root.isJsonObject() && root.getAsJsonObject().has("asset")) {
        return new Json(root.getAsJsonObject(), "");
      }
      throw Faults.damaged("This is not a glTF file: it has no \"asset\" object.");
    } catch (JsonParseException | NumberFormatException e) {
      if (e.getCause() instanceof EOFException || (text.contains("{") && !text.endsWith("}"))) {
        throw Faults.cut("in the middle of its JSON");
      }
      Matcher where = Pattern.compile(" at line \\d+ column \\d+").matcher("" + e.getMessage());
      throw Faults.damaged(
          "The glTF is not valid JSON" + (where.find() ? where.group() : "") + ".");
    }
  }

  static boolean isRead(String extension) {
    return EXTENSIONS.contains(extension)
        || Stream.of(Layers.Term.values())
            .anyMatch(term -> term.pointer().contains("/" + extension + "/"));
  }

  private static void check(Json root, Job job) throws CompileException {
    String version = root.child("asset").text("version", "2.0");
    if (version.startsWith("1")) {
      throw Faults.unsupported(OLD_VERSION);
    }
    if (!version.startsWith("2")) {
      throw Faults.unsupported(
          "This is glTF " + Faults.quote(version) + ", and Backlot reads glTF 2.");
    }
    List<String> required = root.texts("extensionsRequired");
    // The worst that a material's extension can do is to change the look.
    Stream.concat(required.stream(), root.texts("extensionsUsed").stream())
        .distinct()
        .filter(name -> name.contains("_materials_") && !isRead(name))
        .forEach(
            name -> job.warn("The material extension " + Faults.quote(name) + " is not drawn."));
    for (String name : required) {
      if (!isRead(name) && !name.contains("_materials_") && !name.equals("KHR_xmp_json_ld")) {
        throw Faults.unsupported(
            "The file needs the glTF extension "
                + Faults.quote(name)
                + ", which Backlot does not read. Export it without that extension.");
      }
    }
  }
}
