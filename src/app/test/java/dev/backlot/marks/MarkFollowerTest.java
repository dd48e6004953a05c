package dev.backlot.marks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backlot.Pack;
import dev.backlot.base.Disk;
import dev.backlot.base.FileDigests;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
}
