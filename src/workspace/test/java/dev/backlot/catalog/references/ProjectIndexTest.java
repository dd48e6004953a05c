package dev.backlot.catalog.references;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backlot.Pack;
import dev.backlot.UnityProject;
import dev.backlot.base.Disk;
import dev.backlot.catalog.facts.AssetKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProjectIndexTest {
  @Test
  void usersFollowEachChangeAndStayWithinTheirProject(@TempDir Path folder) throws IOException {
    Pack pack = new Pack(folder);
    UnityProject unity = new UnityProject(pack);
    unity.crate("one/Assets");
    unity.crate("two/Assets");
    Path wood = pack.path("one/Assets/Textures/wood.png");
    Path material = pack.path("one/Assets/Materials/wood.mat");
    ProjectIndex index =
        new ProjectIndex(
            folder,
            file ->
                Optional.of(AssetKind.TEXTURE).filter(kind -> Disk.extension(file).equals("png")));
    index.refresh();
    assertThat(index.usersOf(wood)).containsExactly(material);
    assertThat(index.namedBy(material)).containsExactly(wood);
    assertThat(index.usersOf(material))
        .containsExactly(pack.path("one/Assets/Prefabs/Crate.prefab"));

    Path script = pack.text("one/Assets/Tool.cs", "Load(\"Assets/Textures/wood.png\");");
    Files.delete(material);
    index.changed(List.of(script));
    index.refresh();
    assertThat(index.usersOf(wood))
        .as("only what is named as changed is looked at")
        .containsExactly(material, script);

    index.changed(List.of(material));
    index.refresh();
    assertThat(index.usersOf(wood)).containsExactly(script);
  }
}
