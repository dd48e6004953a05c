package dev.backlot.importer.usd.layer;

import dev.backlot.compiler.CompileException;
import dev.backlot.importer.source.Faults;
import java.io.UncheckedIOException;
import java.nio.BufferUnderflowException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Unpacks a crate's values. Each is named by 64 bits: flags, its type, and its offset or the value
 * itself.
 */
final class CrateValues {
  private static final int DEEPEST = 100;
  private static final List<String> SPECIFIERS = List.of("def", "over", "class");

  /** The lists of a list edit as they are stored, and the flag that says that each is there. */
  private static final List<Map.Entry<ListEdit.Kind, Integer>> EDITS =
      List.of(
          Map.entry(ListEdit.Kind.EXPLICIT, 2),
          Map.entry(ListEdit.Kind.ADD, 4),
          Map.entry(ListEdit.Kind.PREPEND, 32),
          Map.entry(ListEdit.Kind.APPEND, 64),
          Map.entry(ListEdit.Kind.DELETE, 8),
          Map.entry(ListEdit.Kind.REORDER, 16));

  private final CrateParser tables;
  private final CrateBytes file;
  private final Map<Long, Object> unpacked = new HashMap<>();
  private int depth;

  private interface Item {
    Object read(CrateBytes from) throws CompileException;
  }

  CrateValues(CrateParser tables, CrateBytes file) {
    this.tables = tables;
    this.file = file;
  }

  Spec.Packed packed(long value) {
    return () -> {
      try {
        return get(value);
      } catch (CompileException e) {
        throw new UncheckedIOException(e);
      } catch (IndexOutOfBoundsException | BufferUnderflowException e) {
        throw new UncheckedIOException(CrateParser.damaged(e));
      }
    };
  }

  /** A crate stores equal values once, and so they are unpacked once. */
  private Object get(long value) throws CompileException {
    Object known = unpacked.get(value);
    if (known == null) {
      if (++depth > DEEPEST) {
        throw Faults.tooLarge("A value is nested more than " + DEEPEST + " levels deep.");
      }
      known = unpack(value);
      unpacked.put(value, known);
      depth--;
    }
    return known;
  }

  private Object unpack(long value) throws CompileException {
    int type = (int) (value >>> 48) & 0xFF;
    long place = value & 0xFFFF_FFFF_FFFFL;
    Optional<CrateNumbers> numbers = CrateNumbers.ofType(type);
    if (value < 0) {
      return place == 0 ? List.of() : array(type, file.at(place), (value >>> 61 & 1) == 1);
    } else if ((value >>> 62 & 1) == 1) {
      return numbers.isPresent() ? numbers.get().inline((int) place) : inline(type, (int) place);
    }
    return numbers.isPresent()
        ? numbers.get().read(file.at(place), 1)
        : stored(type, file.at(place));
  }

  private Object array(int type, CrateBytes from, boolean compressed) throws CompileException {
    if (tables.version < 5) {
      from.in.getInt();
    }
    long count = tables.version < 7 ? from.in.getInt() : from.in.getLong();
    Optional<CrateNumbers> numbers = CrateNumbers.ofType(type);
    if (numbers.isPresent()) {
      return compressed ? numbers.get().unpack(from, count) : numbers.get().read(from, count);
    }
    return type > 12 ? Values.BLOCKED : list(from, count, type == 11 ? this::token : this::string);
  }

  private Object inline(int type, int bits) {
    return switch (type) {
      case 10 -> tables.string(bits);
      case 11, 12 -> tables.token(bits);
      case 42 -> SPECIFIERS.get(bits);
      default -> Values.BLOCKED;
    };
  }

  private Object stored(int type, CrateBytes from) throws CompileException {
    return switch (type) {
      case 31 -> dictionary(from, this::nested);
      case 32 -> edit(from, this::token);
      case 33 -> edit(from, this::string);
      case 34 -> edit(from, this::path);
      case 35 -> edit(from, this::reference);
      case 37 -> edit(from, bytes -> (double) bytes.in.getLong());
      case 41 -> list(from, from.in.getLong(), this::token);
      case 45 -> dictionary(from, this::string);
      case 46 -> samples(from);
      case 47 -> single(payload(from));
      case 48 -> CrateNumbers.DOUBLES.read(from, from.in.getLong());
      case 49 -> list(from, from.in.getLong(), CrateValues::time);
      case 50 -> list(from, from.in.getLong(), this::string);
      case 52 -> nested(from);
      case 55 -> edit(from, this::payload);
      default -> Values.BLOCKED;
    };
  }

  private String token(CrateBytes from) {
    return tables.token(from.in.getInt());
  }

  private String string(CrateBytes from) {
    return tables.string(from.in.getInt());
  }

  private String path(CrateBytes from) {
    return tables.path(from.in.getInt());
  }

  private static Values.TimeOffset time(CrateBytes from) {
    return Values.TimeOffset.of(from.in.getDouble(), from.in.getDouble());
  }

  private Values.Reference payload(CrateBytes from) {
    return new Values.Reference(
        string(from), path(from), tables.version < 8 ? Values.TimeOffset.NONE : time(from));
  }

  private Values.Reference reference(CrateBytes from) throws CompileException {
    Values.Reference reference = new Values.Reference(string(from), path(from), time(from));
    dictionary(from, this::nested);
    return reference;
  }

  private static ListEdit single(Values.Reference payload) {
    ListEdit edit = new ListEdit();
    boolean none = payload.asset().isEmpty() && payload.prim().isEmpty();
    edit.items.put(ListEdit.Kind.EXPLICIT, none ? List.of() : List.of(payload));
    return edit;
  }

  /** Reads a value that stands after its data, and goes on behind it. */
  private Object nested(CrateBytes from) throws CompileException {
    from.in.position(from.jump().in.position());
    return get(from.in.getLong());
  }

  private static List<Object> list(CrateBytes from, long count, Item item) throws CompileException {
    List<Object> items = new ArrayList<>();
    for (int left = from.fitting(count, 4); left > 0; left--) {
      items.add(item.read(from));
    }
    return items;
  }

  private Map<String, Object> dictionary(CrateBytes from, Item item) throws CompileException {
    Map<String, Object> entries = new LinkedHashMap<>();
    for (int left = from.count(8); left > 0; left--) {
      entries.put(string(from), item.read(from));
    }
    return entries;
  }

  private static ListEdit edit(CrateBytes from, Item item) throws CompileException {
    ListEdit edit = new ListEdit();
    int flags = from.in.get();
    if ((flags & 1) == 1) {
      edit.items.put(ListEdit.Kind.EXPLICIT, List.of());
    }
    for (Map.Entry<ListEdit.Kind, Integer> kind : EDITS) {
      if ((flags & kind.getValue()) != 0) {
        edit.items.put(kind.getKey(), list(from, from.in.getLong(), item));
      }
    }
    return edit;
  }

  private Values.Samples samples(CrateBytes from) throws CompileException {
    Numbers times = nested(from) instanceof Numbers numbers ? numbers : Numbers.NONE;
    CrateBytes rest = from.jump();
    List<Object> values = list(rest, rest.count(8), bytes -> packed(bytes.in.getLong()));
    if (values.size() != times.size()) {
      throw Faults.damaged("An attribute has more times than values, or fewer.");
    }
    return new Values.Samples(times, values);
  }
}
