package dev.backlot.importer.usd.layer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.Limits;
import dev.backlot.importer.source.Faults;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a crate's tables into specs. Their values are left in the file until they are wanted. */
final class CrateParser {
  private static final int ATTRIBUTE = 1;
  private static final int PRIM = 6;
  private static final int ROOT = 7;
  private static final int RELATIONSHIP = 8;
  private static final int VARIANT = 10;

  private final CrateBytes file;
  private final Limits limits;
  private final Map<String, Long> sections = new HashMap<>();
  private final Spec root = new Spec();

  /** The second number of its version; the first is 0. */
  final int version;

  private String[] tokens = {};
  private int[] strings = {};
  private @Nullable Step[] paths = {};

  /** The end of a path: a prim's name, a property's, or a variant in braces. */
  private record Step(@Nullable Step parent, String name, boolean property, int depth) {}

  CrateParser(byte[] bytes, Limits limits) {
    this.limits = limits;
    file = new CrateBytes(bytes, limits);
    version = bytes.length < 10 ? 0 : 256 * bytes[8] + bytes[9];
  }

  /** Makes one message of the ways in which a damaged table leads out of the file. */
  static CompileException damaged(RuntimeException cause) {
    return Faults.because(
        CompileException.Reason.DAMAGED, "Its tables point to something that is not there.", cause);
  }

  Spec read() throws CompileException {
    file.at(88);
    if (version < 4 || version > 255) {
      throw Faults.unsupported(
          "This is version %d.%d of USD's crate format. Backlot reads those from 0.4; save it again."
              .formatted(version / 256, version % 256));
    }
    try {
      CrateBytes table = file.at(file.in.getLong(16));
      for (int left = table.count(32); left > 0; left--) {
        byte[] name = new byte[16];
        table.in.get(name);
        sections.put(new String(name, ISO_8859_1).trim(), table.in.getLong());
        table.in.getLong();
      }
      readTexts();
      readPaths();
      readSpecs();
      return root;
    } catch (IndexOutOfBoundsException | BufferUnderflowException e) {
      throw damaged(e);
    }
  }

  private CrateBytes section(String name) throws CompileException {
    Long start = sections.get(name);
    if (start == null) {
      throw Faults.damaged("It lacks its table of " + name.toLowerCase(Locale.ROOT) + ".");
    }
    return file.at(start);
  }

  private void readTexts() throws CompileException {
    CrateBytes packed = section("TOKENS");
    packed.in.getLong();
    ByteBuffer text = packed.unpack(packed.in.getLong());
    tokens = UTF_8.decode(text).toString().split("\0", -1);
    CrateBytes list = section("STRINGS");
    strings = new int[list.count(4)];
    list.in.asIntBuffer().get(strings);
  }

  String token(int index) {
    return tokens[index];
  }

  String string(int index) {
    return tokens[strings[index]];
  }

  /** Returns a path without the variants that it passes through. */
  String path(int index) {
    StringBuilder text = new StringBuilder();
    for (Step step = paths[index]; step != null && step.parent != null; step = step.parent) {
      if (!step.name.startsWith("{")) {
        text.insert(0, (step.property ? "." : "/") + step.name);
      }
    }
    return text.toString();
  }

  /** The tree is stored depth first, and each entry says whether a child or a sibling follows. */
  private void readPaths() throws CompileException {
    CrateBytes table = section("PATHS");
    table.in.getLong();
    long count = table.in.getLong();
    int[] indices = table.ints(count);
    int[] names = table.ints(count);
    int[] jumps = table.ints(count);
    // The empty path has an index, and no entry.
    paths = new Step[indices.length + 1];
    @Nullable Step[] parents = new Step[indices.length];
    for (int i = 0; i < indices.length; i++) {
      Step parent = parents[i];
      Step step =
          parent == null
              ? new Step(null, "", false, 0)
              : new Step(parent, token(Math.abs(names[i])), names[i] < 0, parent.depth + 1);
      Faults.checkDepth(limits, step.depth - 1);
      paths[indices[i]] = step;
      if (jumps[i] > 0 || jumps[i] == -1) {
        parents[i + 1] = step;
      }
      if (jumps[i] >= 0) {
        parents[i + Math.max(1, jumps[i])] = parent;
      }
    }
  }

  private void readSpecs() throws CompileException {
    CrateBytes fieldTable = section("FIELDS");
    int[] names = fieldTable.ints(fieldTable.in.getLong());
    ByteBuffer packed = fieldTable.unpack(8L * names.length);
    CrateBytes setTable = section("FIELDSETS");
    int[] sets = setTable.ints(setTable.in.getLong());
    CrateBytes table = section("SPECS");
    long count = table.in.getLong();
    int[] places = table.ints(count);
    int[] starts = table.ints(count);
    int[] kinds = table.ints(count);

    CrateValues values = new CrateValues(this, file);
    Map<Integer, Map<String, Object>> shared = new HashMap<>();
    IdentityHashMap<Step, Spec> specs = new IdentityHashMap<>();
    for (int i = 0; i < places.length; i++) {
      Step step = paths[places[i]];
      if (step != null
          && List.of(ATTRIBUTE, PRIM, ROOT, RELATIONSHIP, VARIANT).contains(kinds[i])) {
        specAt(step, specs).fields =
            shared.computeIfAbsent(
                starts[i],
                start -> {
                  Map<String, Object> fields = new HashMap<>(4);
                  for (int at = start; sets[at] != -1; at++) {
                    fields.put(token(names[sets[at]]), values.packed(packed.getLong(8 * sets[at])));
                  }
                  return fields;
                });
      }
    }
    for (Spec spec : specs.values()) {
      spec.orderChildren(spec.list("primChildren", String.class));
    }
    joinSublayers();
  }

  private Spec specAt(Step step, IdentityHashMap<Step, Spec> known) {
    Spec spec = known.get(step);
    if (spec == null) {
      spec = step.parent == null ? root : below(specAt(step.parent, known), step);
      if (!step.property) {
        known.put(step, spec);
      }
    }
    return spec;
  }

  private static Spec below(Spec parent, Step step) {
    int sign = step.name.indexOf('=');
    if (step.name.startsWith("{") && sign > 0) {
      return parent.variant(
          step.name.substring(1, sign), step.name.substring(sign + 1, step.name.length() - 1));
    }
    return step.property ? parent.property(step.name) : parent.child(step.name);
  }

  /** A crate keeps their offsets in a field apart. */
  private void joinSublayers() {
    List<String> files = root.list("subLayers", String.class);
    List<Values.TimeOffset> times = root.list("subLayerOffsets", Values.TimeOffset.class);
    root.put(
        "subLayers",
        IntStream.range(0, files.size())
            .mapToObj(
                i ->
                    new Values.Reference(
                        files.get(i), "", i < times.size() ? times.get(i) : Values.TimeOffset.NONE))
            .toList());
  }
}
