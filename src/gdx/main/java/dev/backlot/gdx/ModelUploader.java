package dev.backlot.gdx;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.VertexAttributes;
import com.badlogic.gdx.graphics.g3d.Material;
import com.badlogic.gdx.graphics.g3d.Model;
import com.badlogic.gdx.graphics.g3d.attributes.ColorAttribute;
import com.badlogic.gdx.graphics.g3d.utils.ModelBuilder;
import dev.backlot.asset.AssetId;
import dev.backlot.asset.Staged;
import dev.backlot.content.ModelSource;
import dev.backlot.content.Uploader;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes g3d models. */
final class ModelUploader implements Uploader<ModelSource<Texture>, Model> {
  private static final long CUBE_ATTRIBUTES =
      VertexAttributes.Usage.Position | VertexAttributes.Usage.Normal;

  volatile Settings settings =
      new Settings(new GdxMaterials(), MeshSplitter.LEAST_BONES, false, false);

  private final LeftOut leftOut = new LeftOut();

  /** What holds for every model. */
  record Settings(Materials materials, int maxBones, boolean keepsVertices, boolean pickable) {}

  /** Shared by the assets that are loading, and disposed of with the last. */
  private @Nullable Model cube;

  private int cubeUses;

  @Override
  public Optional<Model> prepare(AssetId<Model> id) {
    if (cube == null) {
      cube =
          new ModelBuilder()
              .createBox(
                  1, 1, 1, new Material(ColorAttribute.createDiffuse(Color.GRAY)), CUBE_ATTRIBUTES);
    }
    cubeUses++;
    return Optional.of(cube);
  }

  @Override
  public Staged<Model> stage(AssetId<Model> id, ModelSource<Texture> source) {
    Settings now = settings;
    leftOut.check(id.name(), source.data(), now.materials);
    return new ModelUpload(source, now);
  }

  @Override
  public void dispose(Model model) {
    if (!model.equals(cube)) {
      model.dispose();
    } else if (--cubeUses == 0) {
      model.dispose();
      cube = null;
    }
  }

  @Override
  public long bytes(Model model) {
    return model instanceof LoadedGdxModel loaded ? loaded.bytes : 0;
  }
}
