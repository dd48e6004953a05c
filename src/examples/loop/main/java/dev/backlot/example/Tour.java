package dev.backlot.example;

import dev.backlot.asset.AssetId;
import dev.backlot.asset.AssetType;
import dev.backlot.asset.Assets;
import dev.backlot.asset.Handle;
import dev.backlot.asset.LoadException;
import dev.backlot.asset.LoadGroup;
import dev.backlot.asset.Priority;
import dev.backlot.asset.Slot;
import dev.backlot.compiler.ResourceCompiler;
import dev.backlot.content.Content;
import dev.backlot.content.LoadedModel;
import dev.backlot.content.LoadedTexture;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Consumer;

/** The short lessons of docs/loader.md. They run from the project's root. */
final class Tour {
  private final Consumer<String> log;

  Tour(Consumer<String> log) {
    this.log = log;
  }

  void firstLoad() throws InterruptedException {
    try (ResourceCompiler compiler = ResourceCompiler.builder().build();
        Assets assets = Assets.builder().workers(2).build()) {
      Content content = Content.register(assets, compiler);

      Handle<LoadedModel> house = assets.load(content.model(Path.of("assets/buildings/house.obj")));
      house.onDone(result -> log(result.id().name() + " loaded: " + result.succeeded()));

      while (assets.pending() > 0) {
        assets.pump(Duration.ofMillis(4));
        draw(house.get()); // A grey cube, until the house is ready.
      }
      house.close();
    }
  }

  void groups(Assets assets, AssetId<LoadedModel> well, AssetId<LoadedTexture> sky) {
    LoadGroup level =
        assets
            .group("level 1")
            .add(well, sky)
            .priority(Priority.HIGH)
            .onEach(result -> result.error().ifPresent(error -> log(error.getMessage())))
            .onDone(group -> log("All loaded: " + group.succeeded()))
            .submit();

    while (!level.isDone()) {
      assets.pump(Duration.ofMillis(4));
      showProgress(level.progress());
    }
    level.close();
  }

  void lifetime(Assets assets, AssetId<LoadedModel> well) throws LoadException {
    Handle<LoadedModel> first = assets.loadNow(well, "town square");
    Handle<LoadedModel> second = assets.load(well, "farm"); // Shared: no second read.
    log("Held by " + assets.status(well).orElseThrow().holders());

    first.close();
    second.close(); // The count is zero, but nothing is freed yet.
    assets.pump(Duration.ofSeconds(1)); // Frees the well, and then its texture.
  }

  Slot<LoadedModel> slots(Assets assets, AssetId<LoadedModel> cart, AssetId<LoadedModel> boat) {
    Slot<LoadedModel> vehicle =
        assets.slot("player's vehicle", result -> log("Riding " + result.id().name()));
    vehicle.set(cart);
    vehicle.set(boat); // Releases the cart, and cancels its load if nobody else holds it.
    return vehicle;
  }

  AssetType<String> smallestLoader(Assets assets) {
    AssetType<String> texts =
        assets.register(
            "text",
            context -> {
              String text = Files.readString(context.file()); // On a worker.
              return () -> text; // On the main thread.
            },
            "txt");
    return texts;
  }

  private void draw(LoadedModel model) throws InterruptedException {
    log("Drew " + model.data().facts().triangles() + " triangles");
    Thread.sleep(16);
  }

  private void showProgress(double progress) {
    if (progress == 1) {
      log("The bar is full");
    }
  }

  private void log(String line) {
    log.accept(line);
  }
}
