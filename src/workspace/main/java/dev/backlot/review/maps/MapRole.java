package dev.backlot.review.maps;

import dev.backlot.base.Disk;
import dev.backlot.format.Material;
import dev.backlot.marks.Marks;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a loose texture is a map of. These names are stored. */
public enum MapRole {
  NORMAL_DIRECTX("Normal, DirectX", "(nor|nrm|normal)_?(dx|directx)", Material.Slot.NORMAL),
  NORMAL(
      "Normal, OpenGL",
      "(n|nor|nrm|norm|normals?|normal_?map)(_?(gl|ogl|opengl))?",
      Material.Slot.NORMAL),
  ORM(
      "Occlusion, roughness, metalness",
      "orm|arm|occlusion_?rough(ness)?_?metal(l?ic|ness)?",
      Material.Slot.OCCLUSION,
      Material.Slot.METALLIC_ROUGHNESS),
  METALLIC_ROUGHNESS(
      "Roughness in green, metalness in blue",
      "metall?ic_?roughness|metal_?rough",
      Material.Slot.METALLIC_ROUGHNESS),
  EMISSIVE("Emission", "emissive(_?colou?r)?|emission|emit", Material.Slot.EMISSIVE),
  BASE_COLOUR(
      "Base colour",
      "base_?colou?r|base_?map|albedo(_?transparency)?|diffuse|diff|colou?r|col|bc",
      Material.Slot.BASE_COLOUR),
  ROUGHNESS("Roughness", "roughness|rough|rgh", Material.Slot.ROUGHNESS),
  METALLIC("Metalness", "metall?ic|metalness|metal|metallic_?smoothness", Material.Slot.METALLIC),
  OCCLUSION("Occlusion", "(mixed_?)?ao|(ambient_?)?occlusion", Material.Slot.OCCLUSION),
  OPACITY("Opacity", "opacity|alpha", Material.Slot.OPACITY),
  NOT_DRAWN(
      "Not drawn",
      "height|disp|displacement|bump|spec|specular(_?level)?|gloss(iness)?|mask(_?map)?|cavity|translucency");

  private static final Pattern NAME =
      Pattern.compile(
          "(?:(.*?)_)??(?:"
              + Stream.of(values())
                  .map(role -> "(?<" + role.group() + ">" + role.spellings + ")")
                  .collect(Collectors.joining("|"))
              + ")(?<size>(?:_(?:\\d+k|\\d{3,4}))*)");

  private final String title;
  private final String spellings;

  @SuppressWarnings("ImmutableEnumChecker") // It is made by List.of.
  private final List<Material.Slot> slots;

  /**
   * What a file's name says.
   *
   * @param set is equal for the maps in one folder that belong together
   */
  public record Named(String set, MapRole role) {}

  MapRole(String title, String spellings, Material.Slot... slots) {
    this.title = title;
    this.spellings = spellings;
    this.slots = List.of(slots);
  }

  public String title() {
    return title;
  }

  List<Material.Slot> slots() {
    return slots;
  }

  private String group() {
    return name().replace("_", "");
  }

  /** Reads the spellings of Substance, Poly Haven, ambientCG and their like. */
  public static Optional<Named> in(String fileName) {
    String stem = fileName.substring(0, Math.max(0, fileName.lastIndexOf('.')));
    Matcher name =
        NAME.matcher(
            stem.toLowerCase(Locale.ROOT).replace('-', '_').replace(' ', '_').replace('.', '_'));
    return !name.matches()
        ? Optional.empty()
        : Stream.of(values())
            .filter(role -> name.group(role.group()) != null)
            .findFirst()
            .map(role -> new Named(Objects.toString(name.group(1), "") + name.group("size"), role));
  }

  /**
   * Returns the role that the user gave a file, or else that of its name, or else the base colour.
   */
  public static MapRole of(Path file, Marks marks) {
    return marks
        .role(file)
        .flatMap(
            stored -> Stream.of(values()).filter(role -> role.name().equals(stored)).findFirst())
        .or(() -> in(Disk.name(file)).map(Named::role))
        .orElse(BASE_COLOUR);
  }
}
