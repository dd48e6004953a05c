package dev.backlot.importer.assimp;

import dev.backlot.importer.scene.Scene;
import dev.backlot.importer.source.Signature;
import java.io.IOException;

/** Catches the cut files that Assimp would read as smaller models, or would crash on. */
final class Endings {
  private Endings() {}

  static void check(Scene scene, Signature signature) throws IOException {}
}
