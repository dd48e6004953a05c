package dev.backlot.importer.assimp;

import dev.backlot.compiler.Job;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.lwjgl.assimp.AIFile;
import org.lwjgl.assimp.AIFileCloseProc;
import org.lwjgl.assimp.AIFileIO;
import org.lwjgl.assimp.AIFileOpenProc;
import org.lwjgl.assimp.AIFileReadProc;
import org.lwjgl.assimp.AIFileSeek;
import org.lwjgl.assimp.AIFileTellProc;
import org.lwjgl.assimp.Assimp;
import org.lwjgl.system.MemoryUtil;

/**
 * Assimp's only way to the disk: the source under its bare name, and whatever the job finds. Assimp
 * also probes for optional files and tries mangled names, so a miss is not reported here.
 */
final class SideFiles implements AutoCloseable {
  private final Job job;
  private final Path source;
  private final Map<Long, Stream> streams = new HashMap<>();
  private final AIFileOpenProc open = AIFileOpenProc.create((io, name, mode) -> open(name));
  private final AIFileCloseProc close = AIFileCloseProc.create((io, file) -> close(file));
  private final AIFileReadProc read = AIFileReadProc.create(this::read);
  private final AIFileTellProc tell = AIFileTellProc.create(file -> stream(file).position);
  private final AIFileTellProc size = AIFileTellProc.create(file -> stream(file).size);
  private final AIFileSeek seek = AIFileSeek.create(this::seek);
  private final AIFileIO io = AIFileIO.calloc().OpenProc(open).CloseProc(close);

  private static final class Stream {
    final FileChannel channel;
    final long start;
    final long size;
    long position;

    /** Hides a byte-order mark, which few of Assimp's text readers expect. */
    Stream(Path file) throws IOException {
      channel = FileChannel.open(file);
      ByteBuffer first = ByteBuffer.allocate(4);
      channel.read(first, 0);
      start = first.getInt(0) >>> 8 == 0xEFBBBF ? 3 : 0;
      size = channel.size() - start;
    }
  }

  /** Takes the job's source, or a copy to be read in its place. */
  SideFiles(Job job, Path source) {
    this.job = job;
    this.source = source;
  }

  AIFileIO io() {
    return io;
  }

  /** Returns the name by which Assimp is to ask for the source. */
  String sourceName() {
    return String.valueOf(job.source().getFileName());
  }

  private long open(long address) {
    String name = MemoryUtil.memUTF8(address);
    Optional<Path> file = Optional.of(source);
    if (!name.equals(sourceName())) {
      file = job.exists(name, job.source()) ? job.find(name, job.source()) : Optional.empty();
    }
    try {
      if (file.isEmpty()) {
        return MemoryUtil.NULL;
      }
      Stream stream = new Stream(file.get());
      long handle =
          AIFile.calloc().ReadProc(read).TellProc(tell).FileSizeProc(size).SeekProc(seek).address();
      streams.put(handle, stream);
      return handle;
    } catch (IOException e) {
      return MemoryUtil.NULL;
    }
  }

  private Stream stream(long handle) {
    return Objects.requireNonNull(streams.get(handle));
  }

  private long read(long handle, long address, long itemBytes, long items) {
    Stream stream = stream(handle);
    long wanted = Math.min(itemBytes * items, stream.size - stream.position);
    long done = 0;
    try {
      for (int count = 1; done < wanted && count > 0; done += Math.max(count, 0)) {
        ByteBuffer into =
            MemoryUtil.memByteBuffer(address + done, (int) Math.min(wanted - done, 1 << 30));
        count = stream.channel.read(into, stream.start + stream.position + done);
      }
    } catch (IOException e) {
      job.warn("Part of the file could not be read: " + e.getMessage());
    }
    stream.position += done;
    return itemBytes == 0 ? 0 : done / itemBytes;
  }

  private int seek(long handle, long offset, int origin) {
    Stream stream = stream(handle);
    long base =
        switch (origin) {
          case Assimp.aiOrigin_CUR -> stream.position;
          case Assimp.aiOrigin_END -> stream.size;
          default -> 0;
        };
    if (base + offset < 0 || base + offset > stream.size) {
      return Assimp.aiReturn_FAILURE;
    }
    stream.position = base + offset;
    return Assimp.aiReturn_SUCCESS;
  }

  private void close(long handle) {
    try {
      stream(handle).channel.close();
    } catch (IOException e) {
      job.warn("A file could not be closed: " + e.getMessage());
    }
    streams.remove(handle);
    MemoryUtil.nmemFree(handle);
  }

  @Override
  public void close() {
    List.copyOf(streams.keySet()).forEach(this::close);
    io.free();
    List.of(open, close, read, tell, size, seek).forEach(callback -> callback.free());
  }
}
