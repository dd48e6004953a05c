package dev.backlot.gdx.pbr;

import com.badlogic.gdx.graphics.GLTexture;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g3d.Material;
import com.badlogic.gdx.graphics.g3d.Renderable;
import com.badlogic.gdx.graphics.g3d.Shader;
import com.badlogic.gdx.graphics.g3d.attributes.BlendingAttribute;
import com.badlogic.gdx.graphics.g3d.utils.DefaultShaderProvider;
import com.badlogic.gdx.graphics.g3d.utils.TextureDescriptor;
import dev.backlot.format.Material.Slot;
import dev.backlot.gdx.Materials;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * For a {@code ModelBatch} that draws glTF's core material as Backlot's preview does, less its
 * shadows. Give {@link #MATERIALS} to {@code GdxAssets.materials}. Whatever has another material is
 * drawn by libGDX's own shader.
 */
public final class PbrShaderProvider extends DefaultShaderProvider {
  /** Makes the materials that this draws. */
  public static final Materials MATERIALS =
      new Materials() {
        private final Set<Slot> core = EnumSet.range(Slot.BASE_COLOUR, Slot.OPACITY);

        @Override
        public Set<Slot> maps() {
          return core;
        }

        @Override
        public boolean morphs() {
          return true;
        }

        @Override
        public Material make(
            dev.backlot.format.Material from, Map<Slot, TextureDescriptor<Texture>> maps) {
          Material made = new Material(from.name(), new PbrMaterial(from, maps));
          if (from.alpha() == dev.backlot.format.Material.Alpha.BLEND) {
            // The batch sorts by it.
            made.set(new BlendingAttribute());
          }
          return made;
        }
      };

  @Nullable Surroundings surroundings;
  float exposure = 1;

  /**
   * Lights by a panorama or a cube map that has loaded, in place of the studio. Call it while no
   * batch has begun.
   *
   * @param srgb false for an HDR image
   */
  public PbrShaderProvider environment(GLTexture sky, boolean srgb) {
    Optional.ofNullable(surroundings).ifPresent(Surroundings::dispose);
    surroundings = new Surroundings(sky, srgb);
    return this;
  }

  /** Makes everything brighter by so many stops. */
  public PbrShaderProvider exposure(float stops) {
    exposure = (float) Math.pow(2, stops);
    return this;
  }

  @Override
  protected Shader createShader(Renderable part) {
    return part.material.has(PbrMaterial.TYPE)
        ? new PbrShader(Variant.of(part, surroundings != null), this)
        : super.createShader(part);
  }

  @Override
  public void dispose() {
    super.dispose();
    Optional.ofNullable(surroundings).ifPresent(Surroundings::dispose);
  }
}
