package dev.backlot.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * The written form of what is disposable or passing: the cache's records and a worker's messages.
 * It takes records, sealed interfaces of them, enums, lists, maps, text, paths, durations, numbers
 * and bytes. The checksum covers the shape of the type too, so what another version of a record
 * wrote reads as damaged, and no version number is needed.
 */
public final class RecordCodec {
  private static final ClassValue<Shape> SHAPES =
      new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
          return new Shape(type);
        }
      };

  private RecordCodec() {}

  /** Equal values give equal bytes. */
  public static <T> byte[] encode(Class<T> type, T value) {
    return encode(type, value, UnaryOperator.identity());
  }

  /** Writes what the function makes of each path, in its place. */
  public static <T> byte[] encode(Class<T> type, T value, UnaryOperator<Path> paths) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataOutputStream out = new DataOutputStream(bytes)) {
      write(out, type, value, paths);
      out.writeInt(checksum(type, bytes.toByteArray(), bytes.size()));
    } catch (IOException | ReflectiveOperationException e) {
      throw new IllegalArgumentException(type + " cannot be written.", e);
    }
    return bytes.toByteArray();
  }

  /** Returns nothing if the bytes are damaged, or of another shape. */
  public static <T> Optional<T> decode(Class<T> type, byte[] bytes) {
    return decode(type, bytes, UnaryOperator.identity());
  }

  /** Gives what the function makes of each path, in its place. */
  public static <T> Optional<T> decode(Class<T> type, byte[] bytes, UnaryOperator<Path> paths) {
    int end = bytes.length - Integer.BYTES;
    ByteBuffer in = ByteBuffer.wrap(bytes);
    try {
      return end < 0 || in.getInt(end) != checksum(type, bytes, end)
          ? Optional.empty()
          : Optional.ofNullable(type.cast(read(in, type, paths)));
    } catch (ReflectiveOperationException | RuntimeException e) {
      return Optional.empty();
    }
  }

  /** Returns nothing for a file that is missing too. */
  public static <T> Optional<T> read(Class<T> type, Path file) {
    try {
      return decode(type, Files.readAllBytes(file));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  private static void write(
      DataOutputStream out, Type type, @Nullable Object value, UnaryOperator<Path> paths)
      throws IOException, ReflectiveOperationException {
    out.writeBoolean(value != null);
    if (value instanceof List<?> list) {
      out.writeInt(list.size());
      for (Object element : list) {
        write(out, parameter(type, 0), element, paths);
      }
    } else if (value instanceof Map<?, ?> map) {
      out.writeInt(map.size());
      for (Map.Entry<?, ?> entry : new TreeMap<>(map).entrySet()) {
        write(out, parameter(type, 0), entry.getKey(), paths);
        write(out, parameter(type, 1), entry.getValue(), paths);
      }
    } else if (value instanceof Record) {
      out.writeByte(SHAPES.get((Class<?>) type).records.indexOf(value.getClass()));
      for (Method accessor : SHAPES.get(value.getClass()).accessors) {
        write(out, accessor.getGenericReturnType(), accessor.invoke(value), paths);
      }
    } else if (value != null) {
      byte[] bytes =
          value instanceof byte[] raw
              ? raw
              : text(value instanceof Path path ? paths.apply(path) : value).getBytes(UTF_8);
      out.writeInt(bytes.length);
      out.write(bytes);
    }
  }

  private static @Nullable Object read(ByteBuffer in, Type type, UnaryOperator<Path> paths)
      throws ReflectiveOperationException {
    if (in.get() == 0) {
      return null;
    }
    if (type instanceof ParameterizedType generic) {
      boolean map = generic.getRawType() == Map.class;
      List<Object> elements = new ArrayList<>();
      Map<Object, Object> entries = new TreeMap<>();
      for (int left = in.getInt(); left > 0; left--) {
        Object first = Objects.requireNonNull(read(in, parameter(type, 0), paths));
        if (map) {
          entries.put(first, Objects.requireNonNull(read(in, parameter(type, 1), paths)));
        } else {
          elements.add(first);
        }
      }
      return map ? entries : List.copyOf(elements);
    }
    Shape shape = SHAPES.get((Class<?>) type);
    if (shape.records.isEmpty()) {
      int length = in.getInt();
      byte[] bytes = new byte[Objects.checkIndex(length, in.remaining())];
      in.get(bytes);
      Object value =
          type == byte[].class ? bytes : parse((Class<?>) type, new String(bytes, UTF_8));
      return value instanceof Path path ? paths.apply(path) : value;
    }
    Shape record = SHAPES.get(shape.records.get(in.get()));
    @Nullable Object[] values = new Object[record.accessors.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = read(in, record.accessors.get(i).getGenericReturnType(), paths);
    }
    return Objects.requireNonNull(record.constructor).newInstance(values);
  }

  private static String text(Object value) {
    if (value instanceof Path path) {
      // A URI keeps the very bytes of a name that is not valid in this locale.
      return path.isAbsolute() && path.toString().indexOf('\uFFFD') >= 0
          ? "\0" + path.toUri()
          : path.toString();
    }
    return value instanceof Enum<?> constant ? constant.name() : value.toString();
  }

  private static Object parse(Class<?> type, String text) {
    if (type.isEnum()) {
      return Stream.of(type.getEnumConstants())
          .filter(constant -> text(constant).equals(text))
          .findFirst()
          .orElseThrow();
    }
    return switch (type.getSimpleName()) {
      case "String" -> text;
      case "Path" -> text.startsWith("\0") ? Path.of(URI.create(text.substring(1))) : Path.of(text);
      case "Duration" -> Duration.parse(text);
      case "boolean" -> Boolean.valueOf(text);
      case "int" -> Integer.valueOf(text);
      case "long" -> Long.valueOf(text);
      case "double" -> Double.valueOf(text);
      default -> throw new AssertionError(type + " has no written form.");
    };
  }

  private static Type parameter(Type generic, int index) {
    return ((ParameterizedType) generic).getActualTypeArguments()[index];
  }

  private static int checksum(Class<?> type, byte[] bytes, int length) {
    CRC32C sum = new CRC32C();
    sum.update(bytes, 0, length);
    return (int) sum.getValue() ^ SHAPES.get(type).signature;
  }

  private static int signature(Type type) {
    return type instanceof ParameterizedType generic
        ? Stream.of(generic.getActualTypeArguments()).mapToInt(RecordCodec::signature).sum() + 1
        : SHAPES.get((Class<?>) type).signature;
  }

  /** What reflection says of one class, asked once. */
  private static final class Shape {
    /** The records that a value of the class can be. */
    final List<Class<?>> records = new ArrayList<>();

    final List<Method> accessors = new ArrayList<>();
    @Nullable Constructor<?> constructor;
    int signature;

    Shape(Class<?> type) {
      signature = type.getSimpleName().hashCode();
      if (type.isRecord()) {
        records.add(type);
        for (RecordComponent component : type.getRecordComponents()) {
          accessors.add(component.getAccessor());
          signature =
              31 * signature
                  + component.getName().hashCode()
                  + signature(component.getGenericType());
        }
        accessors.forEach(accessor -> accessor.setAccessible(true));
        constructor = canonicalConstructor(type);
      } else if (type.isInterface() && type.isSealed()) {
        // Their order differs from one compilation to the next.
        for (Class<?> permitted :
            Stream.of(type.getPermittedSubclasses())
                .sorted(Comparator.comparing(Class::getName))
                .toList()) {
          records.addAll(SHAPES.get(permitted).records);
          signature = 31 * signature + signature(permitted);
        }
      }
    }

    private Constructor<?> canonicalConstructor(Class<?> type) {
      try {
        Constructor<?> canonical =
            type.getDeclaredConstructor(
                accessors.stream().map(Method::getReturnType).toArray(Class<?>[]::new));
        canonical.setAccessible(true);
        return canonical;
      } catch (NoSuchMethodException e) {
        throw new LinkageError("Every record has its constructor.", e);
      }
    }
  }
}
