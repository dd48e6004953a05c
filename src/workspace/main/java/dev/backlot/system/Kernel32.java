package dev.backlot.system;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.OptionalLong;
import org.lwjgl.system.JNI;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.system.windows.WindowsLibrary;

/** The calls to Windows. On x86-64 every argument takes a whole register, whatever its type. */
final class Kernel32 {
  static final int STANDARD_OUTPUT = -11;
  static final int STANDARD_ERROR = -12;

  private static final WindowsLibrary LIBRARY = new WindowsLibrary("kernel32");
  private static final int FILE_READ_ATTRIBUTES = 0x80;
  private static final int SHARE_ALL = 7;
  private static final int OPEN_EXISTING = 3;
  private static final int FILE_BASIC_INFO = 0;
  private static final int FILE_BASIC_INFO_BYTES = 40;
  private static final int CHANGE_TIME_AT = 24;

  private Kernel32() {}

  private static long function(String name) {
    return LIBRARY.getFunctionAddress(name);
  }

  static String commandLine() {
    return MemoryUtil.memUTF16(JNI.invokeP(function("GetCommandLineW")));
  }

  /** Returns the handle of a standard stream that is a console, and not a file or a pipe. */
  static OptionalLong console(int stream) {
    long handle = JNI.invokeP(stream, function("GetStdHandle"));
    try (MemoryStack stack = MemoryStack.stackPush()) {
      return JNI.invokePPI(handle, stack.nmalloc(4), function("GetConsoleMode")) == 0
          ? OptionalLong.empty()
          : OptionalLong.of(handle);
    }
  }

  static boolean writeConsole(long console, String text) {
    ByteBuffer wide = MemoryUtil.memUTF16(text);
    try (MemoryStack stack = MemoryStack.stackPush()) {
      return JNI.invokePPPPI(
              console,
              MemoryUtil.memAddress(wide),
              text.length(),
              stack.nmalloc(4),
              0L,
              function("WriteConsoleW"))
          != 0;
    } finally {
      MemoryUtil.memFree(wide);
    }
  }

  static void setCurrentFolder(String folder) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      JNI.invokePI(MemoryUtil.memAddress(stack.UTF16(folder)), function("SetCurrentDirectoryW"));
    }
  }

  /**
   * Returns when anything about a file last changed, which no copy sets back; 0 if it is not known.
   */
  static long changeTime(Path file) {
    // This form of a path may be longer than 260 characters.
    String plain = file.toAbsolutePath().normalize().toString();
    ByteBuffer name =
        MemoryUtil.memUTF16(
            plain.startsWith("\\\\") ? "\\\\?\\UNC" + plain.substring(1) : "\\\\?\\" + plain);
    long handle =
        JNI.invokePPPPPPP(
            MemoryUtil.memAddress(name),
            (long) FILE_READ_ATTRIBUTES,
            (long) SHARE_ALL,
            0L,
            OPEN_EXISTING,
            0L,
            0L,
            function("CreateFileW"));
    MemoryUtil.memFree(name);
    if (handle == -1) {
      return 0;
    }
    try (MemoryStack stack = MemoryStack.stackPush()) {
      long info = stack.nmalloc(8, FILE_BASIC_INFO_BYTES);
      return JNI.invokePPI(
                  handle,
                  FILE_BASIC_INFO,
                  info,
                  FILE_BASIC_INFO_BYTES,
                  function("GetFileInformationByHandleEx"))
              == 0
          ? 0
          : MemoryUtil.memGetLong(info + CHANGE_TIME_AT);
    } finally {
      JNI.invokePI(handle, function("CloseHandle"));
    }
  }
}
