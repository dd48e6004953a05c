package dev.backlot.ipc.watch;

import java.io.File;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.Buffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The members of one libGDX's {@code AssetManager} that are read. */
final class GdxMembers {
  private static final String GRAPHICS = "com.badlogic.gdx.graphics.";

  private final Method names;
  private final Method type;
  private final Method value;
  private final Method count;
  private final Method dependencies;
  private final Method progress;
  private final Method resolver;
  private final Method resolve;
  private final Method file;
  private final Field queue;
  private final Field tasks;
  private final Field descriptorOfTask;
  private final Field fileName;
  private final Field typeOfDescriptor;
  private final Field items;
  private final Field size;
  private final Field application;
  private final Method post;

  /** An asset that has been asked for. */
  record Request(String name, Class<?> type) {}

  /** Fails for a libGDX that lacks one of them. */
  GdxMembers(ClassLoader gdx) throws ReflectiveOperationException {
    Class<?> manager = gdx.loadClass("com.badlogic.gdx.assets.AssetManager");
    Class<?> descriptor = gdx.loadClass("com.badlogic.gdx.assets.AssetDescriptor");
    Class<?> array = gdx.loadClass("com.badlogic.gdx.utils.Array");
    names = manager.getMethod("getAssetNames");
    type = manager.getMethod("getAssetType", String.class);
    value = manager.getMethod("get", String.class, boolean.class);
    count = manager.getMethod("getReferenceCount", String.class);
    dependencies = manager.getMethod("getDependencies", String.class);
    progress = manager.getMethod("getProgress");
    resolver = manager.getMethod("getFileHandleResolver");
    resolve = resolver.getReturnType().getMethod("resolve", String.class);
    file = resolve.getReturnType().getMethod("file");
    queue = open(manager, "loadQueue");
    tasks = open(manager, "tasks");
    descriptorOfTask = open(gdx.loadClass("com.badlogic.gdx.assets.AssetLoadingTask"), "assetDesc");
    fileName = descriptor.getField("fileName");
    typeOfDescriptor = descriptor.getField("type");
    items = array.getField("items");
    size = array.getField("size");
    application = gdx.loadClass("com.badlogic.gdx.Gdx").getField("app");
    post = application.getType().getMethod("postRunnable", Runnable.class);
  }

  private static Field open(Class<?> owner, String name) throws NoSuchFieldException {
    Field field = owner.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }

  /** Has the game's thread run something before its next frame, if there is a game. */
  void post(Runnable work) throws ReflectiveOperationException {
    Object game = application.get(null);
    if (game != null) {
      post.invoke(game, work);
    }
  }

  List<?> names(Object manager) throws ReflectiveOperationException {
    return list(names.invoke(manager));
  }

  @Nullable Class<?> type(Object manager, String name) throws ReflectiveOperationException {
    return (Class<?>) type.invoke(manager, name);
  }

  @Nullable Object value(Object manager, String name) throws ReflectiveOperationException {
    return value.invoke(manager, name, false);
  }

  int count(Object manager, String name) throws ReflectiveOperationException {
    return (Integer) count.invoke(manager, name);
  }

  List<?> dependencies(Object manager, String name) throws ReflectiveOperationException {
    return list(dependencies.invoke(manager, name));
  }

  float progress(Object manager) throws ReflectiveOperationException {
    return (Float) progress.invoke(manager);
  }

  /** Returns descriptors. Call it with the manager's lock, as for {@link #running}. */
  List<?> queued(Object manager) throws ReflectiveOperationException {
    return list(queue.get(manager));
  }

  /** Returns what is loading, each before its dependencies. */
  List<Request> running(Object manager) throws ReflectiveOperationException {
    List<Request> running = new ArrayList<>();
    for (Object task : list(tasks.get(manager))) {
      running.add(request(descriptorOfTask.get(task)));
    }
    return running;
  }

  Request request(Object descriptor) throws ReflectiveOperationException {
    return new Request(
        (String) fileName.get(descriptor), (Class<?>) typeOfDescriptor.get(descriptor));
  }

  /** Returns where a file would be on the disk, or its name if the game's resolver will not say. */
  String path(Object manager, String name) {
    try {
      return ((File) file.invoke(resolve.invoke(resolver.invoke(manager), name))).getAbsolutePath();
    } catch (ReflectiveOperationException | RuntimeException e) {
      return name;
    }
  }

  /** Measures textures, pixmaps and models. Others, and those that will not say, have none. */
  long bytes(Object asset) {
    try {
      for (Class<?> kind = asset.getClass(); kind != null; kind = kind.getSuperclass()) {
        long bytes =
            switch (kind.getName()) {
              case GRAPHICS + "Texture" -> texels(asset, call(asset, "getTextureData"));
              case GRAPHICS + "Cubemap" ->
                  6 * 4 * number(asset, "getWidth") * number(asset, "getHeight");
              case GRAPHICS + "Pixmap" -> ((Buffer) call(asset, "getPixels")).capacity();
              case GRAPHICS + "g3d.Model" -> meshes(list(kind.getField("meshes").get(asset)));
              default -> 0;
            };
        if (bytes > 0) {
          return bytes;
        }
      }
    } catch (ReflectiveOperationException | RuntimeException e) {
      // It is listed with no size.
    }
    return 0;
  }

  private static long texels(Object texture, Object data) throws ReflectiveOperationException {
    int each =
        switch (String.valueOf(call(data, "getFormat"))) {
          case "Alpha", "Intensity" -> 1;
          case "LuminanceAlpha", "RGB565", "RGBA4444" -> 2;
          case "RGB888" -> 3;
          default -> 4;
        };
    return each
        * number(texture, "getWidth")
        * number(texture, "getHeight")
        * (Boolean.TRUE.equals(call(data, "useMipMaps")) ? 4 : 3)
        / 3;
  }

  private static long meshes(List<?> meshes) throws ReflectiveOperationException {
    long bytes = 0;
    for (Object mesh : meshes) {
      bytes +=
          number(mesh, "getNumVertices") * number(mesh, "getVertexSize")
              + 2 * number(mesh, "getNumIndices");
    }
    return bytes;
  }

  private static long number(Object owner, String method) throws ReflectiveOperationException {
    return (Integer) call(owner, method);
  }

  private static Object call(Object owner, String name) throws ReflectiveOperationException {
    Method method = owner.getClass().getMethod(name);
    method.setAccessible(true);
    return method.invoke(owner);
  }

  private List<?> list(@Nullable Object array) throws ReflectiveOperationException {
    return array == null
        ? List.of()
        : Arrays.asList(Arrays.copyOf((Object[]) items.get(array), size.getInt(array)));
  }
}
