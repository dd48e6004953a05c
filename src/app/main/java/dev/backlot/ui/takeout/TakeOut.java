package dev.backlot.ui.takeout;

import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.SelectionDrag;
import dev.backlot.workspace.library.Library;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.stream.Stream;

/** The ways out, as the menus offer them. */
public final class TakeOut {
  public final Handovers handovers;
  public final SelectionDrag drag;

  /** For the selection, or else for all that is listed. */
  public final List<Action> deliveries;

  public final List<Action> pictures;

  /** For all that is listed. */
  public final List<Action> forPlace;

  public TakeOut(TakeOutTools tools, Library library, Executor disk) {
    handovers = new Handovers(tools, disk);
    drag = new SelectionDrag(handovers::forDrag);
    Deliveries files = new Deliveries(tools, () -> library.view().marks());
    Sheets sheets = new Sheets(tools, library);
    deliveries = files.actions(1);
    // One selected asset is just the one being looked at.
    pictures =
        Stream.concat(Stream.of(new TextureSaver(tools).action()), sheets.actions(2).stream())
            .toList();
    forPlace =
        Stream.concat(
                files.actions(Integer.MAX_VALUE).stream(),
                sheets.actions(Integer.MAX_VALUE).stream().limit(1))
            .toList();
  }
}
