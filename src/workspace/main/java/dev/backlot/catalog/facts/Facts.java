package dev.backlot.catalog.facts;

import dev.backlot.base.EngineProject;
import dev.backlot.compiler.Reference;
import dev.backlot.format.ModelFacts;
import dev.backlot.format.TextureFacts;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** What is in an asset's file, or why that cannot be told. */
public sealed interface Facts {
  /** Returns a text that changes when the file does, or a side file that went into it. */
  String fingerprint();

  /** Returns the files that it names. */
  default List<Reference> references() {
    return List.of();
  }

  default List<String> warnings() {
    return List.of();
  }

  /** Returns whether there is a warning, or a reference that is not where the file says. */
  default boolean needsAttention() {
    return !warnings().isEmpty() || references().stream().anyMatch(Reference::guessed);
  }

  /** Returns the distinct texture files that were found. */
  default List<Path> textures() {
    return references().stream()
        .filter(reference -> reference.kind() == Reference.Kind.LINK)
        .flatMap(reference -> Optional.ofNullable(reference.found()).stream())
        .distinct()
        .toList();
  }

  /** Returns the distinct files that were found, less an engine's sidecars. */
  default List<Path> used() {
    return references().stream()
        .flatMap(reference -> Stream.ofNullable(reference.found()))
        .filter(file -> !EngineProject.isSidecar(file))
        .distinct()
        .toList();
  }

  /** Returns the files that it names beyond its reach. */
  default List<Path> outside() {
    return references().stream()
        .flatMap(reference -> Stream.ofNullable(reference.outside()))
        .distinct()
        .toList();
  }

  /** Returns every file that it names and that is there. */
  default List<Path> files() {
    return references().stream()
        .flatMap(reference -> Stream.of(reference.found(), reference.outside()))
        .filter(Objects::nonNull)
        .distinct()
        .toList();
  }

  /** Returns the references that lead nowhere. */
  default List<Reference> missing() {
    return references().stream().filter(reference -> reference.found() == null).toList();
  }

  /** A model that compiles. */
  record OfModel(
      String fingerprint,
      ModelFacts model,
      ModelContents contents,
      List<String> clips,
      List<Reference> references,
      List<String> warnings)
      implements Facts {
    /** A file of clips has one warning, that it holds no meshes, and is meant to. */
    @Override
    public boolean needsAttention() {
      boolean onlyClips = model.vertices() == 0 && !clips.isEmpty();
      return !(onlyClips && warnings.size() == 1) && Facts.super.needsAttention();
    }
  }

  /** A texture that compiles, and the memory that it takes with its mips. */
  record OfTexture(String fingerprint, TextureFacts texture, long bytes, List<String> warnings)
      implements Facts {}

  /** A file that does not. */
  record Failed(String fingerprint, String reason, List<Reference> references) implements Facts {}
}
