package dev.backlot.ui.preview;

import java.util.List;

/**
 * What the frame on screen was drawn from.
 *
 * @param items empty while a placeholder or a message is shown
 * @param simplified whether a stand-in was drawn for any of them
 */
public record OnScreen(List<PreviewItem> items, boolean simplified) {
  static final OnScreen NOTHING = new OnScreen(List.of(), false);

  public OnScreen {
    items = List.copyOf(items);
  }
}
