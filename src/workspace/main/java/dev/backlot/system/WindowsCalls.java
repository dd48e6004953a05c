package dev.backlot.system;

import com.sun.jna.Native;
import com.sun.jna.platform.win32.Kernel32;
import com.sun.jna.platform.win32.WinBase;
import com.sun.jna.platform.win32.WinDef;
import com.sun.jna.platform.win32.WinNT;
import com.sun.jna.ptr.IntByReference;
import com.sun.jna.win32.W32APIOptions;
import java.nio.file.Path;
import java.util.Optional;

/** The calls to Windows. */
final class WindowsCalls {
  private static final More KERNEL =
      Native.load("kernel32", More.class, W32APIOptions.UNICODE_OPTIONS);

  /** Adds two functions that JNA does not declare. */
  interface More extends Kernel32 {
    String GetCommandLine();

    boolean SetCurrentDirectory(String folder);
  }

  private WindowsCalls() {}

  static String commandLine() {
    return KERNEL.GetCommandLine();
  }

  /** Returns the handle of stdout or stderr if that is a console, and not a file or a pipe. */
  static Optional<WinNT.HANDLE> console(boolean error) {
    return Optional.ofNullable(
            KERNEL.GetStdHandle(error ? Kernel32.STD_ERROR_HANDLE : Kernel32.STD_OUTPUT_HANDLE))
        .filter(handle -> KERNEL.GetConsoleMode(handle, new IntByReference()));
  }

  static boolean writeConsole(WinNT.HANDLE console, String text) {
    return KERNEL.WriteConsole(console, text, text.length(), new IntByReference(), null);
  }

  static void setCurrentFolder(String folder) {
    KERNEL.SetCurrentDirectory(folder);
  }

  /**
   * Returns when anything about a file last changed, which no copy sets back; 0 if it is not known.
   */
  static long changeTime(Path file) {
    // This form of a path may be longer than 260 characters.
    String plain = file.toAbsolutePath().normalize().toString();
    WinNT.HANDLE handle =
        KERNEL.CreateFile(
            plain.startsWith("\\\\") ? "\\\\?\\UNC" + plain.substring(1) : "\\\\?\\" + plain,
            WinNT.FILE_READ_ATTRIBUTES,
            WinNT.FILE_SHARE_READ | WinNT.FILE_SHARE_WRITE | WinNT.FILE_SHARE_DELETE,
            null,
            WinNT.OPEN_EXISTING,
            0,
            null);
    if (WinBase.INVALID_HANDLE_VALUE.equals(handle)) {
      return 0;
    }
    try {
      WinBase.FILE_BASIC_INFO info = new WinBase.FILE_BASIC_INFO();
      boolean known =
          KERNEL.GetFileInformationByHandleEx(
              handle, WinBase.FileBasicInfo, info.getPointer(), new WinDef.DWORD(info.size()));
      info.read();
      return known ? info.ChangeTime.getValue() : 0;
    } finally {
      KERNEL.CloseHandle(handle);
    }
  }
}
