package dev.backlot.importer.godot;

import dev.backlot.compiler.CompileException;
import dev.backlot.importer.scene.DoubleList;
import dev.backlot.importer.source.Faults;
import dev.backlot.importer.source.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Parses the text of a .tscn, a .tres or an .import: headings in brackets, each with properties
 * below it.
 */
final class GodotText {
  private final String text;
  private int at;

  /** A heading such as {@code [node name="Cart"]}, and what follows it. */
  record Section(String kind, Tree heading, Tree properties) {}

  private GodotText(String text) {
    this.text = text;
  }

  static List<Section> parse(String text) throws CompileException {
    GodotText in = new GodotText(text);
    List<Section> sections = new ArrayList<>();
    while (in.peek() != 0) {
      in.expect('[');
      String kind = in.word();
      Tree heading = in.assignments(']');
      in.expect(']');
      sections.add(new Section(kind, heading, in.assignments('[')));
    }
    return sections;
  }

  private Tree assignments(char end) throws CompileException {
    List<Map.Entry<String, Tree>> members = new ArrayList<>();
    while (peek() != end && peek() != 0) {
      String name = peek() == '"' ? string() : name();
      expect('=');
      members.add(Map.entry(name, value(0)));
    }
    return Tree.named(members);
  }

  private String name() throws CompileException {
    int start = at;
    while (at < text.length() && text.charAt(at) != '=' && text.charAt(at) != '\n') {
      at++;
    }
    if (at == start) {
      throw fault();
    }
    return text.substring(start, at).strip();
  }

  private Tree value(int depth) throws CompileException {
    Tree.checkDepth(depth);
    char first = peek();
    if (first == '&' || first == '^') {
      at++;
      return Tree.of(string());
    } else if (first == '"') {
      return Tree.of(string());
    } else if (first == '[') {
      return list("", ']', depth);
    } else if (first == '{') {
      return dictionary(depth);
    }
    String word = word();
    if (word.matches("Array|Dictionary") && peek() == '[') {
      // The types of its items are of no interest.
      var unused = list("", ']', depth);
      expect('(');
      Tree typed = value(depth + 1);
      expect(')');
      return typed;
    }
    return at < text.length() && text.charAt(at) == '('
        ? list(word, ')', depth)
        : word.equals("null") ? Tree.NONE : Tree.of(word);
  }

  private Tree list(String tag, char end, int depth) throws CompileException {
    at++;
    DoubleList numbers = new DoubleList();
    List<Tree> items = new ArrayList<>();
    for (char next; (next = peek()) != end; ) {
      if (next == ',' || next == ':') {
        at++;
      } else if (next == '-' || (next >= '0' && next <= '9')) {
        numbers.add(Tree.parse(word()));
      } else {
        items.add(value(depth + 1));
      }
    }
    at++;
    return Tree.list(tag, numbers.toArray(), items);
  }

  private Tree dictionary(int depth) throws CompileException {
    at++;
    List<Map.Entry<String, Tree>> members = new ArrayList<>();
    while (peek() != '}') {
      String key = value(depth + 1).text();
      expect(':');
      members.add(Map.entry(key, value(depth + 1)));
      at += peek() == ',' ? 1 : 0;
    }
    at++;
    return Tree.named(members);
  }

  private String string() throws CompileException {
    expect('"');
    StringBuilder out = new StringBuilder();
    for (; at < text.length() && text.charAt(at) != '"'; at++) {
      at += text.charAt(at) == '\\' && at + 1 < text.length() ? 1 : 0;
      out.append(text.charAt(at));
    }
    expect('"');
    return out.toString();
  }

  private String word() throws CompileException {
    peek();
    int start = at;
    while (at < text.length()
        && (Character.isLetterOrDigit(text.charAt(at)) || "_.+-".indexOf(text.charAt(at)) >= 0)) {
      at++;
    }
    if (at == start) {
      throw fault();
    }
    return text.substring(start, at);
  }

  private void expect(char symbol) throws CompileException {
    if (peek() != symbol) {
      throw fault();
    }
    at++;
  }

  /** Passes spaces and comments, and returns the next character; 0 at the end. */
  private char peek() {
    for (boolean comment = false; at < text.length(); at++) {
      char next = text.charAt(at);
      comment = next == ';' || (comment && next != '\n');
      if (!comment && next > ' ') {
        return next;
      }
    }
    return 0;
  }

  private CompileException fault() {
    return at >= text.length()
        ? Faults.cut("in the middle of a value")
        : Faults.damaged(
            "Line "
                + Faults.count(
                    text.substring(0, at).chars().filter(each -> each == '\n').count() + 1)
                + " is not as Godot writes it. It may be left from a merge with conflicts.");
  }
}
