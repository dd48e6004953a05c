package dev.backlot.catalog.references;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.backlot.base.CaseFold;
import dev.backlot.base.Disk;
import dev.backlot.base.EngineProject;
import dev.backlot.base.Location;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What one file declares and names. It is found by looking for ids and names, whatever the file's
 * grammar.
 */
final class Named {
  static final Named NOTHING = new Named();

  private static final int PIECE = 4 << 20;

  /** No id or path is longer. */
  private static final int LONGEST = 512;

  private static final Pattern FILE_NAME = Pattern.compile("(?s).*[^.]\\.[A-Za-z]\\w{0,9}");
  private static final Pattern BEFORE_NAME =
      Pattern.compile("^\\*?(res://)|^(.*/)?\\.{1,2}/|^.*:/+|^/");
  private static final Pattern BREAK = Pattern.compile("[\\x00-\\x1f\"<>]");
  private static final Pattern WORD_BREAK = Pattern.compile("'|: |[,;={}()]");
  private static final Pattern IMPORTED =
      Pattern.compile("res://\\.godot/imported/(.*)-\\p{XDigit}{32}\\..*");
  private static final Pattern START =
      Pattern.compile(
          "(?:res://|@\\w+/|\\./|/)?([\\p{L}\\p{N}_][\\p{L}\\p{N}_ ./-]{2,})(?:[%{$].*)?");

  /** The id that it declares, or empty. */
  String id = "";

  /**
   * Each is {@code guid:...}, {@code uid://...}, {@code res://...}, or the end of a path; folded,
   * but for a uid.
   */
  Set<String> keys = Set.of();

  /** The texts in a script that the name of a file may begin with. */
  Set<String> starts = Set.of();

  /**
   * Whether it is one of Unity's in binary form, whose GUIDs cannot be told from its other bytes.
   */
  boolean binary;

  /** Whether it is the .meta of something in an asset bundle, which a game loads by name. */
  boolean bundled;

  /** Whether it may name files that cannot be told. */
  boolean unread;

  private Named() {}

  static Named in(Path file) {
    Named named = new Named();
    Set<String> keys = new HashSet<>();
    Set<String> starts = new HashSet<>();
    try (InputStream in = Location.open(file)) {
      String text = new String(in.readNBytes(PIECE), ISO_8859_1);
      boolean meta = Disk.extension(file).equals("meta");
      boolean unity = meta || text.regionMatches(text.startsWith("\u00ef") ? 3 : 0, "%YAML", 0, 5);
      named.id =
          EngineProject.declaresAnId(file)
              ? EngineProject.declaredId(text.substring(0, Math.min(1024, text.length())))
                  .orElse("")
              : "";
      named.binary = !unity && EngineFiles.isUnityAsset(file) && text.indexOf(0) >= 0;
      named.unread = text.startsWith("RSCC");
      int bundle = meta ? text.lastIndexOf("assetBundleName:") : -1;
      named.bundled =
          bundle >= 0
              && !text.substring(bundle + "assetBundleName:".length())
                  .lines()
                  .findFirst()
                  .orElse("")
                  .isBlank();
      if (text.startsWith("\u00ff\u00fe")) {
        text =
            new String(
                new String(text.getBytes(ISO_8859_1), StandardCharsets.UTF_16).getBytes(UTF_8),
                ISO_8859_1);
      }
      for (boolean more = !named.binary && !named.unread; more; ) {
        addGuids(text, keys);
        if (!unity) {
          addNames(text, file, keys, starts);
        }
        more = text.length() >= PIECE;
        text =
            more
                ? text.substring(text.length() - LONGEST)
                    + new String(in.readNBytes(PIECE), ISO_8859_1)
                : "";
      }
    } catch (IOException e) {
      named.unread = true;
    }
    keys.remove(named.id);
    named.keys = Set.copyOf(keys);
    named.starts = Set.copyOf(starts);
    return named;
  }

  /**
   * A GUID is 32 hex digits, so only every 32nd character need be looked at until one is a digit.
   */
  private static void addGuids(String text, Set<String> keys) {
    for (int at = 31; at < text.length(); at += 32) {
      int start = at;
      int end = at;
      while (end < text.length() && HexFormat.isHexDigit(text.charAt(end))) {
        end++;
      }
      while (end > at && start > 0 && HexFormat.isHexDigit(text.charAt(start - 1))) {
        start--;
      }
      if (end - start == 32) {
        keys.add("guid:" + text.substring(start, end).toLowerCase(Locale.ROOT));
      }
      at = end;
    }
  }

  private static void addNames(String text, Path file, Set<String> keys, Set<String> starts) {
    boolean script = EngineFiles.isScript(file);
    Set<String> quoted = new HashSet<>();
    for (char quote : new char[] {'"', '\''}) {
      // Every quote is taken to open a text, since one in a comment would put the rest out of step.
      for (int at = text.indexOf(quote), end;
          at >= 0 && (end = text.indexOf(quote, at + 1)) >= 0;
          at = end) {
        if (end - at <= LONGEST && text.substring(at, end).indexOf('\n') < 0) {
          quoted.add(text.substring(at + 1, end));
        }
      }
    }
    if (Disk.extension(file).equals("atlas")) {
      text.lines().forEach(quoted::add);
    }
    for (String raw : quoted) {
      Matcher begun = START.matcher(decoded(raw));
      addName(decoded(raw), file, keys);
      if (script && begun.matches()) {
        starts.add(CaseFold.of(begun.group(1)));
      }
    }
    if (!EngineFiles.isCode(file) && !Disk.extension(file).matches("tscn|tres|import")) {
      BREAK
          .splitAsStream(text)
          .filter(piece -> piece.length() <= LONGEST && piece.indexOf('.') > 0)
          .map(Named::decoded)
          .flatMap(piece -> Stream.concat(Stream.of(piece), WORD_BREAK.splitAsStream(piece)))
          .forEach(word -> addName(word.strip(), file, keys));
    }
  }

  private static String decoded(String raw) {
    return new String(raw.strip().getBytes(ISO_8859_1), UTF_8)
        .replace("\\\\", "/")
        .replace("\\/", "/")
        .replace('\\', '/');
  }

  private static void addName(String word, Path file, Set<String> keys) {
    Matcher imported = IMPORTED.matcher(word);
    if (imported.matches()) {
      if (!EngineProject.isSidecar(file)) {
        keys.add(CaseFold.of(imported.group(1)));
      }
    } else if (word.startsWith("uid://") || word.startsWith("*uid://")) {

      keys.add(word.replace("*", ""));
    } else if (FILE_NAME.matcher(word).matches()) {
      keys.add(CaseFold.of(BEFORE_NAME.matcher(word).replaceFirst("$1")));
    }
  }

  /**
   * Tells whether a binary file holds a GUID. Unity stores each byte's two digits the other way
   * round.
   */
  static Set<String> guidsIn(Path file, Set<String> wanted) throws IOException {
    Map<Long, String> byStart = new HashMap<>();
    for (String id : wanted) {
      long digits = HexFormat.fromHexDigitsToLong(id, "guid:".length(), "guid:".length() + 16);
      byStart.put(digits, id);
      byStart.put((digits & 0x0F0F0F0F0F0F0F0FL) << 4 | (digits >>> 4 & 0x0F0F0F0F0F0F0F0FL), id);
    }
    BitSet endings = new BitSet();
    byStart.keySet().forEach(digits -> endings.set((int) (digits & 0xFFFFF)));
    Set<String> found = new HashSet<>();
    try (InputStream in = Location.open(file)) {
      long window = 0;
      for (byte[] piece = in.readNBytes(PIECE); piece.length > 0; piece = in.readNBytes(PIECE)) {
        for (byte next : piece) {
          window = window << 8 | (next & 255);
          if (endings.get((int) (window & 0xFFFFF)) && byStart.containsKey(window)) {
            found.add(byStart.get(window));
          }
        }
      }
    }
    return found;
  }
}
