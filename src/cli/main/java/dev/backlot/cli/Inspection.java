package dev.backlot.cli;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.backlot.base.Location;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.entry.Measure;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.catalog.facts.FactCache;
import dev.backlot.catalog.facts.Facts;
import dev.backlot.catalog.facts.MapSizes;
import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.Progress;
import dev.backlot.compiler.Reference;
import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.format.Model;
import dev.backlot.format.ModelFacts;
import dev.backlot.format.ModelFile;
import dev.backlot.format.Storage;
import dev.backlot.format.TextureFacts;
import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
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
      describe(facts);
      CatalogEntry entry = source.entry(compiler);
      entry.learn(facts, entry.revision());
      entry.weigh(new MapSizes(cache));
      Measure.MEMORY.of(entry).ifPresent(bytes -> fields.addProperty("memory", bytes));
      if (facts instanceof Facts.OfModel) {
        fields.add("texelDensity", number(Measure.texelDensity(entry).orElse(Double.NaN)));
      }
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
    try {
      Model model =
          ModelFile.read(compiler.compile(source.file(), Map.of(), Progress.NONE).output());
      try (Storage storage = model.storage()) {
        new ModelFields(model).addTo(fields, poses);
      }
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
      if (name.equals("path") || name.equals("status") || field.getValue().isJsonNull()) {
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
        lines.add("  %-11s %s".formatted(i == 0 ? name : "", words(values.get(i))));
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

  private void describe(Facts facts) {
    if (facts instanceof Facts.Failed failure) {
      fail(failure.reason());
      return;
    }
    if (facts instanceof Facts.OfModel model) {
      model(model.model(), model.clips());
      references(facts);
    } else if (facts instanceof Facts.OfTexture texture) {
      texture(texture.texture());
    }
    fields.add("warnings", texts(facts.warnings()));
  }

  private void model(ModelFacts facts, List<String> clips) {
    fields.addProperty("triangles", facts.triangles());
    fields.addProperty("vertices", facts.vertices());
    fields.addProperty("points", facts.points());
    fields.addProperty("lines", facts.lines());
    Vec3 size = facts.bounds().size();
    JsonArray extent = new JsonArray();
    List.of(size.x(), size.y(), size.z()).forEach(length -> extent.add(number(length)));
    fields.add("size", extent);
    fields.add("area", number(facts.area()));
    fields.add("animations", texts(clips));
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
    fields.add("textures", texts(facts.textures().stream().map(source::show).toList()));
    fields.add(
        "missing", texts(facts.missing().stream().map(Reference::written).distinct().toList()));
    fields.add("guessed", guessed);
    fields.add("outside", texts(facts.outside().stream().map(source::show).toList()));
  }

  private void texture(TextureFacts facts) {
    fields.addProperty("width", facts.uprightWidth());
    fields.addProperty("height", facts.uprightHeight());
    fields.addProperty("faces", facts.faces());
    fields.addProperty("encoding", facts.encoding());
    Vec4 mean = facts.mean();
    JsonArray colour = new JsonArray();
    if (mean != null) {
      List.of(mean.x(), mean.y(), mean.z(), mean.w()).forEach(part -> colour.add(Math.round(part)));
    }
    fields.add("colour", mean == null ? JsonNull.INSTANCE : colour);
  }

  /** JSON has no infinity. */
  static JsonElement number(double value) {
    return Double.isFinite(value) ? new JsonPrimitive(value) : JsonNull.INSTANCE;
  }

  private static JsonArray texts(Iterable<String> values) {
    JsonArray array = new JsonArray();
    values.forEach(array::add);
    return array;
  }
}
