package dev.backlot.importer.usd.stage;

import dev.backlot.importer.usd.layer.ListEdit;
import dev.backlot.importer.usd.layer.Spec;
import dev.backlot.importer.usd.layer.Values;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** What one layer says of a prim or a property, and the site through which it reached the stage. */
record Opinion(Spec spec, LayerStack.Member member, Site site) {
  /** Returns the way from the layer's time to the stage's. */
  Values.TimeOffset time() {
    return site.time().after(member.time());
  }

  /** Returns the strongest value of a field. */
  static <T> Optional<T> strongest(List<Opinion> opinions, String field, Class<T> type) {
    for (Opinion opinion : opinions) {
      if (opinion.spec.has(field)) {
        return opinion.spec.get(field, type);
      }
    }
    return Optional.empty();
  }

  /** Applies each opinion's edits of a list, from the weakest up. */
  static <T> List<T> compose(
      List<Opinion> opinions, String field, BiFunction<Object, Site, Optional<T>> meaning) {
    List<T> list = List.of();
    for (int i = opinions.size() - 1; i >= 0; i--) {
      Opinion opinion = opinions.get(i);
      ListEdit edit = opinion.spec.get(field, ListEdit.class).orElse(null);
      if (edit != null) {
        list = edit.applyTo(list, item -> meaning.apply(item, opinion.site));
      }
    }
    return list;
  }
}
