package dev.backlot.gdx;

import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g3d.Material;
import com.badlogic.gdx.graphics.g3d.utils.TextureDescriptor;
import dev.backlot.format.Material.Slot;
import java.util.Map;
import java.util.Set;

/**
 * Makes the libGDX materials of the models that load, for a shader of your own. Meshes then have
 * the file's own UV sets and linear colours.
 */
public interface Materials {
  /** Returns the maps that it draws. No other is loaded. */
  Set<Slot> maps();

  /** Called on the render thread. A texture is one object from its placeholder on. */
  Material make(dev.backlot.format.Material from, Map<Slot, TextureDescriptor<Texture>> maps);

  /** Tells whether its shader reads {@link Morphs}, which take memory and need OpenGL 3. */
  default boolean morphs() {
    return false;
  }
}
