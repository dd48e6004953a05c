package dev.backlot.importer.fbx.objects;

import dev.backlot.compiler.CompileException;
import dev.backlot.importer.fbx.tree.Element;
import dev.backlot.importer.source.Faults;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A file's objects, connected. Version 7 knows them by number, and version 6 by name. */
public final class FbxFile {
  private static final int OLDEST = 6000;

  /** Units of time in a second, unless the file says that it has those of the 2019.5 SDK. */
  private static final double TICKS = 46_186_158_000.0;

  private static final double NEWER_TICKS = 141_120_000;
  private static final int KEEPS_OLD_TICKS = 127;

  public final int version;
  public final String creator;
  public final FbxObject settings;

  final Element root;
  final double ticksASecond;

  private final boolean binary;
  private final Map<Object, FbxObject> byId = new LinkedHashMap<>();

  public FbxFile(Element root) throws CompileException {
    this.root = root;
    Element header = root.child("FBXHeaderExtension");
    binary = root.number(0) > 0;
    version = (int) (binary ? root : header.child("FBXVersion")).number(0);
    if (version > 0 && version < OLDEST) {
      throw Faults.unsupported(
          "This is FBX "
              + version / 1000
              + "."
              + version / 100 % 10
              + ", from before 2005, which Backlot does not read. Export it again, or convert it with Autodesk's FBX Converter.");
    } else if (!root.child("Objects").exists() || !root.child("Connections").exists()) {
      throw header.exists()
          ? Faults.cut("before its objects are connected")
          : Faults.unsupported("The file's contents are not those of a .fbx model.");
    }
    creator = header.child("Creator").text(0) + " " + root.child("Creator").text(0);
    Element clock = header.child("OtherFlags").child("TCDefinition");
    ticksASecond = clock.exists() && clock.number(0) != KEEPS_OLD_TICKS ? NEWER_TICKS : TICKS;
    Element global = root.child("GlobalSettings");
    settings =
        new FbxObject(
            global.exists() ? global : root.child("Objects").child("GlobalSettings"), "", "", null);
    readObjects();
    root.child("Connections").children().forEach(this::connect);
  }

  private void readObjects() {
    Map<String, FbxObject> templates = new HashMap<>();
    for (Element type : root.child("Definitions").children("ObjectType")) {
      templates.put(type.text(0), new FbxObject(type.child("PropertyTemplate"), "", "", null));
    }
    for (Element element : root.child("Objects").children()) {
      if (!element.values().isEmpty()) {
        Object id = element.values().get(0);
        int named = id instanceof String ? 0 : 1;
        byId.putIfAbsent(
            id,
            new FbxObject(
                element,
                plain(element.text(named)),
                element.text(named + 1),
                templates.get(element.name())));
      }
    }
  }

  /** A name is "Class::name" in text, and "name", two control characters and "Class" in binary. */
  private static String plain(String name) {
    int end = name.indexOf("\0\1");
    int start = name.indexOf("::");
    return end >= 0 ? name.substring(0, end) : start >= 0 ? name.substring(start + 2) : name;
  }

  private void connect(Element connection) {
    String how = connection.text(0);
    List<Object> ends = connection.values();
    if ((how.equals("OO") || how.equals("OP")) && ends.size() > 2) {
      FbxObject from = byId.get(ends.get(1));
      FbxObject to = byId.get(ends.get(2));
      if (from != null && to != null) {
        to.inputs.add(new FbxObject.Connection(from, connection.text(3)));
        from.outputs.add(new FbxObject.Connection(to, connection.text(3)));
      }
    }
  }

  public Collection<FbxObject> objects() {
    return byId.values();
  }

  public List<FbxObject> objects(String kind) {
    return objects().stream().filter(object -> object.kind.equals(kind)).toList();
  }

  /** Returns the object that an element's first value names. */
  public Optional<FbxObject> namedBy(Element element) {
    return element.values().stream().findFirst().map(byId::get);
  }

  /** Returns whether a curve's attributes are written as the integers that have their bits. */
  boolean writesFloatsAsIntegers() {
    return !binary && version >= 7200;
  }
}
