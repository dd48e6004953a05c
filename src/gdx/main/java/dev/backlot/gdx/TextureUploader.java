package dev.backlot.gdx;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.GL30;
import com.badlogic.gdx.graphics.GLTexture;
import com.badlogic.gdx.graphics.Texture.TextureFilter;
import com.badlogic.gdx.utils.BufferUtils;
import dev.backlot.asset.AssetId;
import dev.backlot.asset.LoadException;
import dev.backlot.asset.Staged;
import dev.backlot.content.Uploader;
import dev.backlot.format.Texture;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Uploads each image to a new OpenGL texture, and swaps that into the one object that stands for
 * the asset. The loader disposes of that object once for each time that it was given it.
 */
final class TextureUploader<T extends GLTexture> implements Uploader<Texture, T> {
  private static final int GREY = 0xFFA0A0A0;

  private final int faces;
  private final int target;
  private final Function<AssetId<T>, ? extends T> maker;
  private final Map<AssetId<T>, T> byId = new HashMap<>();
  private final Map<T, Uses<T>> uses = new HashMap<>();

  private record Uses<T>(AssetId<T> id, int count) {}

  /** The maker's textures are {@link GlImage.Holder}s. */
  TextureUploader(int faces, Function<AssetId<T>, ? extends T> maker) {
    this.faces = faces;
    this.maker = maker;
    target = faces == 1 ? GL20.GL_TEXTURE_2D : GL20.GL_TEXTURE_CUBE_MAP;
  }

  private T use(AssetId<T> id) {
    T texture =
        byId.computeIfAbsent(
            id,
            first -> {
              T made = maker.apply(id);
              made.setFilter(TextureFilter.MipMapLinearLinear, TextureFilter.Linear);
              return made;
            });
    uses.merge(texture, new Uses<>(id, 1), (was, one) -> new Uses<>(id, was.count + 1));
    return texture;
  }

  @Override
  public Optional<T> prepare(AssetId<T> id) {
    T texture = use(id);
    if (uses.getOrDefault(texture, new Uses<>(id, 1)).count == 1) {
      ByteBuffer texel =
          BufferUtils.newByteBuffer(4).order(ByteOrder.LITTLE_ENDIAN).putInt(0, GREY);
      texture.bind();
      Gdx.gl.glTexParameteri(target, GL30.GL_TEXTURE_MAX_LEVEL, 0);
      for (int face = 0; face < faces; face++) {
        Gdx.gl.glTexImage2D(
            target(face), 0, GL20.GL_RGBA, 1, 1, 0, GL20.GL_RGBA, GL20.GL_UNSIGNED_BYTE, texel);
      }
    }
    return Optional.of(texture);
  }

  private int target(int face) {
    return faces == 1 ? target : GL20.GL_TEXTURE_CUBE_MAP_POSITIVE_X + face;
  }

  @Override
  public Staged<T> stage(AssetId<T> id, Texture data) throws LoadException {
    if (data.facts().faces() != faces) {
      throw new LoadException(
          LoadException.Reason.UNSUPPORTED,
          faces == 1 ? "This is a cube map, and not a texture." : "This is not a cube map.");
    }
    return new Upload(id, data);
  }

  @Override
  public void dispose(T texture) {
    Uses<T> was = uses.remove(texture);
    if (was != null && was.count > 1) {
      uses.put(texture, new Uses<>(was.id, was.count - 1));
      return;
    }
    if (was != null) {
      byId.remove(was.id);
    }
    texture.dispose();
  }

  @Override
  public long bytes(T texture) {
    return texture instanceof GlImage.Holder holder ? holder.image().bytes() : 0;
  }

  private final class Upload implements Staged<T> {
    private final AssetId<T> id;
    private final Texture data;
    private final GlFormat format;
    private final Steps steps = new Steps();
    private long bytes;
    private int handle;

    Upload(AssetId<T> id, Texture data) {
      this.id = id;
      this.data = data;
      format = GlFormat.of(data.format());
      for (int level = 0; level < data.levels().size(); level++) {
        for (int face = 0; face < faces; face++) {
          plan(level, target(face), data.levels().get(level).faces().get(face));
        }
      }
    }

    private void plan(int level, int face, ByteBuffer texels) {
      int width = data.levels().get(level).width();
      int height = data.levels().get(level).height();
      bytes += texels.limit();
      if (data.format().compressed()) {
        // libGDX has no glCompressedTexSubImage2D on the desktop.
        steps.add(
            () ->
                Gdx.gl.glCompressedTexImage2D(
                    face, level, format.internal(), width, height, 0, texels.limit(), texels));
      } else {
        steps.add(
            () ->
                Gdx.gl.glTexImage2D(
                    face,
                    level,
                    format.internal(),
                    width,
                    height,
                    0,
                    format.layout(),
                    format.type(),
                    null));
        steps.addSlices(
            texels,
            texels.limit() / height,
            (top, rows, slice) ->
                Gdx.gl.glTexSubImage2D(
                    face, level, 0, top, width, rows, format.layout(), format.type(), slice));
      }
    }

    @Override
    public double advance() throws LoadException {
      if (handle == 0) {
        begin();
      }
      Gdx.gl.glBindTexture(target, handle);
      Gdx.gl.glPixelStorei(GL20.GL_UNPACK_ALIGNMENT, 1);
      return steps.advance();
    }

    private void begin() throws LoadException {
      if (!format.extension().isEmpty() && !Gdx.graphics.supportsExtension(format.extension())) {
        throw new LoadException(
            LoadException.Reason.UNSUPPORTED,
            "This GPU cannot show " + data.format() + " textures.");
      }
      handle = Gdx.gl.glGenTexture();
      Gdx.gl.glBindTexture(target, handle);
      Gdx.gl.glTexParameteri(target, GL30.GL_TEXTURE_MAX_LEVEL, data.levels().size() - 1);
      if (format.redIsGrey()) {
        Gdx.gl.glTexParameteri(target, GL30.GL_TEXTURE_SWIZZLE_G, GL30.GL_RED);
        Gdx.gl.glTexParameteri(target, GL30.GL_TEXTURE_SWIZZLE_B, GL30.GL_RED);
      }
    }

    @Override
    public T finish() {
      T texture = use(id);
      Texture.Level largest = data.levels().get(0);
      ((GlImage.Holder) texture)
          .replace(
              handle,
              new GlImage(
                  largest.width(),
                  largest.height(),
                  data.levels().size() > 1,
                  data.facts().alpha(),
                  bytes));
      handle = 0;
      return texture;
    }

    @Override
    public void close() {
      if (handle != 0) {
        Gdx.gl.glDeleteTexture(handle);
      }
    }
  }
}
