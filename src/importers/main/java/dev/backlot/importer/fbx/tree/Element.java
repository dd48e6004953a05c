package dev.backlot.importer.fbx.tree;

import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.Limits;
import dev.backlot.importer.scene.DoubleList;
import dev.backlot.importer.source.Faults;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A name, its values and the elements below it. What is absent reads as empty, or as zero. */
public final class Element {
  private static final int WORTH_A_THREAD = 1 << 16;

  private @Nullable FutureTask<float[]> ahead;

  public static final Element NONE = new Element("");

  /** Real files nest six deep. */
  private static final int DEEPEST = 64;

  /** Only so many numbers are kept one by one, as an old file lists a whole mesh as values. */
  private static final int HEAD = 8;

  private final String name;
  private final List<Object> values = new ArrayList<>();
  private List<Element> children = List.of();
  private @Nullable DoubleList run;
  private @Nullable PackedArray packed;

  Element(String name) {
    this.name = name;
  }

  /** Parses a whole file, and returns an element that holds those at its top. */
  public static Element parse(byte[] file, Limits limits) throws CompileException {
    return BinaryParser.takes(file)
        ? new BinaryParser(file, limits).parse()
        : new TextParser(file).parse();
  }

  static void checkDepth(int depth) throws CompileException {
    if (depth > DEEPEST) {
      throw Faults.tooLarge("The file passes the limit of " + DEEPEST + " levels of sections.");
    }
  }

  void add(Element child) {
    children = children.isEmpty() ? new ArrayList<>() : children;
    children.add(child);
  }

  /** Adds a string, or a buffer of bytes. */
  void addData(Object data) {
    values.add(data);
  }

  /** An object's id needs all 64 bits. */
  void addWhole(long value) {
    if (values.size() < HEAD) {
      values.add(value);
    } else {
      addNumber((double) value);
    }
  }

  void addNumber(double value) {
    if (values.size() < HEAD) {
      values.add(value);
      return;
    }
    if (run == null) {
      run = new DoubleList();
      IntStream.range(0, HEAD).mapToDouble(this::number).forEach(run::add);
    }
    run.add(value);
  }

  void setArray(PackedArray array) {
    packed = array;
  }

  public String name() {
    return name;
  }

  public List<Element> children() {
    return children;
  }

  public List<Element> children(String named) {
    return children.stream().filter(child -> child.name.equals(named)).toList();
  }

  public Element child(String named) {
    for (Element child : children) {
      if (child.name.equals(named)) {
        return child;
      }
    }
    return NONE;
  }

  public boolean exists() {
    return !name.isEmpty();
  }

  /** Returns its strings and buffers, and its first few numbers. */
  public List<Object> values() {
    return values;
  }

  public String text(int index) {
    return index >= 0 && index < values.size() && values.get(index) instanceof String text
        ? text
        : "";
  }

  /** Returns one of the first few values. A bare letter reads as its code. */
  public double number(int index) {
    return index < values.size() && values.get(index) instanceof Number number
        ? number.doubleValue()
        : 0;
  }

  /** Returns its numbers, in whichever of the format's three ways they are listed. */
  public double[] doubles() throws CompileException {
    if (packed != null) {
      return packed.doubles();
    } else if (child("a").exists()) {
      return child("a").doubles();
    }
    return run != null
        ? run.toArray()
        : values.stream()
            .filter(Number.class::isInstance)
            .mapToDouble(value -> ((Number) value).doubleValue())
            .toArray();
  }

  public float[] floats() throws CompileException {
    FutureTask<float[]> started = ahead;
    ahead = null;
    if (started != null) {
      try {
        started.run();
        return started.get();
      } catch (ExecutionException | InterruptedException e) {
        // It is read again below, and fails there for the same reason.
      }
    }
    if (packed != null) {
      return packed.floats();
    }
    double[] all = doubles();
    float[] floats = new float[all.length];
    for (int i = 0; i < all.length; i++) {
      floats[i] = (float) all[i];
    }
    return floats;
  }

  public int[] ints() throws CompileException {
    return packed != null
        ? packed.ints()
        : Arrays.stream(doubles()).mapToInt(value -> (int) (long) value).toArray();
  }

  /** Returns the file that it embeds, as bytes or in Base64. */
  public ByteBuffer content() throws CompileException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (Object value : values) {
      if (value instanceof ByteBuffer raw) {
        bytes.write(raw.array(), raw.arrayOffset(), raw.limit());
      } else if (value instanceof String text) {
        try {
          bytes.writeBytes(Base64.getMimeDecoder().decode(text));
        } catch (IllegalArgumentException e) {
          throw Faults.because(CompileException.Reason.DAMAGED, "An embedded file is damaged.", e);
        }
      }
    }
    return ByteBuffer.wrap(bytes.toByteArray());
  }

  /** Starts on a large array's {@link #floats} on another core. */
  public void inflateAhead() {
    if (packed != null && packed.count() > WORTH_A_THREAD) {
      ahead = new FutureTask<>(packed::floats);
      ForkJoinPool.commonPool().execute(ahead);
    }
  }

  /** Tells, without inflating them, whether two arrays are stored as the same bytes. */
  public boolean isPackedLike(Element other) {
    return packed != null && packed.equals(other.packed);
  }
}
