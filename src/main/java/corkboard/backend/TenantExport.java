package corkboard.backend;

import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.dashboards.Stores;
import corkboard.http.Page;
import corkboard.http.Paging;
import corkboard.table.Item;
import corkboard.table.Keys;
import java.util.List;
import java.util.Optional;

/**
 * A tenant, as records in the order that an import needs: library widgets, then each dashboard with
 * its history, links and stars, then people. Each dashboard is as it stood at one moment.
 */
final class TenantExport {
  private static final List<String> SECTIONS =
      List.of(Keys.WIDGET, Keys.DASHBOARD, Keys.TRASH, Keys.PERSON);

  private final Directory directory;
  private final ExportReader reader;

  TenantExport(Stores stores, String tenant) {
    this.directory = new Directory(stores.table(), tenant);
    this.reader = new ExportReader(stores, tenant);
  }

  Page<ObjectNode> page(Paging paging) {
    PageFiller filler = new PageFiller(paging.limit());
    ExportPosition start =
        paging.after() == null
            ? new ExportPosition("", null, 0, "")
            : ExportPosition.parse(paging.after());
    if (!export(start, filler)) {
      return filler.unfinished();
    }
    String after = start.entry();
    for (String section :
        SECTIONS.stream()
            .dropWhile(each -> !start.entry().isEmpty() && !start.entry().startsWith(each))
            .toList()) {
      List<Item> entries;
      do {
        entries = directory.entries(section, after, Paging.MAX_LIMIT);
        for (Item entry : entries) {
          after = Directory.position(entry);
          boolean taken =
              Directory.isBoundWidget(entry)
                  ? filler.offer(Optional.empty(), new ExportPosition(after, null, 0, "").text())
                  : export(new ExportPosition(after, firstKind(section), 0, ""), filler);
          if (!taken) {
            return filler.unfinished();
          }
        }
      } while (entries.size() == Paging.MAX_LIMIT);
      after = "";
    }
    return filler.finished();
  }

  /** Whether the page had room for the rest of this entry's records. */
  private boolean export(ExportPosition start, PageFiller filler) {
    ExportPosition position = start;
    while (position.kind() != null) {
      ExportReader.Step step = reader.next(position, position.kind());
      position = step.next();
      if (!filler.offer(
          Optional.ofNullable(step.record()).map(ExportRecord::toJson), position.text())) {
        return false;
      }
    }
    return true;
  }

  private static ExportRecord.Kind firstKind(String section) {
    return switch (section) {
      case Keys.WIDGET -> ExportRecord.Kind.LIBRARY;
      case Keys.PERSON -> ExportRecord.Kind.PERSON;
      default -> ExportRecord.Kind.DASHBOARD;
    };
  }
}
