package dev.backlot.importer.libgdx;

import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import com.google.gson.stream.MalformedJsonException;
import dev.backlot.compiler.CompileException;
import dev.backlot.importer.scene.DoubleList;
import dev.backlot.importer.source.Faults;
import dev.backlot.importer.source.Tree;
import java.io.EOFException;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Parses a .g3dj. libGDX takes JSON with no quotes and with spare commas. */
final class G3dJson {
  private G3dJson() {}

  static Tree parse(String text) throws IOException {
    JsonReader in = new JsonReader(new StringReader(text.replaceAll(",(?=\\s*+})", "")));
    in.setStrictness(Strictness.LENIENT);
    try {
      return value(in, 0);
    } catch (EOFException e) {
      throw Faults.cut("in the middle of its JSON");
    } catch (MalformedJsonException | IllegalStateException | NumberFormatException e) {
      throw Faults.because(CompileException.Reason.DAMAGED, "Its JSON is damaged or cut short.", e);
    }
  }

  private static Tree value(JsonReader in, int depth) throws IOException {
    Tree.checkDepth(depth);
    switch (in.peek()) {
      case BEGIN_OBJECT -> {
        List<Map.Entry<String, Tree>> members = new ArrayList<>();
        for (in.beginObject(); in.hasNext(); ) {
          members.add(Map.entry(in.nextName(), value(in, depth + 1)));
        }
        in.endObject();
        return Tree.named(members);
      }
      case BEGIN_ARRAY -> {
        DoubleList numbers = new DoubleList();
        List<Tree> items = new ArrayList<>();
        for (in.beginArray(); in.hasNext(); ) {
          if (in.peek() == JsonToken.NUMBER) {
            numbers.add(in.nextDouble());
          } else {
            Optional.of(value(in, depth + 1)).filter(Tree::exists).ifPresent(items::add);
          }
        }
        in.endArray();
        return Tree.list("", numbers.toArray(), items);
      }
      case BOOLEAN -> {
        return Tree.of(String.valueOf(in.nextBoolean()));
      }
      case NULL -> {
        in.nextNull();
        return Tree.NONE;
      }
      default -> {
        return Tree.of(in.nextString());
      }
    }
  }
}
