package dev.backlot.workspace.stored;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.backlot.compiler.ResourceCompiler;
import dev.backlot.compiler.host.HostCompiler;
import dev.backlot.marks.Mark;
import dev.backlot.marks.MarkStore;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoredFilesTest {
  @TempDir Path config;
  private final List<String> notices = new ArrayList<>();

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void settingsOfVersionOneOpenWholeAlsoAfterNotepadSavedThem(boolean notepad) throws IOException {
    String stored = sample("settings-1.json");
    Files.writeString(
        config.resolve("settings.json"),
        notepad ? "\uFEFF" + stored.replace("\n", "\r\n") : stored);
    Settings settings = settings();
    assertThat(
            Stream.of(
                    Setting.LIGHT_THEME,
                    Setting.TABLE_VIEW,
                    Setting.MAXIMIZED,
                    Setting.TILE_SIZE,
                    Setting.WINDOW_WIDTH,
                    Setting.WINDOW_HEIGHT,
                    Setting.WORKERS,
                    Setting.OLD_CACHE_MEGABYTES,
                    Setting.MEMORY_MEGABYTES,
                    Setting.RECENT_FOLDERS,
                    Setting.SEARCH_FOLDERS)
                .<Object>map(settings::get))
        .containsExactly(
            true,
            true,
            true,
            160,
            1280,
            800,
            3,
            2000,
            4000,
            List.of("/art/village", "/art/城"),
            List.of("/art/textures"));
    assertThat(notices).isEmpty();
  }

  @Test
  void groupsOfVersionOneBecomeCollectionsOnceBesideThoseThatThereAre() throws IOException {
    Files.writeString(config.resolve("groups.json"), sample("groups-1.json"));
    MarkStore store = new MarkStore(config, notices::add);
    store.edit(
        editor ->
            editor.set(Mark.Kind.COLLECTION, "Level 1", List.of(Path.of("/art/own.obj")), true));
    OldSavedGroups.migrate(config, settings(), store, notices::add);
    assertThat(
            store.marks().files().stream()
                .collect(
                    Collectors.toMap(file -> file, file -> store.marks().of(file).collections())))
        .isEqualTo(
            Map.of(
                Path.of("/art/own.obj"),
                List.of("Level 1"),
                Path.of("/art/village/well.obj"),
                List.of("level 1 2"),
                Path.of("/art/village/cart.glb"),
                List.of("level 1 2"),
                Path.of("/art/城/gate.fbx"),
                List.of("Boss 'arena'")));

    store.edit(editor -> editor.delete(Mark.Kind.COLLECTION, "level 1 2"));
    OldSavedGroups.migrate(config, settings(), store, notices::add);
    assertThat(store.marks().names(Mark.Kind.COLLECTION))
        .containsExactly("Boss 'arena'", "Level 1");
    assertThat(config.resolve("groups.json")).content(UTF_8).isEqualTo(sample("groups-1.json"));
    assertThat(notices).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "{\"version\": 1, \"work",
        "[]",
        "{}",
        "{\"version\": 1, \"workers\": 0}",
        "{\"version\": 1, \"recentFolders\": [null]}",
        "{\"version\": 1, \"panes\": 4}"
      })
  void aDamagedFileIsSetAsideWithAMessageAndNeverOverwritten(String damaged) throws IOException {
    Files.writeString(config.resolve("settings.json.damaged"), "an earlier one");
    Files.writeString(config.resolve("settings.json"), damaged);
    settings().set(Setting.TILE_SIZE, 200);
    assertThat(notices).singleElement().asString().contains("damaged", "settings.json.damaged-2");
    assertThat(config.resolve("settings.json.damaged")).hasContent("an earlier one");
    assertThat(config.resolve("settings.json.damaged-2")).hasContent(damaged);
    assertThat(settings().get(Setting.TILE_SIZE)).isEqualTo(200);
  }

  @Test
  void aFileFromALaterVersionIsLeftAlone() throws IOException {
    String later = "{\"version\": 2, \"workers\": []}";
    Files.writeString(config.resolve("settings.json"), later);
    settings().set(Setting.WORKERS, 7);
    assertThat(config.resolve("settings.json")).hasContent(later);
    assertThat(notices).singleElement().asString().contains("later version");
  }

  @Test
  void twoWindowsKeepEachOthersFoldersEvenWhenTheySaveAtOnce() {
    List<Settings> windows = List.of(settings(), settings());

    IntStream.range(0, 2)
        .parallel()
        .forEach(
            window ->
                IntStream.range(0, 5)
                    .forEach(
                        i -> {
                          windows
                              .get(window)
                              .remember(Setting.RECENT_FOLDERS, Path.of(window + "-" + i));
                          windows
                              .get(window)
                              .changeSearchFolders(List.of(Path.of(window + "-" + i)), List.of());
                        }));
    windows.get(0).changeSearchFolders(List.of(), List.of(Path.of("1-4")));

    assertThat(settings().get(Setting.RECENT_FOLDERS)).hasSize(10);
    assertThat(settings().get(Setting.SEARCH_FOLDERS))
        .hasSize(9)
        .isEqualTo(windows.get(0).get(Setting.SEARCH_FOLDERS));
  }

  @Test
  void theFirstReleasesCacheLimitMovesToACacheThatHasNone() throws IOException {
    Files.writeString(config.resolve("settings.json"), sample("settings-1.json"));
    try (HostCompiler compiler = HostCompiler.of(ResourceCompiler.builder().cacheFolder(config))) {
      settings().moveLimitTo(compiler.cache());
      assertThat(compiler.cache().limit()).isEqualTo(2_000_000_000);

      compiler.cache().setLimit(5);
      settings().moveLimitTo(compiler.cache());
      assertThat(compiler.cache().limit()).isEqualTo(5);
    }
  }

  @Test
  void aCommandLeavesEvenADamagedFileWhereItIs() throws IOException {
    Files.writeString(config.resolve("settings.json"), "{");

    assertThat(Settings.readOnly(config, notices::add).paths(Setting.SEARCH_FOLDERS)).isEmpty();
    assertThat(config.toFile().list()).containsExactly("settings.json");
  }

  @Test
  void recentFoldersAreTheLastTenWithTheLatestFirst() {
    Settings settings = settings();
    for (int i : new int[] {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 5}) {
      settings.remember(Setting.RECENT_FOLDERS, Path.of("" + i));
    }
    assertThat(settings().get(Setting.RECENT_FOLDERS))
        .containsExactly("5", "10", "9", "8", "7", "6", "4", "3", "2", "1");
  }

  private Settings settings() {
    return new Settings(config, Runnable::run, notices::add);
  }

  private static String sample(String name) throws IOException {
    try (InputStream in = StoredFilesTest.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
