package dev.backlot.compiler.internal.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import com.google.gson.stream.MalformedJsonException;
import dev.backlot.base.CaseFold;
import dev.backlot.base.Disk;
import dev.backlot.base.Location;
import dev.backlot.compiler.ManifestException;
import dev.backlot.compiler.internal.job.JobRun;
import dev.backlot.compiler.internal.job.Toolchain;
import dev.backlot.compiler.internal.plugin.PluginSpec;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a manifest (docs/compiler.md) into targets, and says where each mistake is. */
public final class Manifest {
  private static final String VERSION = "1";
  private static final Pattern POSITION = Pattern.compile("at line (\\d+) column (\\d+)");
  private static final Pattern FOLDER_NAME =
      Pattern.compile("[^/\\\\:*?\"<>|.\\p{Cc}][^/\\\\:*?\"<>|\\p{Cc}]*");

  private final Path file;
  private final Toolchain tools;
  private final OutputFolder out;
  private final Map<String, String> overrides;
  private final Consumer<Path> searched;

  /** A value, and its place for a message. */
  private record Text(String value, String place) {}

  private record Part(Text source, @Nullable Text plugin, Map<String, Text> arguments) {}

  private record Asset(Text name, Map<String, Text> arguments, List<Part> parts) {}

  private interface Member {
    void read(String name) throws IOException;
  }

  private interface Element<T> {
    T read(JsonReader in) throws IOException;
  }

  /**
   * @param overrides arguments that go before the manifest's
   * @param searched told of each folder in which sources are looked for
   */
  public Manifest(
      Path file,
      Toolchain tools,
      OutputFolder out,
      Map<String, String> overrides,
      Consumer<Path> searched) {
    this.searched = searched;
    this.file = file;
    this.tools = tools;
    this.out = out;
    this.overrides = overrides;
  }

  public List<Target> targets() throws ManifestException {
    Map<String, Text> common = new LinkedHashMap<>();
    List<Asset> assets = new ArrayList<>();
    try {
      JobRun.checkSource(file, "The manifest", tools.limits());
      try (JsonReader in =
          new JsonReader(new InputStreamReader(Location.open(file), UTF_8.newDecoder()))) {
        parse(in, common, assets);
      }
    } catch (ManifestException e) {
      throw e;
    } catch (CharacterCodingException e) {
      throw new ManifestException(file + ": The manifest must be saved as UTF-8.");
    } catch (IOException e) {
      throw new ManifestException(file + ": " + Disk.explain(e));
    }
    Map<String, String> everywhere = checked(common);
    List<Target> targets = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (Asset asset : assets) {
      Path home = home(asset.name());
      if (!names.add(CaseFold.of(home))) {
        throw mistake(asset.name(), "An earlier asset has this name.");
      }
      Map<String, String> inherited = new HashMap<>(everywhere);
      inherited.putAll(checked(asset.arguments()));
      // A later part refines an earlier one that matches the same file.
      Map<Path, Target> bySource = new LinkedHashMap<>();
      for (Part part : asset.parts()) {
        for (Target target : expand(part, home, inherited)) {
          bySource.merge(target.source(), target, (first, later) -> later.placedAs(first));
        }
      }
      targets.addAll(bySource.values());
    }
    return targets;
  }

  private void parse(JsonReader in, Map<String, Text> common, List<Asset> assets)
      throws IOException {
    in.setStrictness(Strictness.STRICT);
    try {
      object(
          in,
          List.of("version", "assets", "arguments"),
          2,
          name -> {
            switch (name) {
              case "version" -> {
                Text version = text(in);
                if (!version.value().equals(VERSION)) {
                  throw mistake(version, "This Backlot reads only manifests of version 1.");
                }
              }
              case "assets" -> assets.addAll(list(in, this::asset));
              default -> common.putAll(arguments(in));
            }
          });
      expect(in, JsonToken.END_DOCUMENT, "the end of the file");
    } catch (EOFException e) {
      throw new ManifestException(place(in) + ": The file ends too soon.");
    } catch (MalformedJsonException e) {
      throw new ManifestException(
          place(in)
              + ": This is not valid JSON. Look for a stray or missing comma, quote or backslash.");
    }
  }

  private Asset asset(JsonReader in) throws IOException {
    List<Text> name = new ArrayList<>();
    Map<String, Text> arguments = new LinkedHashMap<>();
    List<Part> parts = new ArrayList<>();
    object(
        in,
        List.of("name", "parts", "arguments"),
        2,
        member -> {
          switch (member) {
            case "name" -> name.add(text(in));
            case "parts" -> parts.addAll(list(in, this::part));
            default -> arguments.putAll(arguments(in));
          }
        });
    return new Asset(name.get(0), arguments, parts);
  }

  private Part part(JsonReader in) throws IOException {
    if (in.peek() == JsonToken.STRING) {
      return new Part(text(in), null, Map.of());
    }
    Map<String, Text> texts = new HashMap<>();
    Map<String, Text> arguments = new LinkedHashMap<>();
    object(
        in,
        List.of("source", "plugin", "arguments"),
        1,
        member -> {
          if (member.equals("arguments")) {
            arguments.putAll(arguments(in));
          } else {
            texts.put(member, text(in));
          }
        });
    return new Part(Objects.requireNonNull(texts.get("source")), texts.get("plugin"), arguments);
  }

  private Map<String, Text> arguments(JsonReader in) throws IOException {
    Map<String, Text> arguments = new LinkedHashMap<>();
    object(in, List.of(), 0, name -> arguments.put(name, text(in)));
    return arguments;
  }

  /**
   * @param known the members that it may have; none for any
   * @param required how many of the first of those it must have
   */
  private void object(JsonReader in, List<String> known, int required, Member member)
      throws IOException {
    expect(in, JsonToken.BEGIN_OBJECT, "an object in { }");
    String start = place(in);
    Set<String> seen = new HashSet<>();
    in.beginObject();
    while (in.hasNext()) {
      String name = in.nextName();
      if (!known.isEmpty() && !known.contains(name)) {
        throw new ManifestException(
            place(in) + ": \"" + name + "\" is not one of " + String.join(", ", known) + ".");
      }
      if (!seen.add(name)) {
        throw new ManifestException(place(in) + ": \"" + name + "\" is given twice.");
      }
      member.read(name);
    }
    in.endObject();
    for (String name : known.subList(0, required)) {
      if (!seen.contains(name)) {
        throw new ManifestException(start + ": \"" + name + "\" is missing.");
      }
    }
  }

  private <T> List<T> list(JsonReader in, Element<T> element) throws IOException {
    expect(in, JsonToken.BEGIN_ARRAY, "a list in [ ]");
    List<T> elements = new ArrayList<>();
    in.beginArray();
    while (in.hasNext()) {
      elements.add(element.read(in));
    }
    in.endArray();
    return elements;
  }

  private Text text(JsonReader in) throws IOException {
    JsonToken token = in.peek();
    if (token != JsonToken.BOOLEAN && token != JsonToken.NUMBER) {
      expect(in, JsonToken.STRING, "text, a number, true or false");
    }
    String place = place(in);
    return new Text(token == JsonToken.BOOLEAN ? "" + in.nextBoolean() : in.nextString(), place);
  }

  private void expect(JsonReader in, JsonToken token, String words) throws IOException {
    if (in.peek() != token) {
      throw new ManifestException(place(in) + ": Expected " + words + ".");
    }
  }

  /** Gson tells its position only in words. */
  private String place(JsonReader in) {
    Matcher position = POSITION.matcher(in.toString());
    String line = position.find() ? ":" + position.group(1) + ":" + position.group(2) : "";
    String path = in.getPath().replaceAll("^\\$\\.?|\\.$", "");
    return file + line + (path.isEmpty() ? "" : " (" + path + ")");
  }

  private static ManifestException mistake(Text where, @Nullable String message) {
    return new ManifestException(where.place() + ": " + message);
  }

  private static Path home(Text name) throws ManifestException {
    for (String folder : name.value().split("/", -1)) {
      if (!FOLDER_NAME.matcher(folder).matches()) {
        throw mistake(
            name, "A name must be a folder below the output folder, like \"props/cart\".");
      }
    }
    try {
      return Path.of(name.value());
    } catch (InvalidPathException e) {
      throw mistake(name, "This system has no folders with such a name.");
    }
  }

  private Map<String, String> checked(Map<String, Text> arguments) throws ManifestException {
    Map<String, String> values = new HashMap<>();
    for (Map.Entry<String, Text> argument : arguments.entrySet()) {
      try {
        tools.plugins().checkArgument(argument.getKey(), argument.getValue().value());
      } catch (IllegalArgumentException e) {
        throw mistake(argument.getValue(), e.getMessage());
      }
      values.put(argument.getKey(), argument.getValue().value());
    }
    return values;
  }

  private List<Target> expand(Part part, Path home, Map<String, String> inherited)
      throws ManifestException {
    PluginSpec chosen = chosen(part.plugin());
    Glob.Matches matches;
    try {
      matches =
          Glob.match(
              Disk.parent(file.toAbsolutePath().normalize()),
              part.source().value(),
              tools.inputs());
    } catch (IOException e) {
      throw mistake(part.source(), "This cannot be searched: " + Disk.explain(e) + ".");
    }
    matches.searched().forEach(searched);
    Map<Path, PluginSpec> sources = new LinkedHashMap<>();
    for (Path source : matches.files()) {
      PluginSpec plugin = chosen == null ? tools.plugins().forSource(source).orElse(null) : chosen;
      if (plugin != null
          && (matches.byExtension() || plugin.takes(source))
          && !out.hides(source, matches.root())) {
        sources.put(source, plugin);
      }
    }
    if (sources.isEmpty()) {
      String what = matches.files().isEmpty() ? "No file" : "No file that a plug-in takes";
      throw mistake(part.source(), what + " matches \"" + part.source().value() + "\".");
    }
    // A model's arguments also reach its textures, so any plug-in's may be given here.
    Map<String, String> arguments = new HashMap<>(inherited);
    arguments.putAll(checked(part.arguments()));
    arguments.putAll(overrides);
    List<Target> targets = new ArrayList<>();
    sources.forEach(
        (source, plugin) ->
            targets.add(new Target(source, matches.root(), home, plugin, arguments, true)));
    tools.inputs().reach.give(matches.root());
    if (matches.searched().isEmpty()) {
      sources.keySet().forEach(tools.inputs().reach::give);
    }
    return targets;
  }

  private @Nullable PluginSpec chosen(@Nullable Text name) throws ManifestException {
    if (name == null) {
      return null;
    }
    try {
      return tools.plugins().require(name.value());
    } catch (IllegalArgumentException e) {
      throw mistake(name, e.getMessage());
    }
  }
}
