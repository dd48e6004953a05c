package dev.backlot.ui.takeout;

import dev.backlot.base.Destination;
import dev.backlot.base.Disk;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.facts.AssetKind;
import dev.backlot.compiler.Compiled;
import dev.backlot.compiler.Progress;
import dev.backlot.format.ModelFile;
import dev.backlot.takeout.files.Outputs;
import dev.backlot.takeout.image.Bitmap;
import dev.backlot.takeout.image.Bitmaps;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Questions;
import dev.backlot.ui.common.Widgets;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javafx.collections.FXCollections;
import javafx.scene.control.ComboBox;

/** Saves the selected texture, or one of the selected model's, whole or by channel. */
public record TextureSaver(TakeOutTools tools) {
  private static final List<String> CHANNELS =
      List.of("Red", "Green", "Blue", "Alpha", "All channels");

  private record Choice(String name, Path file) {
    @Override
    public String toString() {
      return name;
    }
  }

  public Action action() {
    return new Action(
            "Save a texture as PNG…",
            () ->
                tools
                    .browser()
                    .selection()
                    .lead()
                    .ifPresent(
                        entry ->
                            tools
                                .jobs()
                                .run(
                                    "Finding the textures",
                                    1,
                                    step -> texturesOf(entry),
                                    choices -> ask(entry, choices))))
        .when(tools.hasSelection());
  }

  private List<Choice> texturesOf(CatalogEntry entry) throws IOException {
    if (entry.kind() == AssetKind.TEXTURE) {
      return List.of(new Choice(entry.name(), entry.path()));
    }
    Compiled compiled = tools.compiler().confined().compile(entry.path(), Map.of(), Progress.NONE);
    return ModelFile.readSummary(compiled.output()).textures().stream()
        .flatMap(
            link ->
                Bitmaps.fileOf(link, entry.path(), compiled)
                    .map(file -> new Choice(link.name().replaceAll(".*[/\\\\]", ""), file))
                    .stream())
        .toList();
  }

  private void ask(CatalogEntry entry, List<Choice> choices) {
    if (choices.isEmpty()) {
      tools.toasts().warn("Nothing to save", entry.name() + " has no texture that can be found.");
      return;
    }
    ComboBox<Choice> texture =
        Widgets.named(new ComboBox<>(FXCollections.observableList(choices)), "texture", "Texture");
    ComboBox<String> channel =
        Widgets.named(new ComboBox<>(FXCollections.observableList(CHANNELS)), "channel", "Channel");
    texture.getSelectionModel().selectFirst();
    channel.getSelectionModel().selectLast();
    List.of(texture, channel).forEach(box -> box.setMaxWidth(Double.MAX_VALUE));
    tools
        .questions()
        .ask(
            "Save a texture as PNG",
            Questions.form(texture, channel),
            pressed -> {
              int index = channel.getSelectionModel().getSelectedIndex();
              String name =
                  texture.getValue().name.replaceFirst("\\.[A-Za-z]\\w{2,3}$", "")
                      + (index > Bitmap.ALPHA
                          ? ""
                          : "_" + channel.getValue().toLowerCase(Locale.ROOT));
              tools
                  .desktop()
                  .chooseFileToSave(name + ".png")
                  .ifPresent(file -> save(entry.path(), texture.getValue().file, index, file));
            },
            Questions.yes("Save…"),
            Questions.CANCEL);
  }

  private void save(Path asset, Path source, int channel, Path file) {
    tools
        .jobs()
        .run(
            "Saving " + Disk.name(file),
            1,
            step -> {
              List<String> warnings = new ArrayList<>();
              try (Bitmap bitmap = tools.bitmaps().read(source, 0, false, warnings::add)) {
                byte[] png = channel > Bitmap.ALPHA ? bitmap.png() : bitmap.png(List.of(channel));
                Destination.saveChosen(
                    file,
                    Outputs.readWith(List.of(asset, source), tools.compiler()),
                    out -> out.write(png));
                return bitmap.width() + " × " + bitmap.height() + ". " + String.join(" ", warnings);
              }
            },
            text -> tools.tellOf(file, "Saved " + Disk.name(file), text.strip()));
  }
}
