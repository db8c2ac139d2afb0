package corkboard.tenants;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.index.PageFiller;
import corkboard.json.Json;
import corkboard.runtime.Parallel;
import corkboard.tenants.ExportPosition.Pass;
import corkboard.values.Page;
import corkboard.values.PageRequest;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One page of a tenant's export. It goes through the register in passes, and asks each feature for
 * its records of each subject.
 */
final class TenantExport {
  private final Map<Section, List<TenantData.Exporter>> exporters = new EnumMap<>(Section.class);
  private final Set<ExportRecord> onPage = new HashSet<>();
  private final String tenant;
  private final TenantStore tenants;
  private final PageFiller<ObjectNode> filler;

  /** The position after the last thing that the page took. */
  private ExportPosition reached;

  TenantExport(
      String tenant,
      TenantStore tenants,
      AllTenantData data,
      @Nullable ExportPosition after,
      int limit) {
    this.tenant = tenant;
    this.tenants = tenants;
    filler = new PageFiller<>(limit, json -> Json.bytes(json).length);
    reached = (after == null ? ExportPosition.start(tenants.ids().next()) : after).onNextPage();
    for (Section section : Section.values()) {
      exporters.put(section, data.in(section).stream().map(each -> each.exporter(tenant)).toList());
    }
  }

  /** What tells an import that it has the right page. */
  ObjectNode numbering() {
    return Json.object().put("exportId", reached.exportId()).put("page", reached.page());
  }

  /** After a conflict, calling this again goes on from the dashboard that was busy. */
  Page<ObjectNode> page() {
    tenants.peek(tenant).requireNotImporting();
    ExportPosition start = reached;
    boolean room = finishSubject(start);
    for (Pass pass : Pass.values()) {
      if (room && pass.compareTo(start.pass()) >= 0) {
        room = finishPass(pass, pass == start.pass() ? start.subject() : "");
      }
    }
    if (!room) {
      exporterAt(reached).ifPresent(exporter -> exporter.pageEndsAt(reached));
    }
    return filler.page(room);
  }

  /** Whether the page had room for the subjects that follow this one. */
  private boolean finishPass(Pass pass, String subject) {
    if (pass == Pass.TENANT) {
      return !subject.isEmpty() || finishSubject(reached.beginning(pass, Section.ITSELF));
    }
    return new RegisterReader(tenants.table())
        .after(tenant, new RegisterReader.Part(pass.section), subject, PageRequest.MAX_LIMIT)
        .flatMap(List::stream)
        .allMatch(
            listing -> {
              ExportPosition first = reached.beginning(pass, listing.id());
              boolean skipped =
                  pass == Pass.LATE_LIBRARY
                      && !Register.addedSince(listing.entry(), first.lateFrom());
              return skipped
                  ? take(new TenantData.ExportStep(null, first.finished()))
                  : finishSubject(first);
            });
  }

  /** Whether the page had room for the rest of this subject's records. */
  private boolean finishSubject(ExportPosition start) {
    Map<ExportPosition, TenantData.ExportStep> read = new HashMap<>();
    for (ExportPosition at = start; exporterAt(at).isPresent(); at = reached) {
      if (!read.containsKey(at)) {
        List<ExportPosition> together = readTogetherWith(at);
        Parallel.map(together, each -> Map.entry(each, exporterAt(each).orElseThrow().next(each)))
            .forEach(each -> read.put(each.getKey(), each.getValue()));
      }
      if (!take(requireNonNull(read.remove(at)))) {
        return false;
      }
    }
    return true;
  }

  /** A subject is read first. Its history, links and stars can then be read in parallel. */
  private List<ExportPosition> readTogetherWith(ExportPosition at) {
    return at.feature() == 0 || !at.after().isEmpty()
        ? List.of(at)
        : Stream.iterate(at, each -> exporterAt(each).isPresent(), ExportPosition::nextFeature)
            .toList();
  }

  private Optional<TenantData.Exporter> exporterAt(ExportPosition at) {
    return requireNonNull(exporters.get(at.pass().section)).stream().skip(at.feature()).findFirst();
  }

  /**
   * A late library widget comes before each dashboard that has it, but once is enough for a page.
   */
  private boolean take(TenantData.ExportStep step) {
    Optional<ExportRecord> record =
        Optional.ofNullable(step.record()).filter(each -> !onPage.contains(each));
    boolean taken = filler.offer(record.map(ExportRecord::toJson), step.next().text());
    if (taken) {
      record.ifPresent(onPage::add);
      reached = step.next();
    }
    return taken;
  }
}
