package dev.backlot.importer.fbx;

import dev.backlot.format.TextureBinding;
import dev.backlot.format.TextureBinding.Sampler;
import dev.backlot.format.TextureBinding.UvTransform;
import dev.backlot.format.TextureBinding.Wrap;
import dev.backlot.importer.fbx.objects.FbxFile;
import dev.backlot.importer.fbx.objects.FbxObject;
import dev.backlot.importer.fbx.tree.Element;
import dev.backlot.importer.scene.ImageUse;
import dev.backlot.importer.scene.SceneBuilder;
import dev.backlot.importer.source.Faults;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.joml.Vector3d;

/** Finds the image behind a texture, which may be embedded, layered or a network of shaders. */
final class FbxTextures {
  private final SceneBuilder scene;
  private final FbxFile file;

  /** By their file names: of several clips of one file, only one holds it. */
  private final Map<String, Element> contents = new HashMap<>();

  private final Map<Element, Integer> numbers = new HashMap<>();

  FbxTextures(SceneBuilder scene, FbxFile file) {
    this.scene = scene;
    this.file = file;
    for (FbxObject video : file.objects("Video")) {
      if (holdsImage(video)) {
        names(video).forEach(name -> contents.putIfAbsent(name, video.element.child("Content")));
      }
    }
  }

  private static boolean holdsImage(FbxObject video) {
    return video.element.child("Content").values().stream()
        .anyMatch(
            value -> value instanceof ByteBuffer bytes ? bytes.hasRemaining() : !value.equals(""));
  }

  /**
   * Returns the relative name, then the absolute one, and then any that a shader's setting gives.
   */
  private static List<String> names(FbxObject texture) {
    Stream<String> own =
        Stream.of("RelativeFilename", "FileName", "Filename")
            .map(key -> texture.element.child(key).text(0));
    Stream<String> settings =
        texture.stated().stream()
            .filter(key -> key.toLowerCase(Locale.ROOT).endsWith("|filename"))
            .map(texture::text);
    return Stream.concat(own, settings)
        .filter(name -> !name.isBlank() && !name.matches(".*[/\\\\]\\.?|\\."))
        .toList();
  }

  private static List<String> allNames(FbxObject texture) {
    return Stream.concat(Stream.of(texture), texture.inputs("Video").stream())
        .flatMap(each -> names(each).stream())
        .toList();
  }

  /** Returns the textures with files that feed one, the nearest and lowest first. */
  private static List<FbxObject> files(FbxObject texture) {
    List<FbxObject> reached = new ArrayList<>(List.of(texture));
    Set<FbxObject> seen = new HashSet<>(reached);
    for (int i = 0; i < reached.size(); i++) {
      reached.get(i).inputs().stream()
          .map(FbxObject.Connection::object)
          .filter(input -> input.kind.endsWith("Texture") && seen.add(input))
          .forEach(reached::add);
    }
    return reached.stream()
        .filter(
            each ->
                !allNames(each).isEmpty()
                    || each.inputs("Video").stream().anyMatch(FbxTextures::holdsImage))
        .toList();
  }

  /** Takes the name of the mesh's second set of UVs. */
  Optional<TextureBinding> bind(FbxObject connected, ImageUse use, String secondUvs)
      throws IOException {
    List<FbxObject> files = files(connected);
    if (files.isEmpty()) {
      scene.warn(
          "The texture " + Faults.quote(connected.name) + " has no image, and is not drawn.");
      return Optional.empty();
    } else if (files.size() > 1) {
      scene.warn(
          "The texture "
              + Faults.quote(connected.name)
              + " blends several images; only its base is drawn.");
    }
    FbxObject texture = files.get(0);
    Sampler sampler =
        new Sampler(wrap(texture, "WrapModeU"), wrap(texture, "WrapModeV"), true, true, true);
    int set = !secondUvs.isEmpty() && texture.text("UVSet").equals(secondUvs) ? 1 : 0;
    return Optional.of(new TextureBinding(link(texture, use), set, 1, sampler, transform(texture)));
  }

  private Optional<Element> content(FbxObject texture) {
    return texture.inputs("Video").stream()
        .filter(FbxTextures::holdsImage)
        .map(video -> video.element.child("Content"))
        .findFirst()
        .or(
            () ->
                allNames(texture).stream()
                    .flatMap(name -> Stream.ofNullable(contents.get(name)))
                    .findFirst());
  }

  private Optional<String> found(FbxObject texture) {
    return allNames(texture).stream()
        .filter(name -> scene.textures().exists(name, scene.job().source()))
        .findFirst();
  }

  private int link(FbxObject texture, ImageUse use) throws IOException {
    String name = allNames(texture).stream().findFirst().orElse(texture.name);
    Optional<Element> content = content(texture);
    return content.isPresent()
        ? scene
            .textures()
            .embed(
                numbers.computeIfAbsent(content.get(), key -> numbers.size()),
                name.replaceFirst("(?s).*[/\\\\]", ""),
                content.get()::content,
                use)
        : scene.textures().link(found(texture).orElse(name), scene.job().source(), use);
  }

  /** An embedded image's original counts too. */
  void mentionAll() {
    for (String kind : List.of("Texture", "Video")) {
      file.objects(kind).stream()
          .flatMap(texture -> found(texture).stream())
          .forEach(name -> scene.textures().mention(name, scene.job().source()));
    }
  }

  private static Wrap wrap(FbxObject texture, String property) {
    return texture.number(property, 0) == 0 ? Wrap.REPEAT : Wrap.CLAMP;
  }

  private static UvTransform transform(FbxObject texture) {
    Vector3d turnAbout = texture.vector("TextureRotationPivot", 0);
    Vector3d scaleAbout = texture.vector("TextureScalingPivot", 0);
    Matrix4d m =
        new Matrix4d()
            .translation(texture.vector("Translation", 0))
            .translate(turnAbout)
            .rotateZ(Math.toRadians(texture.vector("Rotation", 0).z))
            .translate(turnAbout.negate())
            .translate(scaleAbout)
            .scale(texture.vector("Scaling", 1))
            .translate(scaleAbout.negate());
    if (texture.number("UVSwap", 0) != 0) {
      m.mapYXZ();
    }
    return flipped(m);
  }

  /** Takes a transform of UVs whose v runs up the image, as ours runs down. */
  static UvTransform flipped(Matrix4d m) {
    return new UvTransform(
        m.m00(), 0 - m.m10(), m.m10() + m.m30(), 0 - m.m01(), m.m11(), 1 - m.m11() - m.m31());
  }
}
