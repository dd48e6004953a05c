package dev.backlot.gdx.manager;

import com.badlogic.gdx.assets.AssetManager;
import com.badlogic.gdx.assets.loaders.AssetLoader;
import com.badlogic.gdx.assets.loaders.BitmapFontLoader;
import com.badlogic.gdx.assets.loaders.CubemapLoader;
import com.badlogic.gdx.assets.loaders.FileHandleResolver;
import com.badlogic.gdx.assets.loaders.I18NBundleLoader;
import com.badlogic.gdx.assets.loaders.ParticleEffectLoader;
import com.badlogic.gdx.assets.loaders.PixmapLoader;
import com.badlogic.gdx.assets.loaders.SkinLoader;
import com.badlogic.gdx.assets.loaders.SoundLoader;
import com.badlogic.gdx.assets.loaders.TextureAtlasLoader;
import com.badlogic.gdx.assets.loaders.TextureLoader;
import com.badlogic.gdx.files.FileHandle;
import com.badlogic.gdx.graphics.g3d.loader.G3dModelLoader;
import com.badlogic.gdx.graphics.g3d.loader.ObjLoader;
import com.badlogic.gdx.maps.tiled.TmxMapLoader;
import com.badlogic.gdx.utils.JsonReader;
import com.badlogic.gdx.utils.UBJsonReader;
import java.lang.reflect.Field;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Makes a loader anew for each asset, since most keep an asset's data in their fields between their
 * halves.
 */
final class LoaderCopies {
  /** The decoders of some sound formats have static state. */
  private static final Object AUDIO = new Object();

  private final Map<Class<?>, UnaryOperator<AssetLoader<?, ?>>> makers = new ConcurrentHashMap<>();

  LoaderCopies() {
    stock(TextureLoader.class, TextureLoader::new);
    stock(PixmapLoader.class, PixmapLoader::new);
    stock(CubemapLoader.class, CubemapLoader::new);
    stock(TextureAtlasLoader.class, TextureAtlasLoader::new);
    stock(BitmapFontLoader.class, BitmapFontLoader::new);
    stock(SkinLoader.class, SkinLoader::new);
    stock(ParticleEffectLoader.class, ParticleEffectLoader::new);
    stock(I18NBundleLoader.class, I18NBundleLoader::new);
    stock(TmxMapLoader.class, TmxMapLoader::new);
    stock(ObjLoader.class, ObjLoader::new);
    stock(
        SoundLoader.class,
        files ->
            new SoundLoader(files) {
              @Override
              public void loadAsync(
                  AssetManager manager, String name, FileHandle file, SoundParameter parameter) {
                synchronized (AUDIO) {
                  super.loadAsync(manager, name, file, parameter);
                }
              }
            });
    makers.put(G3dModelLoader.class, LoaderCopies::g3d);
  }

  private void stock(Class<?> type, Function<FileHandleResolver, AssetLoader<?, ?>> maker) {
    makers.put(type, original -> maker.apply(original::resolve));
  }

  void add(Class<?> type, Supplier<? extends AssetLoader<?, ?>> maker) {
    makers.put(type, original -> maker.get());
  }

  /** Returns nothing for a loader that cannot be copied. A subclass is not its parent. */
  Optional<AssetLoader<?, ?>> of(@Nullable AssetLoader<?, ?> loader) {
    if (loader == null) {
      return Optional.empty();
    }
    return Optional.ofNullable(makers.get(loader.getClass()))
        .<AssetLoader<?, ?>>map(maker -> maker.apply(loader))
        .filter(copy -> !copy.equals(loader));
  }

  /** Gives the loader itself where its reader is not known. */
  private static AssetLoader<?, ?> g3d(AssetLoader<?, ?> original) {
    try {
      Field field = G3dModelLoader.class.getDeclaredField("reader");
      field.setAccessible(true);
      Object reader = field.get(original);
      return reader.getClass() == UBJsonReader.class
          ? new G3dModelLoader((UBJsonReader) reader, original::resolve)
          : reader.getClass() == JsonReader.class
              ? new G3dModelLoader(new JsonReader(), original::resolve)
              : original;
    } catch (ReflectiveOperationException e) {
      return original;
    }
  }
}
