package dev.backlot.render.scene;

import dev.backlot.format.Model;
import dev.backlot.format.Texture;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A model's UVs, laid flat.
 *
 * @param selected those of the patches that stand out
 * @param paper the texture under them
 * @param overlaps a grey image that is white where faces overlap, once that is known
 * @param window its x and y from the square's middle, in sides of it; its zoom in pixels to a side
 */
public record UvView(
    Model model,
    List<UvPatch> patches,
    Set<UvPatch> selected,
    @Nullable Texture paper,
    @Nullable Texture overlaps,
    TextureView.Window window,
    Backdrop backdrop)
    implements RenderScene {}
