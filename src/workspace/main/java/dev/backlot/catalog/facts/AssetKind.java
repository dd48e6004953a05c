package dev.backlot.catalog.facts;

import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.format.ModelFile;
import dev.backlot.format.TextureFile;
import java.nio.file.Path;
import java.util.Optional;

/** What Backlot can show. */
public enum AssetKind {
  MODEL("model"),
  TEXTURE("texture"),

  /** A pack that cannot be looked into, and is listed only to say why. */
  ARCHIVE("archive");

  private final String label;

  AssetKind(String label) {
    this.label = label;
  }

  /** Tells a file's kind from its name, by what its plug-in writes. */
  public static Optional<AssetKind> of(Path file, HostCompiler compiler) {
    return switch (compiler.outputExtension(file).orElse("")) {
      case ModelFile.EXTENSION -> Optional.of(MODEL);
      case TextureFile.EXTENSION -> Optional.of(TEXTURE);
      default -> Optional.empty();
    };
  }

  /** Returns the word for this kind in searches, reports and exports. */
  public String label() {
    return label;
  }
}
