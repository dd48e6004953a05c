package dev.backlot.ipc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.backlot.ipc.RemoteLoader.AssetRow;
import dev.backlot.ipc.RemoteLoader.GroupRow;
import dev.backlot.ipc.RemoteLoader.HolderRow;
import dev.backlot.ipc.RemoteLoader.Update;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The bytes of a monitor's answers. They hold only numbers and text. */
final class MonitorMessages {
  /** Raised with any change to the messages. */
  static final int VERSION = 3;

  private MonitorMessages() {}

  interface Writer<T> {
    void write(T value) throws IOException;
  }

  interface Reader<T> {
    T read() throws IOException;
  }

  static void write(DataOutputStream out, Update update) throws IOException {
    out.writeLong(update.revision());
    out.writeLong(update.clock());
    out.writeLong(update.silentMillis());
    out.writeBoolean(update.complete());
    out.writeBoolean(update.paused());
    out.writeBoolean(update.readOnly());
    out.writeInt(update.busy());
    writeList(out, update.changed(), row -> write(out, row));
    List<Long> keys = update.keys();
    out.writeBoolean(keys != null);
    if (keys != null) {
      writeList(out, keys, out::writeLong);
    }
    writeList(
        out,
        update.groups(),
        group -> {
          out.writeLong(group.key());
          writeTexts(out, group.name());
          for (int count :
              new int[] {group.size(), group.settled(), group.failed(), group.cancelled()}) {
            out.writeInt(count);
          }
          out.writeDouble(group.progress());
        });
  }

  static Update readUpdate(DataInputStream in) throws IOException {
    return new Update(
        in.readLong(),
        in.readLong(),
        in.readLong(),
        in.readBoolean(),
        in.readBoolean(),
        in.readBoolean(),
        in.readInt(),
        readList(in, () -> readAsset(in)),
        in.readBoolean() ? readList(in, in::readLong) : null,
        readList(
            in,
            () ->
                new GroupRow(
                    in.readLong(),
                    readText(in),
                    in.readInt(),
                    in.readInt(),
                    in.readInt(),
                    in.readInt(),
                    in.readDouble())));
  }

  private static void write(DataOutputStream out, AssetRow row) throws IOException {
    out.writeLong(row.key());
    writeTexts(out, row.type(), row.path(), row.name());
    writeList(
        out,
        row.options().entrySet(),
        option -> writeTexts(out, option.getKey(), option.getValue()));
    writeTexts(out, row.state(), row.stage());
    out.writeDouble(row.progress());
    out.writeBoolean(row.reloading());
    writeTexts(out, row.priority());
    writeList(
        out,
        row.holders(),
        holder -> {
          writeTexts(out, holder.name());
          out.writeLong(holder.group());
          out.writeLong(holder.asset());
        });
    out.writeLong(row.bytes());
    out.writeInt(row.reads());
    writeTexts(out, row.worker());
    writeList(out, row.timings(), out::writeLong);
    writeTexts(out, row.error());
  }

  private static AssetRow readAsset(DataInputStream in) throws IOException {
    return new AssetRow(
        in.readLong(),
        readText(in),
        readText(in),
        readText(in),
        readList(in, () -> Map.entry(readText(in), readText(in))).stream()
            .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)),
        readText(in),
        readText(in),
        in.readDouble(),
        in.readBoolean(),
        readText(in),
        readList(in, () -> new HolderRow(readText(in), in.readLong(), in.readLong())),
        in.readLong(),
        in.readInt(),
        readText(in),
        readList(in, in::readLong),
        readText(in));
  }

  static <T> void writeList(DataOutputStream out, Collection<T> values, Writer<T> each)
      throws IOException {
    out.writeInt(values.size());
    for (T value : values) {
      each.write(value);
    }
  }

  static <T> List<T> readList(DataInputStream in, Reader<T> each) throws IOException {
    List<T> values = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      values.add(each.read());
    }
    return values;
  }

  private static void writeTexts(DataOutputStream out, String... texts) throws IOException {
    for (String text : texts) {
      byte[] bytes = text.getBytes(UTF_8);
      out.writeInt(bytes.length);
      out.write(bytes);
    }
  }

  private static String readText(DataInputStream in) throws IOException {
    return new String(in.readNBytes(Math.max(0, in.readInt())), UTF_8);
  }
}
