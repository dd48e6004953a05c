package dev.backlot.importer.gltf;

import dev.backlot.compiler.CompileException;
import dev.backlot.compiler.Job;
import dev.backlot.format.Storage;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.source.Faults;
import dev.backlot.importer.source.FileRange;
import dev.backlot.importer.source.Signature;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.lwjgl.util.meshoptimizer.MeshOptimizer;

/** The bytes of a document's buffer views, read and decompressed when first needed. */
final class BufferViews implements AutoCloseable {
  /** meshoptimizer's vertex codec never packs more tightly than this. */
  private static final int BEST_COMPRESSION = 2048;

  private final SceneBuilder scene;
  private final Job job;
  private final Document document;
  private final Storage storage = new Storage();
  private final Map<Integer, ByteBuffer> views = new HashMap<>();
  private final Map<Integer, ByteBuffer> inlineBuffers = new HashMap<>();
  private final Map<Integer, FileRange> fileBuffers = new HashMap<>();

  BufferViews(SceneBuilder scene, Document document) {
    this.scene = scene;
    job = scene.job();
    this.document = document;
  }

  /** Returns a view's bytes, direct and little-endian. */
  ByteBuffer get(int index) throws IOException {
    ByteBuffer bytes = views.get(index);
    if (bytes == null) {
      bytes = load(document.root().element("bufferViews", index));
      views.put(index, bytes);
    }
    return bytes.duplicate().order(ByteOrder.LITTLE_ENDIAN);
  }

  static boolean isInline(String uri) {
    return uri.regionMatches(true, 0, "data:", 0, 5);
  }

  /** Returns the contents of an object's data URI. */
  ByteBuffer inline(Json owner) throws CompileException {
    String uri = owner.text("uri", "");
    try {
      byte[] bytes = Base64.getDecoder().decode(uri.substring(uri.indexOf(',') + 1).strip());
      return storage.allocate(bytes.length).put(0, bytes);
    } catch (IllegalArgumentException e) {
      throw owner.fault("uri", "is not valid base64");
    }
  }

  private ByteBuffer load(Json view) throws IOException {
    for (String name : List.of("EXT_meshopt_compression", "KHR_meshopt_compression")) {
      if (view.hasExtension(name)) {
        return decompress(view.extension(name));
      }
    }
    return slice(view);
  }

  private ByteBuffer slice(Json view) throws IOException {
    int index = view.index("buffer");
    Json buffer = document.root().element("buffers", index);
    long offset = view.whole("byteOffset", 0);
    long length = view.whole("byteLength", 0);
    if (isInline(buffer.text("uri", ""))) {
      ByteBuffer bytes =
          inlineBuffers.containsKey(index) ? inlineBuffers.get(index) : inline(buffer);
      inlineBuffers.put(index, bytes);
      checkFit(view, offset + length, bytes.limit());
      return bytes.slice((int) offset, (int) length);
    }
    FileRange range = fileBuffers.containsKey(index) ? fileBuffers.get(index) : locate(buffer);
    fileBuffers.put(index, range);
    checkFit(view, offset + length, range.length());
    return range.part(offset, length).read(job, storage);
  }

  private static void checkFit(Json view, long end, long bufferLength) throws CompileException {
    if (end > bufferLength) {
      throw view.fault("reaches past the end of its buffer");
    }
  }

  private FileRange locate(Json buffer) throws IOException {
    if (!buffer.has("uri")) {
      return document.binary();
    }
    String uri = buffer.text("uri", "");
    Optional<Path> file = job.find(uri, job.source());
    if (file.isEmpty()) {
      throw new CompileException(
          CompileException.Reason.NOT_FOUND,
          "The model's data is in " + Faults.quote(uri) + ", which was not found.");
    }
    try {
      Signature.of(file.get());
      FileRange range = FileRange.of(file.get());
      if (range.length() < buffer.whole("byteLength", 0)) {
        throw Faults.cut(range.length(), buffer.whole("byteLength", 0), "bytes");
      }
      return range;
    } catch (CompileException e) {
      throw new CompileException(e.reason(), file.get().getFileName() + ": " + e.getMessage());
    }
  }

  private ByteBuffer decompress(Json packed) throws IOException {
    scene.awaitPreparation();
    ByteBuffer source = slice(packed);
    int count = packed.index("count");
    int stride = packed.index("byteStride");
    String mode = packed.text("mode", "");
    // The native decoders assert these rules and do not report them.
    boolean allowed =
        switch (mode) {
          case "ATTRIBUTES" -> stride > 0 && stride <= 256 && stride % 4 == 0;
          case "TRIANGLES" -> (stride == 2 || stride == 4) && count % 3 == 0;
          case "INDICES" -> stride == 2 || stride == 4;
          default -> false;
        };
    long size = (long) count * stride;
    if (!allowed || size > (long) source.limit() * BEST_COMPRESSION) {
      throw packed.fault("has a mode, a count and a stride that do not go together");
    }
    ByteBuffer bytes = storage.allocate(Faults.checkBuffer(job.limits(), size, "A buffer view"));
    int status =
        switch (mode) {
          case "ATTRIBUTES" ->
              MeshOptimizer.meshopt_decodeVertexBuffer(bytes, count, stride, source);
          case "TRIANGLES" -> MeshOptimizer.meshopt_decodeIndexBuffer(bytes, count, stride, source);
          default -> MeshOptimizer.meshopt_decodeIndexSequence(bytes, count, stride, source);
        };
    if (status != 0) {
      throw packed.fault("holds compressed data that cannot be decoded");
    }
    unfilter(packed, bytes, count, stride);
    return bytes;
  }

  private static void unfilter(Json packed, ByteBuffer bytes, int count, int stride)
      throws CompileException {
    String filter = packed.text("filter", "NONE");
    if (filter.equals("OCTAHEDRAL") && (stride == 4 || stride == 8)) {
      MeshOptimizer.meshopt_decodeFilterOct(bytes, count, stride);
    } else if (filter.equals("QUATERNION") && stride == 8) {
      MeshOptimizer.meshopt_decodeFilterQuat(bytes, count, stride);
    } else if (filter.equals("EXPONENTIAL") && stride % 4 == 0) {
      MeshOptimizer.meshopt_decodeFilterExp(bytes, count, stride);
    } else if (filter.equals("COLOR") && (stride == 4 || stride == 8)) {
      MeshOptimizer.meshopt_decodeFilterColor(bytes, count, stride);
    } else if (!filter.equals("NONE")) {
      throw packed.fault("filter", "is unknown, or does not go with the stride");
    }
  }

  @Override
  public void close() {
    storage.close();
  }
}
