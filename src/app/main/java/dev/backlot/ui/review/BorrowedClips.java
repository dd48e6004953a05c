package dev.backlot.ui.review;

import dev.backlot.base.Disk;
import dev.backlot.catalog.entry.CatalogEntry;
import dev.backlot.catalog.facts.Facts;
import dev.backlot.catalog.facts.Units;
import dev.backlot.format.Model;
import dev.backlot.format.TexturedModel;
import dev.backlot.review.clips.Borrowing;
import dev.backlot.review.clips.RootMotion;
import dev.backlot.ui.preview.Playback;
import dev.backlot.ui.preview.PreviewItem;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import org.jspecify.annotations.Nullable;

/** Plays the clips of one file on the character of another: the pinned one, or the selected one. */
final class BorrowedClips {
  private static final int BONES_NAMED = 6;

  private record Lent(Model model, String words) {}

  /** Whether a file that has a mesh of its own is played on the pinned character too. */
  final BooleanProperty onCharacter = new SimpleBooleanProperty();

  private final PreviewSubject subject;
  private final Playback playback;
  private @Nullable Path source;
  private @Nullable Path played;
  private int count;

  BorrowedClips(PreviewSubject subject) {
    this.subject = subject;
    playback = subject.preview.stage.playback;
  }

  /** Returns the pinned character that is to stand in for a file of clips, if there is one. */
  Optional<PreviewItem.OfModel> characterFor(
      PreviewItem item, CatalogEntry entry, List<Offer> offers) {
    // Its facts are known sooner than its data, so the character stays while the next file loads.
    if (!(entry.facts().orElse(null) instanceof Facts.OfModel facts)
        || facts.clips().isEmpty()
        || item instanceof PreviewItem.Failed) {
      return Optional.empty();
    }
    Optional<PreviewItem.OfModel> character =
        subject
            .pinned(
                pin ->
                    pin instanceof PreviewItem.OfModel model
                        && !model.content().model().skins().isEmpty()
                        && model.content().model().facts().triangles() > 0)
            .filter(pin -> pin instanceof PreviewItem.OfModel && !pin.path().equals(item.path()))
            .map(PreviewItem.OfModel.class::cast);
    if (facts.model().triangles() == 0) {
      if (character.isEmpty()) {
        offers.add(new Offer("Clips with no mesh. Pin a character, and they play on it."));
      }
      return character;
    } else if (character.isPresent() && facts.contents().bones() > 0) {
      offers.add(
          onCharacter.get()
              ? new Offer(item.name() + " has a mesh too", "Show it", () -> onCharacter.set(false))
              : new Offer(
                  character.get().name() + " is pinned",
                  "Play on it",
                  () -> onCharacter.set(true)));
    }
    return character.filter(pinned -> onCharacter.get() && facts.contents().bones() > 0);
  }

  /** Returns a character with another file's clips before its own, once that file has loaded. */
  TexturedModel lend(
      PreviewItem from, PreviewItem.OfModel to, TexturedModel character, List<Offer> offers) {
    if (!(from instanceof PreviewItem.OfModel other) || other.standIn() || to.standIn()) {
      offers.add(
          new Offer(
              from instanceof PreviewItem.Failed failed
                  ? from.name() + ": " + failed.reason()
                  : "Loading " + from.name()));
      return character;
    }
    Model moves = other.content().model();
    Lent lent =
        subject.derived.made(
            Lent.class,
            List.of(character.model(), moves),
            from.path(),
            () -> {
              Borrowing borrowing = new Borrowing(character.model(), moves);
              return new Lent(
                  borrowing.model(Disk.stem(from.name())), from.name() + ": " + words(borrowing));
            },
            Lent::model);
    offers.add(new Offer(lent.words));
    source = from.path();
    count = lent.model.clips().size() - character.model().clips().size();
    return new TexturedModel(lent.model, character.textures());
  }

  private static String words(Borrowing borrowing) {
    List<String> lacking = borrowing.unmatched();
    String matched =
        borrowing.matched()
            + " of "
            + Units.count(borrowing.matched() + lacking.size(), "bone")
            + " matched";
    return lacking.isEmpty()
        ? matched
        : matched
            + ". Not "
            + lacking.stream().limit(BONES_NAMED).collect(Collectors.joining(", "))
            + (lacking.size() > BONES_NAMED
                ? " and " + (lacking.size() - BONES_NAMED) + " more"
                : "");
  }

  TexturedModel inPlaceIfWanted(TexturedModel content) {
    Model model = content.model();
    return playback.inPlace.get() && !model.clips().isEmpty()
        ? new TexturedModel(
            subject.derived.made(
                Model.class,
                List.of(model),
                RootMotion.class,
                () -> RootMotion.inPlace(model),
                same -> same),
            content.textures())
        : content;
  }

  /** Starts the clip that has just been lent, once the preview has it. */
  void shown() {
    playback.borrow(source == null ? 0 : count, !Objects.equals(source, played));
    played = source;
    source = null;
  }
}
