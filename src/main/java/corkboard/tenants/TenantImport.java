package corkboard.tenants;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.json.StoredJson;
import corkboard.runtime.Conflict;
import corkboard.table.Item;
import corkboard.table.Key;
import corkboard.table.Table;
import corkboard.table.Transaction;
import corkboard.values.ErrorCode;
import corkboard.values.Refusal;
import corkboard.values.Warning;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Writes an export's pages into an empty tenant, keeping their ids. The tenant is closed from the
 * first page to the last, and each page leaves a receipt, so one that is sent again does nothing.
 */
public record TenantImport(TenantStore tenants, RegisterReader register, Purge purge) {
  private static final int LISTINGS_AT_ONCE = 100;
  private static final int WARNINGS_KEPT = 500;
  private static final String WARNINGS = "warnings";

  /**
   * One page of an export.
   *
   * @param digest of all of the page
   * @param exportId empty for an export whose pages have no numbers
   */
  public record Sent(
      String digest,
      String exportId,
      long number,
      boolean isLast,
      List<TenantData.Arrival> records) {}

  /** Returns the page's warnings. */
  public List<Warning> page(String name, Sent page) {
    Table table = tenants.table();
    Key key = new TenantKeys(name).receipt(page.digest);
    Tenant before = tenants.get(name);
    before.requireNotErasing();
    Item earlier = table.get(key).orElse(null);
    if (earlier != null) {
      JsonNode warnings = earlier.json(WARNINGS).tree();
      return warnings.valueStream().map(each -> new Warning((ObjectNode) each)).toList();
    }
    requireNext(before, page);
    List<String> ids = page.records.stream().flatMap(record -> record.ids().stream()).toList();
    Set<String> taken = new IdOwners(table).inOtherTenants(name, ids);
    if (!taken.isEmpty()) {
      throw ImportWriter.inUse(Collections.min(taken));
    }

    Tenant closed = before.importing() == null ? close(before, page) : before;
    ImportWriter writer = new ImportWriter(tenants, purge, closed);
    try {
      page.records.forEach(record -> record.storing().accept(writer));
    } catch (Refusal refusal) {
      // A first page that is refused before it has written anything opens the tenant again.
      if (before.importing() == null && !writer.wroteAnything) {
        table.commit(tenants.save(new Transaction(), closed, before));
      }
      throw refusal;
    }
    Tenant after =
        page.isLast
            ? opened(closed, writer)
            : closed.withImport(requireNonNull(closed.importing()).afterPage(writer.policy));
    JsonNode kept = Warning.toJson(writer.warnings.stream().limit(WARNINGS_KEPT).toList());
    Item receipt = Item.at(key).json(WARNINGS, StoredJson.of(kept)).build();
    table.commit(tenants.save(new Transaction().put("receipt", receipt, null), closed, after));
    return writer.warnings;
  }

  private void requireNext(Tenant tenant, Sent page) {
    Tenant.Import under = tenant.importing();
    if (under == null) {
      if (!tenant.jobs().isEmpty()) {
        throw ErrorCode.USER_BEING_OFFBOARDED.refusal(
            "Someone in the tenant is being offboarded. Wait until that job is done.");
      }
      requireEmpty(tenant.name());
    } else if (!under.exportId().equals(page.exportId)) {
      tenant.requireNotImporting();
    }
    long next = (under == null ? 0 : under.pagesDone()) + 1;
    if (!page.exportId.isEmpty() && page.number != next) {
      throw ErrorCode.IMPORT_OUT_OF_ORDER.refusal(
          "This is page " + page.number + " of its export, and page " + next + " comes next.");
    }
  }

  /** What has been deleted can still be registered, and does not count. */
  private void requireEmpty(String name) {
    Instant now = tenants.clock().instant();
    for (var section : List.of(Section.DASHBOARDS, Section.FOLDERS, Section.WIDGETS)) {
      Predicate<Item> deleted =
          item -> item.pastTtl(now) || (section == Section.FOLDERS && item.has(Item.TTL));
      if (register
          .after(name, new RegisterReader.Part(section), "", LISTINGS_AT_ONCE)
          .map(listings -> listings.stream().map(RegisterReader.Listing::id).toList())
          .flatMap(ids -> new IdOwners(tenants.table()).of(ids).values().stream())
          .anyMatch(item -> !deleted.test(item) && name.equals(item.optionalText("tenant")))) {
        throw ErrorCode.TENANT_NOT_EMPTY.refusal(
            "An import needs a tenant with no dashboard, folder or widget, in the trash either. Erase this one first, or import into another.");
      }
    }
  }

  private Tenant close(Tenant open, Sent page) {
    Tenant.Import under =
        new Tenant.Import(tenants.ids().next(), page.exportId, 0, TenantPolicy.INITIAL);
    Transaction transaction = new Transaction();
    tenants.save(transaction, open, open.withImport(under).touched(under.id()).unblocked());
    TenantStore.checkNothingCreated(transaction, open);
    tenants.table().commit(transaction);
    Tenant closed = tenants.get(open.name());
    if (!under.equals(closed.importing()) || closed.isErasing()) {
      throw new Conflict("an import that has just begun");
    }
    return closed;
  }

  private static Tenant opened(Tenant closed, ImportWriter writer) {
    TenantPolicy policy = closed.policy().filledFrom(writer.policy);
    for (String field : TenantPolicy.PLAN) {
      JsonNode value = policy.toJson().path(field);
      if (!value.equals(closed.policy().toJson().path(field))) {
        writer.warnings.add(
            Warning.of(
                "plan_set",
                "The export set the policy's {field} to {value}. Only the backend can change that.",
                field,
                value));
      }
    }
    return closed.with(policy).withImport(null);
  }
}
