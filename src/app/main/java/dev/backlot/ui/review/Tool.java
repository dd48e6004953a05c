package dev.backlot.ui.review;

/** The review tool that is open. There is one at a time. */
enum Tool {
  NONE,
  UV_LAYOUT,
  RULER,
  MATERIAL,
  HISTOGRAM,
  COMPARE
}
