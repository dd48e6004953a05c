package dev.backlot;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.backlot.compiler.Build;
import dev.backlot.compiler.InstalledPlugin;
import dev.backlot.compiler.ResourceCompiler;
import dev.backlot.workspace.Workspace;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the tables of packages in docs/architecture.md. */
class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(
              location -> !location.contains("/test-classes/") && !location.contains("-tests.jar"))
          .importPackages("dev.backlot");

  @ParameterizedTest
  @CsvSource({
    "ipc, ipc",
    "asset, asset ipc",
    "base, base",
    "format, format",
    "startup, startup",
    "system, system base ipc",
    "compiler, compiler base format",
    "importer, importer base compiler format",
    "content, content asset base compiler format",
    "render, render base format",
    "marks, marks base",
    "review, review base format render marks",
    "diff, diff catalog base format render",
    "catalog, catalog asset content system review marks base compiler format",
    "workspace, workspace ipc asset base format compiler content render review catalog marks",
    "takeout, takeout importer content asset workspace base format compiler render review catalog marks",
    "ui, ui importer.reduce system takeout startup diff workspace ipc asset base format compiler content render review catalog marks",
    "cli, cli importer.reduce system takeout startup diff workspace ipc asset base format compiler content render review catalog marks"
  })
  void aPackageIsKeptToThePackagesThatItMayUse(String name, String allowed) {
    String[] packages =
        Stream.of(allowed.split(" "))
            .map(other -> "dev.backlot." + other + "..")
            .toArray(String[]::new);
    noClasses()
        .that()
        .resideInAPackage("dev.backlot." + name + "..")
        .should()
        .dependOnClassesThat(
            JavaClass.Predicates.resideInAPackage("dev.backlot..")
                .and(JavaClass.Predicates.resideOutsideOfPackages(packages)))
        .check(PRODUCT);
  }

  /** Each lists its rooms from the lowest up. "." is the package itself. */
  @ParameterizedTest
  @CsvSource({
    "compiler.internal, worker plugin remote job cache build",
    "importer.usd, layer stage .",
    "takeout, files image glb fit copy sheet",
    "render, scene pose pick gl pass .",
    "catalog, facts appearance words entry references problems search scan .",
    "workspace, stored loading monitor attach thumbnails library ."
  })
  void aRoomUsesOnlyThoseBelowIt(String parent, String lowestFirst) {
    List<String> rooms =
        Stream.of(lowestFirst.split(" "))
            .map(room -> "dev.backlot." + parent + (room.equals(".") ? "" : "." + room))
            .toList();
    classes()
        .that()
        .resideInAPackage("dev.backlot." + parent + "..")
        .should()
        .resideInAnyPackage(rooms.toArray(String[]::new))
        .check(PRODUCT);
    for (int i = 0; i < rooms.size() - 1; i++) {
      noClasses()
          .that()
          .resideInAPackage(rooms.get(i))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(rooms.subList(i + 1, rooms.size()).toArray(String[]::new))
          .check(PRODUCT);
    }
  }

  @Test
  void theCompilersInsideUsesItsValuesAndNeverItsFront() {
    noClasses()
        .that()
        .resideInAPackage("dev.backlot.compiler.internal..")
        .should()
        .dependOnClassesThat(
            equivalentTo(ResourceCompiler.class)
                .or(equivalentTo(Build.class))
                .or(equivalentTo(InstalledPlugin.class)))
        .check(PRODUCT);
  }

  @Test
  void thePublicApiShowsNothingInternal() {
    assertThat(
            PRODUCT.stream()
                .filter(
                    type ->
                        type.getPackageName()
                            .matches("dev\\.backlot\\.(asset|compiler|content|format)"))
                .filter(type -> type.getModifiers().contains(JavaModifier.PUBLIC))
                .flatMap(type -> type.getMembers().stream())
                .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
                .flatMap(
                    member -> member.getAllInvolvedRawTypes().stream().map(JavaClass::getName)))
        .isNotEmpty()
        .noneMatch(
            name -> name.matches("dev\\.backlot\\.(base|ipc|\\w+\\.(internal|host|resolve))\\..*"));
  }

  @Test
  void onlyTheShellTakesTheWholeWorkspace() {
    noClasses()
        .that()
        .resideInAPackage("dev.backlot.ui..")
        .and()
        .resideOutsideOfPackage("dev.backlot.ui.shell")
        .should()
        .dependOnClassesThat(equivalentTo(Workspace.class))
        .check(PRODUCT);
  }

  @Test
  void mainStartsOnlyTheWindowOrACommand() {
    classes()
        .that()
        .resideInAPackage("dev.backlot")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            "dev.backlot",
            "dev.backlot.ui..",
            "dev.backlot.cli..",
            "dev.backlot.workspace.attach",
            "java..",
            "org.jspecify..")
        .check(PRODUCT);
  }

  @Test
  void onlyTheWindowUsesJavaFx() {
    noClasses()
        .that()
        .resideOutsideOfPackages("dev.backlot.ui..", "dev.backlot.startup")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("javafx..", "atlantafx..", "org.kordamp..")
        .check(PRODUCT);
  }

  @Test
  void onlyTheImportersTheRenderersGlAndTheSystemCallsUseLwjgl() {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            "dev.backlot.importer..",
            "dev.backlot.system",
            "dev.backlot.render.gl",
            "dev.backlot.render.pass")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.lwjgl..")
        .check(PRODUCT);
  }

  @Test
  void theRendererDecodesNothing() {
    classes()
        .that()
        .resideInAPackage("dev.backlot.render..")
        .should()
        .onlyDependOnClassesThat()
        .resideOutsideOfPackages(
            "org.lwjgl.assimp..", "org.lwjgl.stb..", "org.lwjgl.util..", "com.twelvemonkeys..")
        .check(PRODUCT);
  }

  /** An API is both above its inside, as its front, and below it, as its values. */
  @Test
  void noPackagesFormACycle() {
    slices()
        .matching("dev.backlot.(**)")
        .should()
        .beFreeOfCycles()
        .ignoreDependency(
            JavaClass.Predicates.resideInAnyPackage(
                "dev.backlot.compiler",
                "dev.backlot.compiler.host",
                "dev.backlot.content",
                "dev.backlot.asset",
                "dev.backlot.format"),
            JavaClass.Predicates.resideInAnyPackage(
                "..internal..", "..compiler.resolve", "..host", "..format.pose"))
        .check(PRODUCT);
  }

  @ParameterizedTest
  @CsvSource({"compiler", "format"})
  void noOtherModuleReachesIntoTheRuntimesInside(String name) {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            "dev.backlot.compiler..", "dev.backlot.format..", "dev.backlot.content..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.backlot." + name + ".internal..")
        .check(PRODUCT);
  }

  /** An export shares the encoder, which reads no user's file. */
  @Test
  void noDecoderIsUsedOutsideTheImporters() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.backlot.importer..")
        .should()
        .dependOnClassesThat(
            JavaClass.Predicates.resideInAPackage(
                    "dev.backlot.importer.(assembly|assimp|fbx|gltf|godot|image|libgdx|mesh|scene|threemf|unity|usd)..")
                .and(DescribedPredicate.not(JavaClass.Predicates.simpleName("Basis"))))
        .check(PRODUCT);
  }
}
