package dev.backlot.importer.usd.layer;

import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.Limits;
import dev.backlot.importer.source.Faults;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads a text layer: its prims, variants and properties. */
final class TextParser {
  private static final Map<String, ListEdit.Kind> EDITS =
      Map.of(
          "delete", ListEdit.Kind.DELETE,
          "add", ListEdit.Kind.ADD,
          "prepend", ListEdit.Kind.PREPEND,
          "append", ListEdit.Kind.APPEND,
          "reorder", ListEdit.Kind.REORDER);
  private static final Set<String> QUALIFIERS = Set.of("custom", "uniform", "varying", "config");

  private final TextScanner text;
  private final TextValues values;
  private final Limits limits;

  TextParser(byte[] bytes, int start, Limits limits) {
    this.limits = limits;
    text = new TextScanner(bytes, start);
    values = new TextValues(text);
  }

  Spec read() throws CompileException {
    Spec root = new Spec();
    metadata(root, "");
    while (text.peek() >= 0) {
      if (!text.accept(';')) {
        statement(root, "", 0);
      }
    }
    return root;
  }

  private void statement(Spec owner, String path, int depth) throws CompileException {
    String word = text.word();
    switch (word) {
      case "def", "over", "class" -> {
        String type = text.isAtString() ? "" : primType();
        String name = text.string();
        Spec prim = owner.child(name);
        prim.put("specifier", word);
        prim.put("typeName", type);
        body(prim, path + "/" + name, depth + 1);
      }
      case "variantSet" -> {
        String set = text.string();
        text.expect('=');
        text.expect('{');
        while (text.hasItemBefore('}')) {
          body(owner.variant(set, text.string()), path, depth + 1);
        }
      }
      default -> property(owner, path, word);
    }
  }

  private String primType() throws CompileException {
    String type = text.word();
    while (text.accept('.')) {
      type = text.word();
    }
    return type;
  }

  private void body(Spec prim, String path, int depth) throws CompileException {
    Faults.checkDepth(limits, depth);
    metadata(prim, path);
    text.expect('{');
    while (text.hasItemBefore('}')) {
      statement(prim, path, depth);
    }
  }

  private void property(Spec prim, String path, String first) throws CompileException {
    ListEdit.Kind edit = EDITS.getOrDefault(first, ListEdit.Kind.EXPLICIT);
    String word = EDITS.containsKey(first) ? text.word() : first;
    if (edit == ListEdit.Kind.REORDER && text.accept('=')) {
      // The order of children and properties changes nothing that is drawn.
      values.any();
      return;
    }
    while (QUALIFIERS.contains(word)) {
      word = text.word();
    }
    String type = values.typeAfter(word);
    Spec property = prim.property(text.word());
    property.put("typeName", type);
    String part = text.accept('.') ? text.word() : "";
    if (text.accept('=')) {
      if (type.equals("rel") || part.equals("connect")) {
        edit(property, type.equals("rel") ? "targetPaths" : "connectionPaths", edit, paths(path));
      } else if (part.equals("timeSamples")) {
        property.put(part, values.samples(type));
      } else if (part.equals("spline")) {
        text.skipBlock();
        property.put(part, Values.BLOCKED);
      } else {
        property.put("default", values.typed(type));
      }
    }
    metadata(property, path);
  }

  private List<Object> paths(String from) throws CompileException {
    return values.items(() -> absolute(text.path(), from));
  }

  /** Follows a relative path, and drops the variants that it passes through. */
  private static String absolute(String written, String from) {
    String path = written.indexOf('{') < 0 ? written : withoutVariants(written);
    if (path.startsWith("/")) {
      return path;
    }
    StringBuilder whole = new StringBuilder(from);
    for (String step : path.split("/", -1)) {
      if (step.equals("..")) {
        whole.setLength(Math.max(0, whole.lastIndexOf("/")));
      } else if (!step.equals(".")) {
        whole.append(step.startsWith(".") ? "" : "/").append(step);
      }
    }
    return whole.toString();
  }

  private static String withoutVariants(String path) {
    return path.replaceAll("\\{[^{}]*}(?=[^{./])", "/").replaceAll("\\{[^{}]*}", "");
  }

  private static void edit(Spec spec, String field, ListEdit.Kind kind, List<Object> items) {
    ListEdit list = spec.get(field, ListEdit.class).orElseGet(ListEdit::new);
    list.items.put(kind, items);
    spec.put(field, list);
  }

  private void metadata(Spec spec, String path) throws CompileException {
    if (!text.accept('(')) {
      return;
    }
    while (text.hasItemBefore(')')) {
      if (text.isAtString()) {
        text.string();
        continue;
      }
      String first = text.word();
      ListEdit.Kind kind = EDITS.getOrDefault(first, ListEdit.Kind.EXPLICIT);
      String name = EDITS.containsKey(first) ? text.word() : first;
      text.expect('=');
      switch (name) {
        case "references", "payload" -> edit(spec, name, kind, values.items(values::reference));
        case "inherits" -> edit(spec, "inheritPaths", kind, paths(path));
        case "specializes" -> edit(spec, name, kind, paths(path));
        case "variantSets" -> edit(spec, "variantSetNames", kind, values.items(text::string));
        case "inactiveIds" -> edit(spec, name, kind, values.items(text::number));
        case "subLayers" -> spec.put(name, values.items(values::reference));
        case "variants" -> spec.put("variantSelection", values.any());
        default -> spec.put(name, text.peek() == ')' ? "" : values.any());
      }
    }
  }
}
