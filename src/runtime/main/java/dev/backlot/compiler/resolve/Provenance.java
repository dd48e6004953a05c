package dev.backlot.compiler.resolve;

import dev.backlot.base.Digest;
import dev.backlot.base.Disk;
import dev.backlot.base.FileStamp;
import dev.backlot.base.RecordCodec;
import dev.backlot.compiler.Input;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * All that an output depends on, as every record writes it: the arguments, the plug-in under its
 * limits, and each file that was read or missed. Paths lead from the source's folder, so it means
 * the same in any checkout.
 */
public record Provenance(Map<String, String> arguments, List<Item> items) {
  /**
   * One input. Its path is kept name for name, since ".." after a link is not the folder above it.
   *
   * @param up how many folders above the source's the path starts, unless it is absolute
   */
  record Item(Input.Kind kind, int up, String path, String stamp) {}

  public static Provenance of(Path source, Map<String, String> arguments, List<Input> inputs) {
    return new Provenance(
        arguments, inputs.stream().map(input -> item(Disk.parent(source), input)).toList());
  }

  private static Item item(Path folder, Input input) {
    Path path = input.path();
    boolean fixed = InputStamps.isFixed(input);
    int up = 0;
    for (Path start = folder; start != null && !fixed; start = start.getParent(), up++) {
      if (path.startsWith(start) && !path.equals(start)) {
        Path below = path.subpath(start.getNameCount(), path.getNameCount());
        return new Item(input.kind(), up, Disk.slashed(below), input.stamp());
      }
    }
    return new Item(input.kind(), 0, path.toString(), input.stamp());
  }

  /** Returns the inputs of the source at this place. */
  public List<Input> inputs(Path source) {
    List<Input> inputs = new ArrayList<>();
    for (Item item : items) {
      Path start = Disk.parent(source);
      for (int i = 0; i < item.up; i++) {
        start = Disk.parent(start);
      }
      // The source's own name may not be valid in this locale, and so not come back from text.
      Path path =
          item.up == 0 && item.path.equals(Disk.name(source)) ? source : start.resolve(item.path);
      inputs.add(new Input(item.kind, path, item.stamp));
    }
    return inputs;
  }

  /**
   * Returns what every checkout has in common. A file whose digest is not known keeps its times.
   */
  public Provenance withoutTimes() {
    return new Provenance(
        arguments,
        items.stream()
            .map(
                item ->
                    item.kind == Input.Kind.CONTENTS
                        ? new Item(
                            item.kind,
                            item.up,
                            item.path,
                            FileStamp.parse(item.stamp).withoutTimes().text())
                        : item)
            .toList());
  }

  /** Returns a name that is equal where the output is. */
  public String key() {
    return Digest.of(RecordCodec.encode(Provenance.class, withoutTimes()));
  }
}
