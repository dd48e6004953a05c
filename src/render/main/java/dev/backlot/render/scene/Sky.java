package dev.backlot.render.scene;

/** The built-in surroundings. The studio turns with the camera; the others stay with the world. */
public enum Sky {
  STUDIO,
  DAYLIGHT,
  DUSK,
  OVERCAST
}
