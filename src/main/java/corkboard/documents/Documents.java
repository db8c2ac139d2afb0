package corkboard.documents;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import corkboard.access.AccessPolicy;
import corkboard.access.Caller;
import corkboard.access.Grant;
import corkboard.access.IdempotencyKey;
import corkboard.access.Permit;
import corkboard.access.Principal;
import corkboard.access.Role;
import corkboard.commit.ContentChange;
import corkboard.commit.UniqueNameStore;
import corkboard.dashboards.Dashboard;
import corkboard.dashboards.DashboardChange;
import corkboard.dashboards.DashboardChanges;
import corkboard.dashboards.DashboardStore;
import corkboard.dashboards.DashboardViewer;
import corkboard.dashboards.DashboardViewer.DashboardView;
import corkboard.dashboards.Dashboards.SavedDashboard;
import corkboard.dashboards.PlacedWidget;
import corkboard.dashboards.Snapshot;
import corkboard.dashboards.WholeDashboardChange;
import corkboard.runtime.Conflict;
import corkboard.values.Digests;
import corkboard.values.ErrorCode;
import corkboard.values.ExpectedVersion;
import corkboard.values.Refusal;
import corkboard.values.Version;
import corkboard.values.Warning;
import corkboard.widgets.WidgetContent;
import corkboard.widgets.WidgetView;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a whole dashboard as a document or a file, and saves one, all or nothing. */
public record Documents(
    AccessPolicy policy,
    DashboardChanges changes,
    DashboardViewer viewer,
    DashboardStore dashboards,
    UniqueNameStore names,
    DocumentApplier applier,
    DocumentMerger merger,
    DashboardFormat format) {
  /** What a caller has read, with the {@link Version#tag} that covers it. */
  public record Tagged<T>(T value, String versionTag) {}

  /**
   * Where and how to save.
   *
   * @param key of the dashboard to replace, or to create if there is none; null always creates
   * @param grants used only if it creates the dashboard, and so is the folder
   * @param dryRun works out the answer, or the refusal, and writes nothing
   */
  public record Target(
      Caller caller,
      @Nullable String key,
      List<Grant> grants,
      @Nullable String folderId,
      ExpectedVersion expected,
      @Nullable IdempotencyKey idempotencyKey,
      boolean dryRun) {}

  /** What an import does to a library widget when the file has another model of its panel. */
  public enum LibraryPanels {
    /** Changes it, unless another dashboard's file has replaced this very model before. */
    UPDATE,
    KEEP,
    REPLACE
  }

  public Tagged<Document> get(Caller caller, String key) {
    Optional<String> id = names.dashboardId(caller.tenant(), key);
    return read(caller, id.orElseThrow(() -> Refusal.notFound("dashboard")));
  }

  public Tagged<JsonNode> exportFile(Caller caller, String id) {
    Tagged<Document> read = read(caller, id);

    if (read.value.importSource() != null && read.value.onlyNamesLibraryWidgets()) {
      throw ErrorCode.TOO_LARGE.refusal(
          "With its library widgets the dashboard is over %s, too large for one %s file."
              .formatted(Refusal.megabytes(Dashboard.MAX_DOCUMENT_BYTES), format.name()));
    }
    return new Tagged<>(format.write(read.value), read.versionTag);
  }

  public SavedDocument put(Target target, Document document) {
    return earlier(target, List.of()).orElseGet(() -> replace(target, document));
  }

  public SavedDocument merge(Target target, Document document) {
    return earlier(target, List.of()).orElseGet(() -> mergeInto(target, document));
  }

  public SavedDocument importFile(
      Target target,
      DashboardFormat.ImportedFile file,
      @Nullable String fileName,
      LibraryPanels choice) {
    return earlier(target, file.warnings())
        .orElseGet(() -> replace(target, file, fileName, choice));
  }

  private SavedDocument replace(Target target, Document document) {
    WholeDashboardChange change =
        existing(target).orElseGet(() -> create(target, changes::newDashboard));
    DocumentApplier.Applied applied = applier.applyDocument(change, document, target.expected);
    if (change.before().isBlank()) {
      merger.resume(change, requireNonNull(target.key), document, applied.library());
    }
    return commit(target, change, applied, ignoredGrants(target, change));
  }

  private SavedDocument replace(
      Target target,
      DashboardFormat.ImportedFile file,
      @Nullable String fileName,
      LibraryPanels choice) {
    WholeDashboardChange change =
        existing(target).orElseGet(() -> create(target, this::newFromFile));
    change.setFileName(fileName);
    var applied =
        applier.applyFile(change, file, importer(target, change), target.expected, choice);
    return commit(target, change, applied, applied.warnings());
  }

  private SavedDocument mergeInto(Target target, Document document) {
    String key = requireNonNull(target.key);
    MergeBase base = merger.baseOf(target.caller, key);
    if (base != null) {
      base.requireMayMerge(target.caller);
    }
    Optional<WholeDashboardChange> existing = existing(target);
    if (existing.isEmpty() && base != null && base.countsFor(target.caller)) {
      throw ErrorCode.STARTER_DELETED.refusal(
          "People have deleted this dashboard, or changed its key. A PUT without merge makes it again.");
    }
    WholeDashboardChange change =
        existing.orElseGet(
            () ->
                create(
                    target,
                    target.caller.isBackend() ? changes::newStarter : changes::newDashboard));
    var applied = merger.apply(change, key, base, document, target.expected, target.dryRun);
    return commit(target, change, applied, ignoredGrants(target, change));
  }

  public Tagged<Document> read(Caller caller, String id) {
    Permit<Snapshot.Whole> permit = policy.dashboard(caller, Role.VIEWER, dashboards.whole(id));
    Snapshot.Whole dashboard = permit.subject();
    List<PlacedWidget> widgets = viewer.allWidgets(permit);
    Document document =
        Document.of(dashboard, widgets.stream().map(Documents::inDocument).toList());
    // Library widgets that are only named have not been read, so the tag must not cover them.
    Version library =
        document.onlyNamesLibraryWidgets() ? null : PlacedWidget.libraryVersion(widgets);
    return new Tagged<>(format.redact(document), versionTag(dashboard.head(), library));
  }

  /** Starts a change to the dashboard that has the key, if there is one. */
  private Optional<WholeDashboardChange> existing(Target target) {
    Caller caller = target.caller;
    String key = target.key;
    String id = key == null ? null : names.dashboardId(caller.tenant(), key).orElse(null);
    if (key == null || id == null) {
      return Optional.empty();
    }
    target.expected.refuseIfCreateOnly();
    var permit = policy.findDashboard(caller, Role.EDITOR, dashboards.whole(id)).orElse(null);
    if (permit == null) {
      throw names.namesLiveDashboard(caller.tenant(), key, id)
          ? ErrorCode.KEY_TAKEN.refusal("The key is taken by a dashboard that you cannot see.")
          : new Conflict("a document's key");
    }
    if (!key.equals(permit.subject().head().key())) {
      throw new Conflict("a document's key");
    }
    target.expected.check(permit.subject().head().contentVersion());
    return Optional.of(changes.toWholeDashboard(permit));
  }

  private WholeDashboardChange newFromFile(
      Permit<AccessPolicy.Creation> permit, List<Grant> owners) {
    if (permit.caller().isBackend() && owners.isEmpty()) {
      throw ErrorCode.OWNER_REQUIRED.refusal(
          "owner must name a principal, since the backend owns nothing itself.");
    }
    return changes.newDashboard(permit, owners);
  }

  private WholeDashboardChange create(
      Target target,
      BiFunction<Permit<AccessPolicy.Creation>, List<Grant>, WholeDashboardChange> start) {
    target.expected.checkAbsent(Version.Part.CONTENT);
    WholeDashboardChange change = start.apply(policy.toCreate(target.caller), target.grants);
    change.moveTo(target.folderId);
    change.setKey(target.key);
    return change;
  }

  private static SavedDocument commit(
      Target target,
      WholeDashboardChange change,
      DocumentApplier.Applied applied,
      List<Warning> warnings) {
    DashboardView view = change.view();
    String tag = versionTag(view.head(), applied.libraryVersion());
    SavedDocument result =
        new SavedDocument(
            new SavedDashboard(view, change.before().isBlank(), warnings, tag),
            target.dryRun || applied.from().merged()
                ? ContentDiff.of(change.before(), change.after(), applied.library().edits)
                : List.of(),
            applied.conflicts(),
            change.before().head().fileName());
    change.remember(target.idempotencyKey, IdempotentResult.text(result));
    ContentChange.Summary summary = applied.from().summary(change.before().isBlank());
    if (target.dryRun) {
      change.dryRun(summary);
    } else {
      change.commit(summary);
    }
    return result;
  }

  private Optional<SavedDocument> earlier(Target target, List<Warning> warnings) {
    return changes
        .earlierResultInFull(target.idempotencyKey)
        .map(IdempotentResult::new)
        .map(
            earlier -> {
              var read = dashboards.withoutWidgets(earlier.dashboardId());
              return earlier.replay(
                  DashboardViewer.view(policy.dashboard(target.caller, Role.VIEWER, read)),
                  warnings);
            });
  }

  private static List<Warning> ignoredGrants(Target target, WholeDashboardChange change) {
    List<String> missing =
        target.grants.stream()
            .filter(
                asked ->
                    change
                        .grants()
                        .find(asked.principal(), change.now())
                        .filter(
                            held ->
                                held.role() == asked.role()
                                    && Objects.equals(held.expiresAt(), asked.expiresAt()))
                        .isEmpty())
            .map(asked -> asked.principal().text() + " as " + asked.role().text())
            .toList();
    return missing.isEmpty() || change.before().isBlank()
        ? List.of()
        : List.of(
            Warning.of(
                "grants_ignored",
                "grants count only when a document creates its dashboard, so these were ignored: {grants}.",
                String.join(", ", missing)));
  }

  /**
   * Two people who import the same public file must not end up sharing its library widgets. The
   * backend imports for many people, so it counts as a different importer for each set of owners.
   */
  private static String importer(Target target, DashboardChange change) {
    Stream<Principal> owners =
        target.grants.isEmpty()
            ? change.grants().owners().stream()
            : target.grants.stream().map(Grant::principal);
    List<String> parts = new ArrayList<>(List.of(target.caller.userId()));
    if (target.caller.isBackend()) {
      owners.map(Principal::text).distinct().sorted().forEach(parts::add);
    }
    return Digests.of(parts.toArray(String[]::new));
  }

  private static String versionTag(Dashboard head, @Nullable Version library) {
    return library == null
        ? Version.tag(head.contentVersion(), head.fieldsVersion(), head.layoutVersion())
        : Version.tag(head.contentVersion(), head.fieldsVersion(), head.layoutVersion(), library);
  }

  private static DocumentWidget inDocument(PlacedWidget placed) {
    WidgetView view = placed.widget();
    WidgetContent content = view == null || view.config() == null ? null : view.widget().content();
    return DocumentWidget.in(placed.slot(), view == null ? null : view.libraryKey(), content);
  }

  /**
   * The answer to a saved document or file. Only a merge or a dry run lists its changes.
   *
   * @param previousFileName the dashboard's {@link Dashboard#fileName} before this request
   */
  public record SavedDocument(
      SavedDashboard saved,
      List<Difference> changes,
      List<Difference> conflicts,
      @Nullable String previousFileName) {}
}
