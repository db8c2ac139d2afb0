package corkboard.widgets;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import corkboard.access.Caller;
import corkboard.access.Grants;
import corkboard.access.Resource;
import corkboard.access.SharedAttributes;
import corkboard.commit.ContentChange;
import corkboard.commit.WriteQueue;
import corkboard.json.Json;
import corkboard.table.Guard;
import corkboard.table.Keys;
import corkboard.values.Digests;
import corkboard.values.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A library widget's own item. Its config is stored beside it, so that lists do not pay for it.
 *
 * @param key its name in documents, unique in the tenant
 * @param size of its content, known here so that a page can be cut before configs are read
 * @param counter rises with every change to its content or grants
 * @param placings rises whenever it is put on a dashboard, so that a delete which had just found it
 *     unused fails. It is apart from the counter so that two placings do not fail each other
 * @param narrowed whether someone has revoked one of its grants, after which no merge passes it on
 */
public record LibraryWidget(
    WidgetSummary summary,
    String tenant,
    String key,
    Grants grants,
    int size,
    long counter,
    long placings,
    LastEdit lastEdit,
    Imported imported,
    boolean narrowed)
    implements Resource, WidgetLocation {
  /**
   * What imported files have done to it.
   *
   * @param version the one that a file last made or matched, or else 1
   * @param dashboardId that of the file which gave it this content, if that is known
   * @param overruled digests of the newest contents that one dashboard's file gave it and another's
   *     replaced. Without them, two files that disagree would overwrite it in turn for ever
   */
  public record Imported(long version, @Nullable String dashboardId, List<String> overruled) {
    private static final int KEPT = 20;

    public Imported matchedAt(long newVersion) {
      return new Imported(newVersion, dashboardId, overruled);
    }

    public Imported replacedBy(String importing, Widget old, WidgetContent content) {
      List<String> digests = new ArrayList<>(overruled);
      digests.remove(content.digest());
      if (!importing.equals(dashboardId)) {
        digests.add(0, old.content().digest());
      }
      return new Imported(
          old.summary().version() + 1, importing, digests.stream().limit(KEPT).toList());
    }

    public boolean overrules(String importing, WidgetContent content) {
      return !importing.equals(dashboardId) && overruled.contains(content.digest());
    }
  }

  /** Who made this version, if that is known, and what history calls it. */
  public record LastEdit(@Nullable String actor, String summary) {}

  /** One version in the widget's history. */
  public record Revision(long version, LastEdit edit, String at) {}

  public static LibraryWidget of(
      Widget widget, String tenant, @Nullable String key, Grants grants) {
    String name = requireNonNullElse(key, defaultKey(widget.id()));
    String creator = widget.summary().authorship().createdBy();
    LastEdit created = new LastEdit(creator, ContentChange.CREATED.sentence);
    return new LibraryWidget(
        widget.summary(),
        tenant,
        name,
        grants,
        widget.size(),
        1,
        0,
        created,
        new Imported(1, null, List.of()),
        false);
  }

  @Override
  public String id() {
    return summary.id();
  }

  @Override
  public String kind() {
    return "widget";
  }

  /**
   * Any change fails it, since a permit to see a library widget is for the content that was read.
   */
  @Override
  public Guard accessGuard() {
    return new Guard(WriteQueue.LABEL, Keys.widget(id()), SharedAttributes.COUNTER, counter);
  }

  public Revision revision() {
    return new Revision(summary.version(), lastEdit, summary.authorship().updatedAt());
  }

  public LibraryWidget withGrants(Grants changed, boolean narrows) {
    return new LibraryWidget(
        summary,
        tenant,
        key,
        changed,
        size,
        counter + 1,
        placings,
        lastEdit,
        imported,
        narrowed || narrows);
  }

  /** As an import stores it: under this key, or else its default one, and with its real size. */
  public LibraryWidget importedAs(@Nullable String freeKey, int realSize) {
    String name = requireNonNullElse(freeKey, defaultKey(id()));
    return new LibraryWidget(
        summary, tenant, name, grants, realSize, counter, placings, lastEdit, imported, narrowed);
  }

  public LibraryWidget withContent(Widget changed, Caller editor, ContentChange.Summary change) {
    LastEdit edit = new LastEdit(editor.userId(), change.text());
    WidgetSummary now = changed.summary();
    return new LibraryWidget(
        now, tenant, key, grants, changed.size(), counter + 1, placings, edit, imported, narrowed);
  }

  public LibraryWidget imported(Imported now) {
    return new LibraryWidget(
        summary, tenant, key, grants, size, counter + 1, placings, lastEdit, now, narrowed);
  }

  public boolean isEditedSinceImport() {
    return summary.version() != imported.version;
  }

  /** The bytes that its content adds to a document. */
  public int documentBytes() {
    int config = size - summary.header().texts().getBytes(UTF_8).length;
    return Json.bytes(summary.header().addTo(Json.object())).length
        + "\"config\":,".length()
        + config;
  }

  public static Version versionOfAll(Stream<WidgetSummary> widgets) {
    List<String> each = widgets.map(widget -> widget.id() + widget.version()).sorted().toList();
    return Version.ofState(Version.Part.LIBRARY_WIDGETS, String.join(" ", each));
  }

  private static String defaultKey(String id) {
    return "widget-" + Digests.of(id).substring(0, 16);
  }
}
