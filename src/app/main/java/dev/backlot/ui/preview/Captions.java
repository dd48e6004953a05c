package dev.backlot.ui.preview;

import dev.backlot.catalog.facts.Units;
import dev.backlot.format.Model;
import dev.backlot.format.ModelFacts;
import dev.backlot.format.PixelFormat;
import dev.backlot.format.Texture;
import dev.backlot.format.TextureLink;
import dev.backlot.format.TextureState;
import dev.backlot.format.TexturedModel;
import dev.backlot.format.Vec3;
import dev.backlot.format.Vec4;
import dev.backlot.render.scene.Frame;
import dev.backlot.render.scene.ModelStage;
import dev.backlot.render.scene.TextureView;
import dev.backlot.render.scene.ViewSettings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The words and figures that lie over the picture. */
public final class Captions {
  private static final String SEPARATOR = "  ·  ";
  private static final List<String> FACES = List.of("+X", "-X", "+Y", "-Y", "+Z", "-Z");

  private Captions() {}

  static String title(List<PreviewItem> drawn) {
    return switch (drawn.size()) {
      case 0 -> "";
      case 1 -> drawn.get(0).name();
      default -> drawn.size() + " models at true scale";
    };
  }

  /** Says what keeps the picture from being the whole truth about the selection. */
  static String status(List<PreviewItem> selection, List<PreviewItem> drawn, int modelsLeftOut) {
    List<TextureState> textures =
        PreviewViewModel.only(PreviewItem.OfModel.class, drawn).stream()
            .flatMap(item -> wanted(item.content()))
            .toList();
    int loading = PreviewViewModel.only(PreviewItem.Loading.class, selection).size();
    int failed = PreviewViewModel.only(PreviewItem.Failed.class, selection).size();
    List<String> notes = new ArrayList<>();
    if (drawn.stream().anyMatch(PreviewViewModel::isStandIn)) {
      notes.add("Simplified while it loads");
    }
    for (TextureState.Absent reason : TextureState.Absent.values()) {
      String word = reason.name().toLowerCase(Locale.ROOT);
      count(notes, Collections.frequency(textures, reason), "texture", word);
    }
    count(notes, loading, "file", "loading");
    count(notes, failed, "file", "failed");
    count(notes, modelsLeftOut, "more model", "not shown");
    count(notes, selection.size() - loading - failed - drawn.size(), "texture", "not shown");
    return drawn.isEmpty() ? "" : String.join(SEPARATOR, notes);
  }

  /** The textures of a variant that is not chosen are absent too, but not missing. */
  private static Stream<TextureState> wanted(TexturedModel content) {
    Model model = content.model();
    return IntStream.range(0, content.textures().size())
        .filter(
            i ->
                content.textures().get(i) != TextureState.Absent.MISSING
                    || model.variants().isEmpty()
                    || model.textures().get(i).origin() == TextureLink.Origin.MISSING)
        .mapToObj(content.textures()::get);
  }

  private static void count(List<String> notes, int count, String noun, String state) {
    if (count > 0) {
      notes.add(Units.count(count, noun) + " " + state);
    }
  }

  /** Gives a model's size and the grid's, or a texture's size and the zoom. */
  static String measures(FrameLoop.@Nullable Shown shown) {
    if (shown == null) {
      return "";
    }
    List<String> notes = new ArrayList<>();
    Frame.View view = shown.frame().view();
    if (shown.content().scene() instanceof TextureView textureView) {
      Texture texture = textureView.texture();
      notes.add(texture.facts().uprightWidth() + " × " + texture.facts().uprightHeight());
      if (textureView.layout() != TextureView.Layout.SKY) {
        notes.add(
            Units.figure(100 * textureView.window().zoom() * TextureViewModel.share(texture))
                + "%");
      }
    } else if (shown.content().scene() instanceof ModelStage stage
        && view != null
        && !stage.inCells()) {
      double metres = 1;
      if (stage.shownModels().size() == 1) {
        ModelFacts facts = stage.shownModels().get(0).model().facts();
        Vec3 size = facts.bounds().size();
        metres = facts.metresPerUnit();
        notes.add(Units.lengths(metres, size.x(), size.y(), size.z()));
      }
      if (stage.settings().overlays().contains(ViewSettings.Overlay.GRID)) {
        notes.add("Grid " + Units.lengths(metres, view.gridStep()));
      }
      if (view.camera().orthographic()) {
        notes.add("Orthographic");
      }
      double stops = stage.settings().lighting().exposure();
      if (stops != 0) {
        notes.add(stops(stops));
      }
    }
    return String.join(SEPARATOR, notes);
  }

  static String stops(double exposure) {
    return String.format(Locale.ROOT, "%+.1f EV", exposure);
  }

  /** Gives one of a texel's values as the file stores it. */
  public static String value(PixelFormat format, double value) {
    return switch (format) {
      case RGBA16F, RGBA32F, BC6H, BC6H_SIGNED, BC4_SIGNED, BC5_SIGNED -> Units.figure(value);
      case GREY16, RGBA16 -> String.valueOf(Math.round(value * 65535));
      default -> String.valueOf(Math.round(value * 255));
    };
  }

  /** Gives a texel's place and its values. */
  static String texel(Texture texture, TextureView.Texel texel, Vec4 value) {
    DoubleFunction<String> write = v -> value(texture.format(), v);
    return String.format(
        Locale.ROOT,
        "%s%d, %d%sR %s  G %s  B %s  A %s",
        TextureView.isCube(texture) ? FACES.get(texel.face()) + "  " : "",
        texel.x(),
        texel.y(),
        SEPARATOR,
        write.apply(value.x()),
        write.apply(value.y()),
        write.apply(value.z()),
        write.apply(value.w()));
  }
}
