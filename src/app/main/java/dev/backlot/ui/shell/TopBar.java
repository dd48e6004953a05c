package dev.backlot.ui.shell;

import atlantafx.base.theme.Styles;
import dev.backlot.ui.browser.BrowserViewModel;
import dev.backlot.ui.common.Action;
import dev.backlot.ui.common.Widgets;
import dev.backlot.ui.marks.FilterButton;
import dev.backlot.workspace.library.Place;
import java.util.List;
import java.util.stream.IntStream;
import javafx.beans.property.BooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.controlsfx.control.BreadCrumbBar;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Back and Forward, where you are, the search, Browse or Monitor, and Load group. */
final class TopBar extends HBox {
  private static final int MOST_CRUMBS = 3;

  final Action focusSearch;

  private final BrowserViewModel browser;

  TopBar(MainMenus menus, SearchBox search) {
    browser = menus.assets().browser();
    BooleanProperty monitoring = menus.assets().monitor().model().shown;
    getStyleClass().add("top-bar");
    focusSearch =
        new Action(
                "Search",
                () -> {
                  monitoring.set(false);
                  search.requestFocus();
                  search.selectAll();
                })
            .key("Shortcut+F");
    Widgets.onChange(
        () -> monitoring.set(monitoring.get() && search.getText().isEmpty()),
        search.textProperty());
    getChildren()
        .addAll(
            new HBox(
                menus.back().tool(Feather.ARROW_LEFT), menus.forward().tool(Feather.ARROW_RIGHT)),
            crumbs(),
            search,
            new FilterButton(
                browser.searchProperty(),
                menus.assets().workspace().marks()::marks,
                List.of(
                    menus.lists().saveSearch,
                    menus.lists().saveBudget,
                    menus.shell().marks().tagAll)),
            Widgets.segments(
                Action.choice("Browse", monitoring, false),
                Action.choice("Monitor", monitoring, true).key("Shortcut+M")),
            Widgets.styled(menus.assets().loadGroup().button("Load group"), Styles.ACCENT));
  }

  private Node crumbs() {
    BreadCrumbBar<Place> crumbs = new BreadCrumbBar<>();
    crumbs.setFocusTraversable(false);
    crumbs.setAutoNavigationEnabled(false);
    crumbs.setMinWidth(0);
    crumbs.setPrefWidth(0);
    crumbs.setMaxSize(Double.MAX_VALUE, USE_PREF_SIZE);
    setHgrow(crumbs, Priority.ALWAYS);
    Widgets.clip(crumbs);
    crumbs.setCrumbFactory(
        item -> {
          boolean skips =
              item.getParent() != null
                  && item.getValue().trail().size()
                      > item.getParent().getValue().trail().size() + 1;
          Button crumb =
              Widgets.styled(
                  new Button(
                      (skips ? "…/" : "") + item.getValue().title(),
                      item.getParent() == null ? null : new FontIcon(Feather.CHEVRON_RIGHT)),
                  Styles.FLAT);
          return crumb;
        });
    crumbs.setOnCrumbAction(event -> browser.go(event.getSelectedCrumb().getValue()));
    browser
        .placeProperty()
        .subscribe(
            place -> {
              List<String> names = place.trail();
              Place[] shown =
                  IntStream.range(0, names.size())
                      .filter(i -> i == 0 || names.size() - i <= MOST_CRUMBS)
                      .mapToObj(
                          i ->
                              new Place(
                                  place.kind(),
                                  place.name(),
                                  String.join("/", names.subList(1, i + 1))))
                      .toArray(Place[]::new);
              crumbs.setSelectedCrumb(BreadCrumbBar.buildTreeModel(shown));
            });
    return crumbs;
  }
}
