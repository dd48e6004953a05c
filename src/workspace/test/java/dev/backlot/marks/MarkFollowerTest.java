package dev.backlot.marks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backlot.Pack;
import dev.backlot.base.Disk;
import dev.backlot.base.FileDigests;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MarkFollowerTest {
  private Pack pack;
  private MarkStore store;
  private MarkFollower follower;
  private Path cart;

  @BeforeEach
  void markACart(@TempDir Path folder) throws IOException {
    pack = new Pack(folder.resolve("art"));
    store = new MarkStore(folder.resolve("config"), notice -> {});
    follower =
        new MarkFollower(store, new FileDigests(key -> Optional.empty(), (key, value) -> {}));
    cart = pack.strip("cart.obj", 2);
    store.edit(editor -> editor.set(Mark.Kind.FAVOURITE, "", List.of(cart), true));
    look();
  }

  private void look(Path... away) throws IOException {
    List<MarkFollower.Listed> listed = new ArrayList<>();
    Disk.walk(
        pack.root(),
        (file, attributes) ->
            listed.add(
                new MarkFollower.Listed(
                    file, attributes.size(), attributes.lastModifiedTime().toMillis())));
    follower.findMoved(listed, List.of(away));
    follower.remember(listed);
  }

  @Test
  void aMarkSurvivesASaveAndThenFollowsARename() throws IOException {
    Files.move(pack.strip("draft", 9), cart, StandardCopyOption.REPLACE_EXISTING);
    look();
    Files.move(cart, pack.path("wagon.obj"));
    look();

    assertThat(store.marks().files()).containsExactly(pack.path("wagon.obj"));
  }

  @Test
  void aMarkFollowsAMoveToAnotherDriveWhichIsACopyAndADelete() throws IOException {
    Files.copy(cart, pack.path("wagon.obj"));
    Files.delete(cart);
    look();

    assertThat(store.marks().files()).containsExactly(pack.path("wagon.obj"));
  }

  @Test
  void theMarksOfAnAbsentFileAreKeptAndGoToNoOtherFile() throws IOException {
    String text = Files.readString(cart);
    Files.delete(cart);
    pack.text("other.obj", text.replace("cart", "cord"));
    look();

    assertThat(store.marks().files()).containsExactly(cart);
  }

  @Test
  void aCopyDoesNotTakeTheMarksOfAFileWhoseDriveIsAway() throws IOException {
    Files.copy(cart, pack.path("backup.obj"));
    Files.delete(cart);
    look(cart);

    assertThat(store.marks().files()).containsExactly(cart);
  }

  @Test
  void marksThatWentToACopyComeBackWhenAnExporterWritesTheFileAgain() throws IOException {
    Files.copy(cart, pack.path("backup.obj"));
    Files.delete(cart);
    look();
    pack.strip("cart.obj", 7);
    look();

    assertThat(store.marks().files()).containsExactly(cart);
  }

  @Test
  void marksFollowFilesThatAreRenumberedOntoEachOthersNames() throws IOException {
    Path well = Files.setLastModifiedTime(pack.strip("well.obj", 5), FileTime.fromMillis(0));
    store.edit(editor -> editor.setNote(List.of(well), "deep"));
    look();
    Files.move(cart, pack.path("third.obj"));
    Files.move(well, cart);
    look();

    assertThat(store.marks().of(cart))
        .isEqualTo(new FileMarks(false, List.of(), List.of(), "deep"));
    assertThat(store.marks().of(pack.path("third.obj")).favourite()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void marksFollowASwapWhetherOrNotTheOtherFileIsMarked(boolean marked) throws IOException {
    Path well = pack.strip("well.obj", 5);
    store.edit(editor -> editor.setNote(List.of(well), marked ? "deep" : ""));
    look();
    Files.move(cart, pack.path("aside"));
    Files.move(well, cart);
    Files.move(pack.path("aside"), well);
    look();

    assertThat(store.marks().of(well)).isEqualTo(new FileMarks(true, List.of(), List.of(), ""));
    assertThat(store.marks().of(cart))
        .isEqualTo(new FileMarks(false, List.of(), List.of(), marked ? "deep" : ""));
  }

  @Test
  void marksStayWhenAProgramKeepsTheOldFileAsABackup() throws IOException {
    Files.move(cart, pack.path("cart_old.obj"));
    Files.setLastModifiedTime(
        pack.strip("cart.obj", 9), FileTime.fromMillis(System.currentTimeMillis() + 1000));
    look();

    assertThat(store.marks().files()).containsExactly(cart);
  }

  @Test
  void aStrangerThatGotADeletedFilesNumberDoesNotGetItsMarks() throws IOException {
    Path stranger = pack.strip("other/cart.obj", 7);
    FileIdentity was = MarkFollower.identity(store.marks(), cart).orElseThrow();
    FileIdentity reused =
        new FileIdentity(
            was.bytes(),
            was.modified(),
            was.seen() - 1000,
            was.digest(),
            FileIdentity.of(stranger).orElseThrow().key());
    store.edit(editor -> editor.put(new Mark(Mark.Kind.FILE, "", cart), reused.text()));
    Files.delete(cart);
    look();

    assertThat(store.marks().files()).containsExactly(cart);
  }

  @Test
  void eachOfManyTwinsThatMoveToAnotherDriveKeepsItsOwnMarks() throws IOException {
    List<Path> twins =
        IntStream.range(0, 50).mapToObj(i -> pack.text("old/" + i + ".obj", "same")).toList();
    store.edit(editor -> twins.forEach(twin -> editor.setNote(List.of(twin), Disk.name(twin))));
    look();
    twins.forEach(twin -> pack.text("new/" + Disk.name(twin), "same"));
    Disk.deleteTree(pack.path("old"));
    look();

    assertThat(twins)
        .allSatisfy(
            twin ->
                assertThat(store.marks().of(pack.path("new/" + Disk.name(twin))).note())
                    .isEqualTo(Disk.name(twin)));
  }

  @Test
  void sqliteIsGivenANetworkShareAsAPathAndOpensThatForm(@TempDir Path folder) throws SQLException {
    assertThat(MarkDatabase.address(URI.create("file://server/home/a%20b/library.db")))
        .isEqualTo("file:////server/home/a%20b/library.db");
    String address =
        MarkDatabase.address(
            URI.create("file:/" + folder.resolve("share.db").toUri().getRawPath()));
    try (Connection unused = DriverManager.getConnection("jdbc:sqlite:" + address)) {
      assertThat(folder.resolve("share.db")).exists();
    }
  }
}
