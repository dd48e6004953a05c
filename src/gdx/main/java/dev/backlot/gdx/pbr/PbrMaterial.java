package dev.backlot.gdx.pbr;

import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g3d.Attribute;
import com.badlogic.gdx.graphics.g3d.utils.TextureDescriptor;
import dev.backlot.format.Material.Slot;
import java.util.Map;

/**
 * A material as the file has it, with its textures. Set a new one on a libGDX material to change
 * it.
 */
public final class PbrMaterial extends Attribute {
  public static final long TYPE = register("backlotPbr");

  public final dev.backlot.format.Material material;
  public final Map<Slot, TextureDescriptor<Texture>> maps;

  public PbrMaterial(
      dev.backlot.format.Material material, Map<Slot, TextureDescriptor<Texture>> maps) {
    super(TYPE);
    this.material = material;
    this.maps = maps;
  }

  @Override
  public Attribute copy() {
    return this;
  }

  @Override
  public int compareTo(Attribute other) {
    return other instanceof PbrMaterial that
        ? Integer.compare(System.identityHashCode(material), System.identityHashCode(that.material))
        : Long.compare(type, other.type);
  }
}
