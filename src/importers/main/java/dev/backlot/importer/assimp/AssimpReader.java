package dev.backlot.importer.assimp;

import dev.backlot.compiler.CompileException;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.source.Faults;
import dev.backlot.importer.source.Signature;
import java.io.IOException;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.lwjgl.assimp.AIPropertyStore;
import org.lwjgl.assimp.AIScene;
import org.lwjgl.assimp.Assimp;

/** Has Assimp parse a file, with none of its slow and trusting mesh processing. */
public final class AssimpReader {
  private static final String BINARY_FBX = "Kaydara FBX Binary";
  private static final Pattern TEXT_FBX_VERSION = Pattern.compile("FBXVersion:\\s*(\\d{1,5})");
  private static final int FBX_2011 = 7100;

  private AssimpReader() {}

  public static void read(SceneBuilder scene, Signature signature) throws IOException {
    refuseOldFbx(signature);
    Endings.check(scene.job(), signature);
    scene.job().progress("Reading", 0);
    AIPropertyStore settings = Objects.requireNonNull(Assimp.aiCreatePropertyStore());
    Assimp.aiSetImportPropertyInteger(settings, Assimp.AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    Assimp.aiSetImportPropertyInteger(settings, Assimp.AI_CONFIG_IMPORT_FBX_IGNORE_UP_DIRECTION, 1);
    try (SideFiles files = new SideFiles(scene.job());
        Complaints complaints = new Complaints()) {
      AIScene imported =
          Assimp.aiImportFileExWithProperties(
              files.sourceName(), Assimp.aiProcess_GenUVCoords, files.io(), settings);
      if (imported == null) {
        throw failure(String.valueOf(Assimp.aiGetErrorString()), signature);
      }
      try {
        for (String message : complaints.messages()) {
          scene.warn("Part of the file may be missing. The decoder says: " + message);
        }
        new AssimpNodes(scene, imported, signature.extension()).convert();
      } finally {
        Assimp.aiReleaseImport(imported);
      }
    } finally {
      Assimp.aiReleasePropertyStore(settings);
    }
  }

  private static void refuseOldFbx(Signature signature) throws CompileException {
    String head = signature.head();
    Matcher text = TEXT_FBX_VERSION.matcher(head);
    int version = text.find() ? Integer.parseInt(text.group(1)) : FBX_2011;
    if (head.startsWith(BINARY_FBX) && head.length() > 24) {
      version = head.charAt(23) | head.charAt(24) << 8;
    }
    if (version < FBX_2011) {
      throw Faults.unsupported(
          "This is FBX "
              + version / 1000
              + "."
              + version / 100 % 10
              + ", from before 2011, which Backlot does not read. Export it again as FBX 2014 or"
              + " later, or convert it with Autodesk's FBX Converter.");
    }
  }

  private static CompileException failure(String reason, Signature signature) {
    if (reason.startsWith("No suitable reader")) {
      return Faults.unsupported(
          "The file's contents are not those of a ." + signature.extension() + " model.");
    }
    String shown = reason.replaceAll("\\p{Cc}+", " ").strip();
    return Faults.damaged(
        "The file is damaged, cut short, or of a kind that the decoder does not know. It says: "
            + shown.substring(0, Math.min(shown.length(), 300)));
  }
}
