package dev.backlot.takeout.fit;

import dev.backlot.base.InOrder;
import dev.backlot.catalog.facts.Units;
import dev.backlot.format.Model;
import dev.backlot.format.Storage;
import dev.backlot.format.TextureBinding;
import dev.backlot.importer.reduce.LevelsOfDetail;
import dev.backlot.takeout.glb.Exportable;
import dev.backlot.takeout.glb.Glb;
import dev.backlot.takeout.glb.Precision;
import dev.backlot.takeout.image.ImageForm;
import dev.backlot.takeout.image.ImageWriting;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Finds the smallest GLB that looks like a model. The triangles and each map have a {@link Ladder}.
 * It keeps taking the step down that saves the most bytes for its error, until the errors would add
 * up to too much. The file is then read back and drawn, and if that is too far off, the last steps
 * are undone.
 */
final class Smallest {
  /** The mean error of 255 that is promised, less a little for the views that are not drawn. */
  private static final double LIMIT = 1.93;

  /** A step that can save less than this share of the file is not worth its pictures. */
  private static final double WORTHWHILE = 0.04;

  /** Errors lie in other pixels in part, so they add up to less than their sum. */
  private static final double POWER = 1.6;

  private static final int MOST_TRIES = 7;
  private static final int AT_ONCE = 3;

  private final Exportable source;
  private final Fit fit;
  private final ExportDrafts drafts;
  private final Likeness likeness;
  private final MeshLadder meshes;
  private final Map<Integer, MapLadder> maps = new TreeMap<>();
  private final List<Ladder> all = new ArrayList<>();
  private final Storage storage;

  Smallest(Exportable source, Fit fit, ExportDrafts drafts, Storage storage) {
    this.source = source;
    this.fit = fit;
    this.drafts = drafts;
    this.storage = storage;
    likeness = new Likeness(source.content(), fit.smallest(), drafts.bitmaps().renderer());
    meshes = new MeshLadder(source, fit.smallest(), !fit.plain(), likeness, storage);
    ImageForm form = fit.plain() || fit.form() == ImageForm.JPEG ? ImageForm.JPEG : ImageForm.WEBP;
    source
        .model()
        .primitives()
        .flatMap(
            part -> source.model().materials().get(part.material()).textures().values().stream())
        .map(TextureBinding::texture)
        .filter(
            texture ->
                source.content().texture(texture).isPresent() && fit.form() != ImageForm.KTX2)
        .forEach(
            texture ->
                maps.computeIfAbsent(
                    texture,
                    first ->
                        new MapLadder(
                            source,
                            texture,
                            fit.images(),
                            form,
                            fit.smallest(),
                            likeness,
                            drafts.bitmaps())));
    all.add(meshes);
    all.addAll(maps.values());
  }

  /** While one version is drawn, another is encoded. */
  private static void measureTogether(List<Ladder> ladders, int ahead) throws IOException {
    InOrder.each(ladders, AT_ONCE, ladder -> ladder.error(ladder.step + ahead));
  }

  Glb.Written find() throws IOException {
    double allowed = LIMIT;
    descend(allowed);
    likeness.drawAhead();
    double error = 0;
    for (int tries = 0; tries < MOST_TRIES; tries++) {
      if (tries >= MOST_TRIES - 2) {
        all.forEach(ladder -> ladder.step = 0);
      }
      Glb.Written file = write(tries);
      error =
          drafts.read(file.contents(), "glb", draft -> likeness.error(draft.model().textured()));
      if (error <= LIMIT) {
        return new Glb.Written(
            file.contents(),
            Stream.concat(
                    file.warnings().stream(),
                    Stream.of(
                        "Its mean error is "
                            + Units.figure(error)
                            + " of 255, with "
                            + Units.count(
                                meshes.version(meshes.step).facts().triangles(), "triangle")
                            + "."))
                .toList(),
            file.needs());
      }
      allowed = Math.min(allowed, estimate()) * (LIMIT / error - 0.03 * tries);
      climb(allowed);
    }
    throw new IOException(
        "It cannot be made to look the same: even whole, glTF shows it with a mean error of "
            + Units.figure(error)
            + " of 255.");
  }

  private double estimate() throws IOException {
    double sum = 0;
    for (Ladder ladder : all) {
      sum += Math.pow(ladder.error(ladder.step), POWER);
    }
    return Math.pow(sum, 1 / POWER);
  }

  private void descend(double allowed) throws IOException {
    measureTogether(all, 0);
    climb(allowed);
    while (true) {
      long total = 0;
      for (Ladder ladder : all) {
        total += ladder.bytes(ladder.step);
      }
      List<Ladder> worthwhile = new ArrayList<>();
      for (Ladder ladder : all) {
        if (ladder.step + 1 < ladder.steps() && ladder.bytes(ladder.step) > WORTHWHILE * total) {
          worthwhile.add(ladder);
        }
      }
      measureTogether(worthwhile, 1);
      double spare = Math.pow(allowed, POWER) - Math.pow(estimate(), POWER);
      Ladder best = null;
      double bestGain = 0;
      for (Ladder ladder : worthwhile) {
        if (cost(ladder, ladder.step) <= spare && gain(ladder, ladder.step) > bestGain) {
          best = ladder;
          bestGain = gain(ladder, ladder.step);
        }
      }
      if (best == null) {
        return;
      }
      best.step++;
    }
  }

  /** Undoes the steps that saved the least for their error. */
  private void climb(double allowed) throws IOException {
    while (estimate() > allowed) {
      Ladder worst = meshes;
      double least = Double.POSITIVE_INFINITY;
      for (Ladder ladder : all) {
        // A finer version takes about twice the bytes. That spares making each to ask.
        double gain = ladder.bytes(ladder.step) / Math.pow(ladder.error(ladder.step), POWER);
        if (ladder.step > 0 && gain < least) {
          worst = ladder;
          least = gain;
        }
      }
      worst.step--;
    }
  }

  private static double cost(Ladder ladder, int from) throws IOException {
    return Math.pow(ladder.error(from + 1), POWER) - Math.pow(ladder.error(from), POWER);
  }

  private static double gain(Ladder ladder, int from) throws IOException {
    return Math.max(1, ladder.bytes(from) - ladder.bytes(from + 1))
        / Math.max(1e-3, cost(ladder, from));
  }

  /** Each further try keeps more of the numbers. */
  private Glb.Written write(int tries) throws IOException {
    int bits = 32 - Integer.numberOfLeadingZeros(fit.smallest() - 1) + tries;
    Optional<Precision> precision =
        fit.plain() || tries == MOST_TRIES - 1
            ? Optional.empty()
            : Optional.of(
                new Precision(
                    Math.min(22, bits + 4),
                    Math.min(20, bits + 4),
                    tries < 2 ? 8 : 12,
                    Math.min(16, bits + 3)));
    Map<Integer, byte[]> files = new HashMap<>();
    for (Map.Entry<Integer, MapLadder> map : maps.entrySet()) {
      files.put(map.getKey(), map.getValue().file(map.getValue().step));
    }
    List<String> warnings = new ArrayList<>();
    Model model =
        LevelsOfDetail.add(
            fit.lods(),
            Slimming.of(meshes.version(meshes.step), tries > 1),
            storage,
            warnings::add);
    return drafts
        .glb()
        .write(
            source.with(model),
            new Glb.Images() {
              @Override
              public ImageWriting of(int texture) {
                return Optional.ofNullable(maps.get(texture))
                    .map(MapLadder::writing)
                    .orElse(fit.images());
              }

              @Override
              public Optional<byte[]> made(int texture) {
                return Optional.ofNullable(files.get(texture));
              }
            },
            precision);
  }
}
