package dev.backlot.ui.review;

/**
 * A line over the picture: something that is so, and what can be done about it.
 *
 * @param verb the button's label; empty for no button
 */
record Offer(String text, String verb, Runnable effect) {
  Offer(String text) {
    this(text, "", () -> {});
  }
}
