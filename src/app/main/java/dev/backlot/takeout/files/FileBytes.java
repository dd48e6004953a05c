package dev.backlot.takeout.files;

import java.io.IOException;
import java.io.OutputStream;

/** The bytes of a file that is yet to be written. They can be asked for more than once. */
public interface FileBytes {
  void writeTo(OutputStream out) throws IOException;
}
