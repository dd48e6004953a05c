package dev.backlot.importer.godot;

import dev.backlot.base.Disk;
import dev.backlot.compiler.Limits;
import dev.backlot.importer.godot.GodotText.Section;
import dev.backlot.importer.source.Faults;
import dev.backlot.importer.source.Signature;
import dev.backlot.importer.source.Tree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One scene or resource in text, with the resources that it holds and those that it names. */
final class GodotFile {
  final Path path;
  final List<Section> nodes = new ArrayList<>();

  private final Map<String, Resource> inner = new HashMap<>();
  private final Map<String, Tree> outer = new HashMap<>();
  private @Nullable Resource main;

  /** A material, a mesh or the like. It is equal only to the same one of the same file. */
  record Resource(GodotFile file, String type, String name, Tree properties) {}

  GodotFile(Path path, Limits limits) throws IOException {
    this.path = path;
    if (Signature.of(path).head().matches("(?s)RS[RC]C.*")) {
      throw Faults.unsupported(
          "It is in Godot's binary form, which is not read. Save it as .tres or .tscn.");
    }
    List<Section> sections = GodotText.parse(Tree.textOf(path, limits));
    if (sections.isEmpty() || !sections.get(0).kind().startsWith("gd_")) {
      throw Faults.damaged("It does not begin as a Godot scene or resource does.");
    } else if (sections.get(0).heading().whole("format", 3) < 3) {
      throw Faults.unsupported(
          "It is from Godot 3 or earlier. Open its project in Godot 4, which converts it.");
    }
    for (Section section : sections) {
      Tree heading = section.heading();
      String name = section.properties().text("resource_name");
      switch (section.kind()) {
        case "node" -> nodes.add(section);
        case "ext_resource" -> outer.put(heading.text("id"), heading);
        case "sub_resource" ->
            inner.put(
                heading.text("id"),
                new Resource(
                    this,
                    heading.text("type"),
                    name.isEmpty() ? heading.text("id") : name,
                    section.properties()));
        case "resource" ->
            main =
                new Resource(
                    this,
                    sections.get(0).heading().text("type"),
                    name.isEmpty() ? Disk.stem(Disk.name(path)) : name,
                    section.properties());
        default -> {}
      }
    }
    if (sections.get(0).kind().equals("gd_scene") ? nodes.isEmpty() : main == null) {
      throw Faults.cut("before what it is meant to hold");
    }
  }

  Optional<Resource> main() {
    return Optional.ofNullable(main);
  }

  /** Takes a {@code SubResource(id)}. */
  Optional<Resource> inner(Tree reference) {
    return Optional.ofNullable(
        reference.tag().equals("SubResource") ? inner.get(id(reference)) : null);
  }

  /** Takes an {@code ExtResource(id)}, and returns the heading with its uid and its path. */
  Optional<Tree> outer(Tree reference) {
    return Optional.ofNullable(
        reference.tag().equals("ExtResource") ? outer.get(id(reference)) : null);
  }

  private static String id(Tree reference) {
    return reference.items().isEmpty()
        ? "" + (long) reference.numbers(0)[0]
        : reference.items().get(0).text();
  }
}
