package dev.backlot.asset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.backlot.asset.ScriptedLoader.Thing;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class TypesAndIdsTest {
  @RegisterExtension final Rig rig = new Rig();
  @TempDir Path folder;

  @AnyWorkers
  void aLambdaIsEnoughForANewType(int workers) throws IOException {
    Assets assets = rig.start(workers);
    AssetType<String> texts =
        assets.register(
            "text",
            context -> {
              String text = Files.readString(context.file());
              return () -> text;
            });
    Handle<String> text = assets.load(texts.file(Files.writeString(folder.resolve("a"), "Hello")));
    Handle<String> absent = assets.load(texts.file(folder.resolve("absent")));
    assertThatThrownBy(text::get).isInstanceOf(NoSuchElementException.class);
    rig.settle();
    assertThat(text.get()).isEqualTo("Hello");
    assertThat(absent.error().orElseThrow().reason()).isEqualTo(LoadException.Reason.NOT_FOUND);
  }

  @Test
  void askingForTheWrongTypeDoesNotCompile() throws IOException {
    rig.start(0);
    assertThat(compileRequestFor("String")).isEmpty();
    assertThat(compileRequestFor("Integer")).contains("compiler.err.prob.found.req");
  }

  private String compileRequestFor(String type) throws IOException {
    Path source =
        Files.writeString(
            folder.resolve("Use.java"),
            """
            import dev.backlot.asset.*;
            class Use {
              Handle<%s> use(Assets a, AssetType<String> texts) { return a.load(texts.named("")); }
            }
            """
                .formatted(type));
    StringWriter output = new StringWriter();
    PrintWriter out = new PrintWriter(output);
    ToolProvider.findFirst("javac")
        .orElseThrow()
        .run(out, out, "-proc:none", "-XDrawDiagnostics", source.toString());
    return output.toString();
  }

  @Test
  void aTypeIsFoundByItsLongestExtensionInAnyCase() {
    Assets assets = rig.start(0);
    AssetType<Thing> packed = assets.register("packed", rig.loader, "pack.THING");
    assertThat(assets.typeFor(Path.of("v1.2", "House.v2.Thing"))).contains(rig.things);
    assertThat(assets.typeFor(Path.of("house.pack.thing"))).contains(packed);
    assertThat(assets.typeFor(Path.of("a.thing", "thing"))).isEmpty();
    assertThatIllegalArgumentException().isThrownBy(() -> assets.register("packed", rig.loader));
  }

  @AnyWorkers
  void everySpellingOfAPathNamesOneAsset(int workers) {
    Assets assets = rig.start(workers);
    for (Path path :
        List.of(Path.of("rig/a"), Path.of("rig/a").toAbsolutePath(), Path.of("./rig/b/../a"))) {
      assertThat(assets.load(rig.things.file(path)).id()).isEqualTo(rig.id("a"));
    }
    rig.settle();
    assertThat(rig.status("a").count()).isEqualTo(3);
    assertThat(rig.did("read")).containsExactly("a");
  }

  @AnyWorkers
  void anotherTypeOrOtherOptionsMakeAnotherAsset(int workers) {
    Assets assets = rig.start(workers);
    Path path = Path.of("a");
    assets.load(rig.things.file(path));
    assets.load(rig.things.file(path, Map.of("size", "1", "flip", "no")));
    assets.load(rig.things.file(path, Map.of("flip", "no", "size", "1")));
    assets.load(rig.things.file(path, Map.of("size", "2", "flip", "no")));
    assets.load(assets.register("other", rig.loader).file(path));
    rig.settle();
    assertThat(assets.snapshot()).extracting(AssetStatus::count).containsExactly(1, 2, 1, 1);
  }

  @AnyWorkers
  void anAdoptedObjectIsFetchedAndFreedLikeAnyOther(int workers) {
    Assets assets = rig.start(workers);
    Thing first = rig.loader.make("first", Quality.REAL, 0, List.of());
    Thing second = rig.loader.make("second", Quality.REAL, 0, List.of());
    Handle<Thing> chosen = assets.adopt(rig.things.named("#1"), first, "maker");
    Handle<Thing> fresh = assets.adopt(rig.things, second, "maker");
    Handle<Thing> fetched = assets.load(fresh.id());
    assertThat(fetched.ready()).contains(second);
    assertThat(assets.find(rig.things.named("#1"))).contains(first);
    assertThat(assets.reload(fresh.id())).isFalse();
    assertThatIllegalStateException().isThrownBy(() -> assets.adopt(chosen.id(), second, "thief"));

    List.of(chosen, fresh).forEach(Handle::close);
    rig.settle();
    assertThat(rig.loader.events()).containsExactly("dispose first");
  }

  @Test
  void anIdThatIsAboutToBeFreedCanBeAdoptedAgain() {
    Assets assets = rig.start(0);
    Thing first = rig.loader.make("first", Quality.REAL, 0, List.of());
    Thing second = rig.loader.make("second", Quality.REAL, 0, List.of());
    AssetId<Thing> id = rig.things.named("terrain");
    assets.adopt(id, first, "maker").close();
    assets.adopt(id, first, "maker").close();
    Handle<Thing> last = assets.adopt(id, second, "maker");
    rig.settle();
    assertThat(last.get()).isSameAs(second);
    assertThat(rig.did("dispose")).containsExactly("first");
  }

  @AnyWorkers
  void lookingUpStartsNothing(int workers) {
    Assets assets = rig.start(workers);
    assertThat(assets.find(rig.id("a"))).isEmpty();
    assertThat(assets.status(rig.id("a"))).isEmpty();
    assertThat(assets.reload(rig.id("a"))).isFalse();
    assertThat(assets.retry(rig.id("a"))).isFalse();
    rig.settle();
    assertThat(rig.loader.events()).isEmpty();
  }

  @AnyWorkers
  void stateTypeAndLastErrorCanBeAskedFor(int workers) {
    rig.start(workers);
    rig.loadIn(AssetState.FAILED, "a");
    AssetStatus status = rig.status("a");
    assertThat(status.state()).isEqualTo(AssetState.FAILED);
    assertThat(status.id().type().name()).isEqualTo("thing");
    assertThat(status.error().orElseThrow()).hasMessage("It is cut short.");
  }
}
