package dev.backlot.ui.common;

import dev.backlot.asset.AssetId;
import dev.backlot.workspace.library.Place;
import java.nio.file.Path;
import java.util.List;

/** What a pane may ask of the window around it. */
public interface Shell {
  /** Opens a folder, or selects a file: in the open folder if it is there, or else in its own. */
  void reveal(Path file);

  /** Adds folders and zips to the library. */
  void addToLibrary(List<Path> roots);

  /** Marks the browser's selection so that a place lists it. */
  void markSelection(Place place);

  /** Asks for a folder in which to look for missing references. */
  void locate();

  /** Asks for the file that one of a model's references is to mean. */
  void locate(Path model, String reference);

  /** Previews an image that is inside the selected model. */
  void preview(AssetId<?> map);

  /** Lets models take files from a folder. */
  void addSearchFolder(Path folder);

  /** Lists what is most like a file. */
  void findSimilar(Path file);

  /** Selects some twins, so that the preview shows them side by side. */
  void showTwins(List<Path> files);

  /** Selects an asset, and offers to export it within the budgets. */
  void fitToBudget(Path file);
}
