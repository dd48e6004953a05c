package dev.backlot.render.scene;

/** How light is fitted to the screen. */
public enum ToneMapping {
  /** Khronos PBR Neutral, which keeps base colours as they are. */
  NEUTRAL,
  AGX,
  ACES,
  /** What is too bright is clipped. */
  NONE
}
