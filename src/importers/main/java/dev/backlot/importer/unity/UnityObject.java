package dev.backlot.importer.unity;

import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.Limits;
import dev.backlot.importer.source.Faults;
import dev.backlot.importer.source.Signature;
import dev.backlot.importer.source.Tree;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/**
 * One object of a Unity file. Its heading is not valid YAML, so the file is cut at the headings,
 * and only the objects that are asked for are parsed.
 *
 * @param type Unity's number for its class
 * @param id without its sign bit, which ids of nested objects lose
 * @param stripped whether it only stands for an object of a nested prefab
 */
record UnityObject(int type, long id, boolean stripped, String yaml) {
  static final int GAME_OBJECT = 1;
  static final int TRANSFORM = 4;
  static final int MATERIAL = 21;
  static final int MESH_RENDERER = 23;
  static final int MESH_FILTER = 33;
  static final int MESH = 43;
  static final int SKINNED_RENDERER = 137;
  static final int LOD_GROUP = 205;
  static final int RECT_TRANSFORM = 224;
  static final int PREFAB_INSTANCE = 1001;

  private static final Pattern HEADING =
      Pattern.compile("(?m)^--- !u!(\\d{1,10}) &(-?\\d{1,20})( stripped)?.*");

  static List<UnityObject> allIn(Path file, Limits limits) throws IOException {
    if (!Signature.of(file).head().matches("(?s).{0,3}%YAML.*")) {
      throw Faults.unsupported(
          "It is in Unity's binary form, or no file of Unity's. In Unity, set Asset Serialization to Force Text.");
    }
    String text = Tree.textOf(file, limits);
    List<MatchResult> headings = HEADING.matcher(text).results().toList();
    if (headings.isEmpty()) {
      throw Faults.cut("before its first object");
    }
    List<UnityObject> objects = new ArrayList<>();
    for (MatchResult heading : headings) {
      int end =
          objects.size() + 1 < headings.size()
              ? headings.get(objects.size() + 1).start()
              : text.length();
      objects.add(
          new UnityObject(
              (int) Long.parseLong(heading.group(1)),
              id(heading.group(2)),
              heading.group(3) != null,
              text.substring(heading.end(), end)));
    }
    return objects;
  }

  static long id(String written) {
    return written.matches("-?\\d{1,20}")
        ? new BigInteger(written).longValue() & Long.MAX_VALUE
        : 0;
  }

  /** Returns the id in a reference. */
  static long id(Tree reference) {
    return id(reference.text("fileID"));
  }

  /** Returns its properties, from below its class's name. */
  Tree parse() throws CompileException {
    List<Map.Entry<String, Tree>> top = parse(yaml).members();
    return top.isEmpty() ? Tree.NONE : top.get(0).getValue();
  }

  /** Every scalar stays a text, since a GUID can look like a number. */
  static Tree parse(String yaml) throws CompileException {
    LoadSettings settings =
        LoadSettings.builder()
            .setBufferSize(yaml.length() + 2)
            .setCodePointLimit(Integer.MAX_VALUE)
            .setUseMarks(false)
            .build();
    try {
      Iterator<Event> events = new Parse(settings).parseString(yaml).iterator();
      events.next();
      return events.next().getEventId() == Event.ID.DocumentStart
          ? value(events.next(), events, 0)
          : Tree.NONE;
    } catch (YamlEngineException e) {
      throw Faults.because(
          CompileException.Reason.DAMAGED,
          "Its YAML is damaged or cut short, as after a merge with conflicts.",
          e);
    }
  }

  private static Tree value(Event first, Iterator<Event> events, int depth)
      throws CompileException {
    Tree.checkDepth(depth);
    if (first instanceof ScalarEvent scalar) {
      return Tree.of(scalar.getValue());
    } else if (first.getEventId() == Event.ID.SequenceStart) {
      List<Tree> items = new ArrayList<>();
      for (Event next = events.next();
          next.getEventId() != Event.ID.SequenceEnd;
          next = events.next()) {
        items.add(value(next, events, depth + 1));
      }
      return Tree.list("", new double[0], items);
    } else if (first.getEventId() == Event.ID.MappingStart) {
      List<Map.Entry<String, Tree>> members = new ArrayList<>();
      for (Event next = events.next();
          next.getEventId() != Event.ID.MappingEnd;
          next = events.next()) {
        members.add(
            Map.entry(
                value(next, events, depth + 1).text(), value(events.next(), events, depth + 1)));
      }
      return Tree.named(members);
    }
    throw Faults.damaged("It has a YAML alias, which Unity never writes.");
  }
}
