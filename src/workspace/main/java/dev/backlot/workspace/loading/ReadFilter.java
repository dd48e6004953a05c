package dev.backlot.workspace.loading;

import dev.backlot.asset.LoadContext;
import dev.backlot.asset.Loader;
import dev.backlot.asset.Staged;

/** Stands around every read, on its loader thread, to slow it, hold it or watch it. */
public interface ReadFilter {
  ReadFilter NONE = Loader::read;

  <T> Staged<T> read(Loader<T> loader, LoadContext<T> context) throws Exception;
}
