package dev.backlot.importer.assimp;

import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.Job;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.source.Faults;
import dev.backlot.importer.source.Signature;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import org.lwjgl.assimp.AIPropertyStore;
import org.lwjgl.assimp.AIScene;
import org.lwjgl.assimp.Assimp;

/** Has Assimp parse a file, with none of its slow and trusting mesh processing. */
public final class AssimpReader {

  private AssimpReader() {}

  public static void read(SceneBuilder scene, Signature signature) throws IOException {

    Endings.check(scene.job(), signature);
    if (signature.startsWith("PK\3\4")) {
      checkUnpackedSize(scene.job());
    }
    scene.job().progress("Reading", 0);
    Path source =
        switch (signature.extension()) {
          case "dae" -> Collada.prepare(scene);
          case "x3d" -> X3d.prepare(scene.job());
          default -> scene.job().source();
        };
    AIPropertyStore settings = Objects.requireNonNull(Assimp.aiCreatePropertyStore());
    Assimp.aiSetImportPropertyInteger(settings, Assimp.AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);

    try (SideFiles files = new SideFiles(scene.job(), source);
        Complaints complaints = new Complaints()) {
      AIScene imported =
          Assimp.aiImportFileExWithProperties(
              files.sourceName(), Assimp.aiProcess_GenUVCoords, files.io(), settings);
      if (imported == null) {
        throw failure(String.valueOf(Assimp.aiGetErrorString()), signature);
      }
      try {
        if (complaints.heardOfLoss()) {
          scene.warn("Part of the file could not be read, so something may be missing.");
        }
        new AssimpNodes(scene, imported, signature.extension()).convert();
      } finally {
        Assimp.aiReleaseImport(imported);
      }
    } finally {
      Assimp.aiReleasePropertyStore(settings);
    }
  }

  /** Assimp allocates whatever size a ZAE or a zipped AMF claims for an entry. */
  private static void checkUnpackedSize(Job job) throws IOException {
    long left = job.limits().sourceBytes();
    try (FileSystem zip = FileSystems.newFileSystem(job.source());
        Stream<Path> entries = Files.walk(zip.getPath("/"))) {
      for (Path entry : entries.toList()) {
        long bytes = Files.size(entry);
        if (bytes < 0 || (left -= bytes) < 0) {
          throw Faults.tooLarge(
              "The file unpacks to more than the limit of "
                  + Faults.count(job.limits().sourceBytes())
                  + " bytes.");
        }
      }
    } catch (ZipException | EOFException | ProviderNotFoundException e) {
      throw Faults.damaged("The file is not a whole ZIP package. It may still be being copied.");
    }
  }

  private static CompileException failure(String reason, Signature signature) {
    if (reason.startsWith("No suitable reader")) {
      return Faults.unsupported(
          "The file's contents are not those of a ." + signature.extension() + " model.");
    }
    boolean memory = reason.contains("bad_alloc") || reason.contains("length_error");
    return new CompileException(
        memory ? CompileException.Reason.TOO_LARGE : CompileException.Reason.DAMAGED,
        memory
            ? "There is not enough memory for what this file claims to hold."
            : "The file is damaged, cut short, or a kind of ."
                + signature.extension()
                + " that Backlot does not read. Try exporting it again.",
        List.of(),
        List.of(),
        reason);
  }
}
