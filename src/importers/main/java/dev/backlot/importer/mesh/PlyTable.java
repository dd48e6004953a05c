package dev.backlot.importer.mesh;

import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.Limits;
import dev.backlot.importer.mesh.PlyHeader.Element;
import dev.backlot.importer.mesh.PlyHeader.Property;
import dev.backlot.importer.mesh.PlyHeader.Scalar;
import dev.backlot.importer.scene.DoubleList;
import dev.backlot.importer.scene.IntList;
import dev.backlot.importer.source.ByteWindow;
import dev.backlot.importer.source.Faults;
import dev.backlot.importer.source.Lines;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The values of one PLY element, in the columns that are wanted. */
final class PlyTable {
  private final Element element;
  private final Column[] columns;
  private final ByteWindow window;
  private final @Nullable Lines text;
  private int row;

  /**
   * Reads the element's rows.
   *
   * @param text null if the file is binary
   */
  PlyTable(
      Element element, Set<String> wanted, ByteWindow window, @Nullable Lines text, Limits limits)
      throws IOException {
    this.element = element;
    this.window = window;
    this.text = text;
    columns =
        element.properties().stream()
            .map(property -> new Column(property, wanted.contains(property.name())))
            .toArray(Column[]::new);
    // Columns grow with what is really read, so a count that lies allocates nothing.
    if (element.count() <= window.remaining()) {
      Faults.checkBuffer(limits, 12L * element.count(), "A mesh");
    }
    for (; columns.length > 0 && row < element.count(); row++) {
      readRow();
    }
  }

  Element element() {
    return element;
  }

  /** Returns the first of these columns that there is. */
  @Nullable Column find(String... names) {
    int index = element.column(names);
    return index < 0 ? null : columns[index];
  }

  /** Returns the first of these columns that there is, unless it is a list. */
  @Nullable Column scalar(String... names) {
    Column column = find(names);
    return column == null || column.property.lengthType() != null ? null : column;
  }

  private void readRow() throws IOException {
    if (text != null) {
      text.rest();
    }
    for (Column column : columns) {
      Scalar lengthType = column.property.lengthType();
      int length = lengthType == null ? 1 : (int) value(lengthType);
      if (length < 0) {
        throw Faults.damaged("A list in the PLY data has a negative length.");
      }
      if (lengthType != null && column.kept) {
        column.lengths.add(length);
      }
      for (int i = 0; i < length; i++) {
        column.add(value(column.property.type()));
      }
    }
  }

  private double value(Scalar type) throws IOException {
    if (text != null) {
      if (!text.seekWord()) {
        throw cut();
      }
      return text.number();
    }
    if (!window.has(type.bytes)) {
      throw cut();
    }
    ByteBuffer bytes = window.view();
    int at = window.take(type.bytes);
    return switch (type) {
      case INT8 -> bytes.get(at);
      case UINT8 -> bytes.get(at) & 0xFF;
      case INT16 -> bytes.getShort(at);
      case UINT16 -> bytes.getShort(at) & 0xFFFF;
      case INT32 -> bytes.getInt(at);
      case UINT32 -> (double) Integer.toUnsignedLong(bytes.getInt(at));
      case FLOAT32 -> bytes.getFloat(at);
      case FLOAT64 -> bytes.getDouble(at);
    };
  }

  private CompileException cut() {
    return Faults.cut(row, element.count(), element.plural());
  }

  /** One property's values, row after row. */
  static final class Column {
    /** Each row's number of values; empty unless the property is a list. */
    final IntList lengths = new IntList();

    private final Property property;
    private final boolean kept;
    private final boolean whole;
    private final IntList ints = new IntList();
    private final DoubleList reals = new DoubleList();

    private Column(Property property, boolean kept) {
      this.property = property;
      this.kept = kept;
      whole = property.type() != Scalar.FLOAT32 && property.type() != Scalar.FLOAT64;
    }

    private void add(double value) {
      if (kept && whole) {
        ints.add((int) value);
      } else if (kept) {
        reals.add(value);
      }
    }

    double get(int index) {
      return whole ? ints.get(index) : reals.get(index);
    }

    int size() {
      return whole ? ints.size() : reals.size();
    }

    int[] toIndices() {
      int[] indices = whole ? ints.toArray() : new int[size()];
      for (int i = 0; !whole && i < indices.length; i++) {
        indices[i] = (int) reals.get(i);
      }
      return indices;
    }

    /** Returns the value that stands for full brightness. */
    double white() {
      double most = 0;
      for (int i = 0; i < size(); i++) {
        most = Math.max(most, get(i));
      }
      return most > 255 ? 65535 : whole || most > 2 ? 255 : 1;
    }
  }
}
