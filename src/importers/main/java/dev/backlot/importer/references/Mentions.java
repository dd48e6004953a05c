package dev.backlot.importer.references;

import com.google.gson.JsonParser;
import dev.backlot.base.MtlMap;
import dev.backlot.compiler.Reference;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the references in the formats that a copy rewrites, without changing or loading them. */
final class Mentions {
  private static final Pattern STATEMENT =
      Pattern.compile("(?s)(?:\u00ef\u00bb\u00bf)?\\s*(\\w+)\\s+(.*?)\\s*");
  private static final Pattern LIBRARY =
      Pattern.compile("(?is)\\G\\s*([^#\\s].*?(?:\\.mtl\"?(?=\\s)|$))");
  private static final Pattern ENTITY =
      Pattern.compile("&(?:#(\\d{1,6})|#x(\\p{XDigit}{1,5})|(amp|lt|gt|quot|apos));");
  private static final Map<String, String> ENTITIES =
      Map.of("amp", "&", "lt", "<", "gt", ">", "quot", "\"", "apos", "'");

  private Mentions() {}

  /** Reads an OBJ file or a material library. */
  static List<Mention> inStatements(ByteScanner in, boolean library) throws IOException {
    List<Mention> found = new ArrayList<>();
    for (; in.peek() >= 0; in.next()) {
      long start = in.position();
      String line = in.until('\n', '\r');
      Matcher statement =
          line.startsWith("v") || line.startsWith("f") ? null : STATEMENT.matcher(line);
      if (statement == null || !statement.matches()) {
        continue;
      }
      String keyword = statement.group(1).toLowerCase(Locale.ROOT);
      long rest = start + statement.start(2);
      if (library && MtlMap.isKeyword(keyword)) {
        MtlMap map = MtlMap.parse(statement.group(2));
        add(
            found,
            rest + map.start(),
            map.name(),
            ByteScanner.decoded(map.name()),
            Reference.Kind.LINK);
      } else if (!library && keyword.equals("mtllib")) {
        for (Matcher name = LIBRARY.matcher(statement.group(2)); name.find(); ) {
          add(
              found,
              rest + name.start(1),
              name.group(1),
              ByteScanner.decoded(name.group(1)),
              Reference.Kind.SIDE_FILE);
        }
      }
    }
    return found;
  }

  /** Reads one JSON object, for the addresses of its buffers and images. */
  static List<Mention> inGltf(ByteScanner in) throws IOException {
    List<Mention> found = new ArrayList<>();
    String list = "";
    String last = "";
    boolean isValue = false;
    int depth = 0;
    for (int next = in.next(); next >= 0 && !(depth == 1 && next == '}'); next = in.next()) {
      depth += next == '{' || next == '[' ? 1 : next == '}' || next == ']' ? -1 : 0;
      if (next == '"') {
        long start = in.position();
        String raw = string(in);
        if (depth == 3
            && isValue
            && last.equals("uri")
            && list.matches("buffers|images")
            && !raw.regionMatches(true, 0, "data:", 0, 5)
            && raw.length() == in.position() - 1 - start) {
          add(
              found,
              start,
              raw,
              JsonParser.parseString('"' + ByteScanner.decoded(raw) + '"').getAsString(),
              list.equals("images") ? Reference.Kind.LINK : Reference.Kind.SIDE_FILE);
        }
        list = depth == 1 && !isValue ? raw : list;
        last = raw;
      }
      isValue = next == ':' || (isValue && next <= ' ');
    }
    return found;
  }

  private static String string(ByteScanner in) throws IOException {
    StringBuilder raw = new StringBuilder(in.until('"', '\\'));
    while (in.next() == '\\') {
      String more = "\\" + (char) in.next() + in.until('"', '\\');
      raw.append(raw.length() < 1 << 14 ? more : "");
    }
    return raw.toString();
  }

  /** Reads Collada, whose images have their address in init_from, or from 1.5 on in its ref. */
  static List<Mention> inCollada(ByteScanner in) throws IOException {
    List<Mention> found = new ArrayList<>();
    boolean inImage = false;
    boolean inAddress = false;
    while (in.peek() >= 0) {
      long start = in.position();
      String text = in.until('<', '<');
      if (inAddress && !text.isBlank()) {
        // With any spaces around it, which Assimp takes for part of the name.
        add(
            found,
            start,
            text,
            ENTITY.matcher(ByteScanner.decoded(text)).replaceAll(Mentions::entity),
            Reference.Kind.LINK);
      }
      start = in.position();
      String tag = in.until('>', '>');
      in.next();
      for (String more = tag;
          tag.startsWith("<!--") && !more.endsWith("--") && in.peek() >= 0;
          in.next()) {
        more = in.until('>', '>');
      }
      if (tag.startsWith("<![CDATA[") && tag.endsWith("]]")) {
        String raw = inAddress ? tag.substring(9, tag.length() - 2).strip() : "";
        add(found, start + tag.indexOf(raw, 9), raw, ByteScanner.decoded(raw), Reference.Kind.LINK);
      } else if (!tag.endsWith("/")) {
        String name = tag.split("\\s", 2)[0];
        inImage = name.equals("<image") || (inImage && !name.equals("</image"));
        inAddress = inImage && (name.equals("<init_from") || name.equals("<ref"));
      }
    }
    return found;
  }

  private static String entity(MatchResult entity) {
    return entity.group(3) != null
        ? ENTITIES.getOrDefault(entity.group(3), "")
        : Matcher.quoteReplacement(
            Character.toString(
                entity.group(1) != null
                    ? Integer.parseInt(entity.group(1))
                    : Integer.parseInt(entity.group(2), 16)));
  }

  private static void add(
      List<Mention> found, long start, String raw, String written, Reference.Kind kind) {
    if (!raw.isEmpty()) {
      found.add(new Mention(start, start + raw.length(), written, kind));
    }
  }
}
