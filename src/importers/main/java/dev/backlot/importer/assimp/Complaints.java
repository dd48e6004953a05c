package dev.backlot.importer.assimp;

import java.util.regex.Pattern;
import org.lwjgl.assimp.AILogStream;
import org.lwjgl.assimp.AILogStreamCallback;
import org.lwjgl.assimp.Assimp;
import org.lwjgl.system.MemoryUtil;

/** Picks out of Assimp's log what it says only there: that it left part of a file out. */
final class Complaints implements AutoCloseable {

  private static final Pattern LOSS =
      Pattern.compile(
          "(?i)\\bEOF\\b|end of (the )?file|too small|truncat|chunk overflow|out.of.(range|bounds)"
              + "|dropp|(invalid|zero|no) (vertex|face)|(skipp|ignor)ing .*(face|mesh|poly|geometry)"
              + "|(unable|failed) to (load|read|open|resolve)|unexpected end|unable to parse");

  /** An optional side file is absent, or a layer that nothing draws. */
  private static final Pattern HARMLESS = Pattern.compile("MD5ANIM|LayerElement|(?i:skin|shader)");

  private boolean loss;
  private final AILogStreamCallback callback =
      AILogStreamCallback.create((message, user) -> hear(MemoryUtil.memUTF8(message)));
  private final AILogStream stream = AILogStream.calloc().callback(callback);

  Complaints() {
    Assimp.aiAttachLogStream(stream);
  }

  boolean heardOfLoss() {
    return loss;
  }

  private void hear(String line) {
    boolean serious = line.startsWith("Error") || line.startsWith("Warn");

    loss |= serious && LOSS.matcher(line).find() && !HARMLESS.matcher(line).find();
  }

  @Override
  public void close() {
    Assimp.aiDetachLogStream(stream);
    stream.free();
    callback.free();
  }
}
