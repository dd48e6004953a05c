package dev.backlot;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the table of packages in docs/architecture.md. */
class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("dev.backlot");

  @ParameterizedTest
  @CsvSource({
    "asset, asset",
    "format, format",
    "compiler, compiler",
    "importer, importer compiler format",
    "content, content asset compiler format",
    "render, render format",
    "catalog, catalog compiler format",
    "workspace, workspace asset format compiler content render catalog",
    "ui, ui workspace asset format compiler content render catalog",
    "cli, cli workspace asset format compiler content render catalog"
  })
  void aPackageIsKeptToThePackagesThatItMayUse(String name, String allowed) {
    String[] forbidden =
        Stream.of(
                "asset format compiler importer content render catalog workspace ui cli".split(" "))
            .filter(other -> !Arrays.asList(allowed.split(" ")).contains(other))
            .map(other -> "dev.backlot." + other + "..")
            .toArray(String[]::new);
    noClasses()
        .that()
        .resideInAPackage("dev.backlot." + name + "..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(forbidden)
        .orShould()
        .dependOnClassesThat()
        .resideInAPackage("dev.backlot")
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
            "dev.backlot", "dev.backlot.ui..", "dev.backlot.cli..", "java..", "org.jspecify..")
        .check(PRODUCT);
  }

  @Test
  void theLoaderCoreNeedsOnlyTheJdk() {
    classes()
        .that()
        .resideInAPackage("dev.backlot.asset..")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage("dev.backlot.asset..", "java..", "org.jspecify..", "")
        .check(PRODUCT);
  }

  @Test
  void onlyTheWindowUsesJavaFx() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.backlot.ui..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("javafx..", "org.controlsfx..", "atlantafx..", "org.kordamp..")
        .check(PRODUCT);
  }

  @Test
  void onlyTheImportersAndTheRendererUseLwjgl() {
    noClasses()
        .that()
        .resideOutsideOfPackages("dev.backlot.importer..", "dev.backlot.render..")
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

  @Test
  void noPackagesFormACycle() {
    slices().matching("dev.backlot.(**)").should().beFreeOfCycles().check(PRODUCT);
  }
}
