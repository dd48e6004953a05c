package dev.backlot.cli;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.backlot.base.Location;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.catalog.facts.Description;
import dev.backlot.catalog.facts.FactCache;
import dev.backlot.catalog.facts.Facts;
import dev.backlot.catalog.facts.Field;
import dev.backlot.catalog.facts.MapSizes;
import dev.backlot.catalog.facts.OpenAssets;
import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.Progress;
import dev.backlot.compiler.Reference;
import dev.backlot.compiler.host.HostCompiler;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code inspect} says of one asset. */
final class Inspection {
  private final Source source;
  private final JsonObject fields = new JsonObject();
  private @Nullable CompileException cause;

  /**
   * @param verbose whether to go to the compiler, which keeps what a failed worker had to say
   */
  Inspection(Source source, HostCompiler compiler, FactCache cache, boolean verbose) {
    this.source = source;
    Path file = source.file().toAbsolutePath().normalize();
    AssetKind kind = AssetKind.of(file, compiler).orElse(null);
    fields.addProperty("path", source.shown());
    fields.addProperty("kind", kind == null ? "unknown" : kind.label());
    fields.addProperty("status", "ok");
    if (source.problem() != null) {
      fail(source.problem());
    } else if (kind == null) {
      fail(
          Location.exists(file)
              ? "No plug-in reads this kind of file as a model or a texture."
              : "The file does not exist.");
    } else {
      Facts facts = verbose ? compile(file, kind, compiler, cache) : cache.read(file, kind);
      CatalogEntry entry = source.entry(compiler);
      entry.learn(facts, entry.revision());
      entry.weigh(new MapSizes(cache));
      describe(kind, facts, entry.description());
    }
  }

  private Facts compile(Path file, AssetKind kind, HostCompiler compiler, FactCache cache) {
    try {
      Map<String, String> small = Map.of("max-size", "" + FactCache.SMALL_TEXTURE);
      return cache.record(file, kind, compiler.compile(file, small, Progress.NONE));
    } catch (CompileException e) {
      cause = e;
      return cache.record(file, e);
    }
  }

  /** Adds what only the JSON has, with so many poses of each clip. */
  void deepen(HostCompiler compiler, int poses) {
    if (!fields.has("triangles")) {
      return;
    }
    try (OpenAssets open = new OpenAssets(compiler, FactCache.SMALL_TEXTURE)) {
      new ModelFields(open.model(source.file()).textured().model()).addTo(fields, poses);
    } catch (IOException e) {
      fail(String.valueOf(e.getMessage()));
    }
  }

  boolean failed() {
    return fields.has("error");
  }

  Optional<CompileException> cause() {
    return Optional.ofNullable(cause);
  }

  String json() {
    return fields.toString();
  }

  /** Returns the path, then a line for each fact that has something to say. */
  List<String> text() {
    List<String> lines = new ArrayList<>(List.of(source.shown()));
    for (Map.Entry<String, JsonElement> field : fields.entrySet()) {
      String name = field.getKey();
      if (name.equals("path")
          || name.equals("status")
          || field.getValue().isJsonNull()
          || field.getValue().equals(new JsonPrimitive(""))) {
        continue;
      }
      List<JsonElement> values =
          field.getValue() instanceof JsonArray all ? all.asList() : List.of(field.getValue());
      if (name.equals("size") || name.equals("colour")) {
        String separator = name.equals("size") ? " x " : " ";
        String all = values.stream().map(Inspection::words).collect(Collectors.joining(separator));
        values = List.of(new JsonPrimitive(all));
      }
      for (int i = 0; i < values.size(); i++) {
        lines.add("  %-13s %s".formatted(i == 0 ? name : "", words(values.get(i))));
      }
    }
    return lines;
  }

  private static String words(JsonElement value) {
    if (value instanceof JsonObject guess) {
      return guess.get("written").getAsString() + " -> " + guess.get("found").getAsString();
    }
    if (value instanceof JsonPrimitive number
        && number.isNumber()
        && number.getAsNumber() instanceof Double) {
      return Float.toString(number.getAsFloat());
    }
    return value.isJsonNull() ? "?" : value.getAsString();
  }

  private void fail(String error) {
    fields.addProperty("status", "failed");
    fields.addProperty("error", error);
  }

  private void describe(AssetKind kind, Facts facts, Description asset) {
    if (facts instanceof Facts.Failed failure) {
      fail(failure.reason());
      return;
    }
    Stream.of(Field.values())
        .filter(field -> field.appliesTo(kind))
        .forEach(field -> fields.add(field.key(), json(field.of(asset))));
    if (kind == AssetKind.MODEL) {
      references(facts);
    }
    fields.add("warnings", json(facts.warnings()));
  }

  private void references(Facts facts) {
    JsonArray guessed = new JsonArray();
    for (Reference reference : facts.references()) {
      Path found = reference.found();
      if (found != null && reference.guessed()) {
        JsonObject guess = new JsonObject();
        guess.addProperty("written", reference.written());
        guess.addProperty("found", source.show(found));
        guessed.add(guess);
      }
    }
    fields.add("textures", json(facts.textures().stream().map(source::show).toList()));
    fields.add(
        "missing", json(facts.missing().stream().map(Reference::written).distinct().toList()));
    fields.add("guessed", guessed);
    fields.add("outside", json(facts.outside().stream().map(source::show).toList()));
  }

  /** Takes numbers, texts, flags and lists. JSON has no infinity. */
  static JsonElement json(@Nullable Object value) {
    if (value instanceof List<?> list) {
      JsonArray array = new JsonArray();
      list.forEach(each -> array.add(json(each)));
      return array;
    } else if (value instanceof Number number) {
      return Double.isFinite(number.doubleValue()) ? new JsonPrimitive(number) : JsonNull.INSTANCE;
    }
    return value == null
        ? JsonNull.INSTANCE
        : value instanceof JsonElement element
            ? element
            : value instanceof Boolean flag
                ? new JsonPrimitive(flag)
                : new JsonPrimitive(value.toString());
  }
}
