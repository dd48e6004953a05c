package dev.backlot.base;

import java.io.IOException;
import java.io.OutputStream;

/** The bytes of a file that is yet to be written. */
public interface FileContents {
  void writeTo(OutputStream out) throws IOException;
}
