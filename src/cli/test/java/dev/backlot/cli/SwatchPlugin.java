package dev.backlot.cli;

import dev.backlot.compiler.Job;
import dev.backlot.compiler.ScriptPlugin;
import dev.backlot.format.PixelFormat;
import dev.backlot.format.Storage;
import dev.backlot.format.Texture;
import dev.backlot.format.TextureFacts;
import dev.backlot.format.TextureFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;

/** Adds an image format: one texel, as eight hexadecimal digits. */
public final class SwatchPlugin extends ScriptPlugin {
  @Override
  public String name() {
    return "swatch";
  }

  @Override
  public Set<String> extensions() {
    return Set.of("swatch");
  }

  @Override
  public String outputExtension() {
    return TextureFile.EXTENSION;
  }

  @Override
  public void compile(Job job) throws IOException {
    ByteBuffer texel = ByteBuffer.wrap(HexFormat.of().parseHex(Files.readString(job.source())));
    TextureFacts facts = new TextureFacts("Swatch", 1, 1, 1, false, null);
    List<Texture.Level> levels = List.of(new Texture.Level(1, 1, List.of(texel)));
    TextureFile.write(
        new Texture(facts, PixelFormat.RGBA8, true, levels, new Storage()), job.output());
  }
}
