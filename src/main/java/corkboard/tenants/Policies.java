package corkboard.tenants;

import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.access.Caller;
import corkboard.events.AuditEvent;
import corkboard.events.AuditTrail;
import corkboard.runtime.Attempt;
import corkboard.table.Transaction;
import corkboard.values.ErrorCode;
import corkboard.values.ExpectedVersion;
import java.util.List;

/** Reading and changing a tenant's policy. Anyone in the tenant may read it. */
public record Policies(TenantStore tenants, JobStore jobs) {
  static boolean mayChange(Caller caller) {
    return caller.administers() && !caller.isReadOnly();
  }

  TenantPolicy get(Caller caller) {
    return tenants.peek(caller.tenant()).policy();
  }

  /**
   * @param asked fields from {@link TenantPolicy#read}
   * @param sentBack the caller read the policy and sends it back, perhaps with changes
   */
  TenantPolicy edit(Caller caller, ExpectedVersion expected, ObjectNode asked, boolean sentBack) {
    caller.requireNotReadOnly();
    if (!mayChange(caller)) {
      throw ErrorCode.ROLE_TOO_LOW.refusal("Only an admin or the backend may change the policy.");
    }
    Tenant before = tenants.get(caller.tenant());
    ObjectNode fields = asked.deepCopy();
    String link = TenantPolicy.Right.LINK.field;
    // An offboarding can empty this list. Sending it back as it is must not end every link.
    if (sentBack && asked.path(link).equals(before.policy().chosen().get(link))) {
      fields.remove(link);
    }
    TenantPolicy after =
        caller.isBackend()
            ? before.policy().patched(fields)
            : patchedByAdmin(before.policy(), fields);
    expected.check(before.policy().fieldsVersion(caller.tenant()));
    if (!after.equals(before.policy())) {
      // The backend may still change the plan of a tenant that it is importing.
      (caller.isBackend() ? before.withImport(null) : before)
          .admit(
              caller,
              caller.isBackend() ? List.of() : List.of(caller.self()),
              () -> tenants.leftAt(caller.tenant(), caller.self()));
      save(caller, before, before.with(after).touched(tenants.ids().next()));
    }
    return after;
  }

  static void announce(Tenant before, Tenant after, AuditTrail events) {
    if (before.policy().version() != after.policy().version()) {
      events.changed(
          AuditEvent.Action.POLICY_CHANGED,
          after.name(),
          before.policy().toJson(),
          after.policy().toJson());
    }
  }

  /** The plan is the app's to set, not its customer's. */
  private static TenantPolicy patchedByAdmin(TenantPolicy before, ObjectNode fields) {
    if (before.isSuspended()) {
      throw Suspensions.refusal();
    }
    for (String field : TenantPolicy.PLAN) {
      if (!before.patched(fields).toJson().path(field).equals(before.toJson().path(field))) {
        throw ErrorCode.ROLE_TOO_LOW.refusal("Only the backend may change " + field + ".");
      }
    }
    return before.patched(fields.deepCopy().remove(TenantPolicy.PLAN));
  }

  private void save(Caller caller, Tenant before, Tenant after) {
    Transaction transaction = tenants.save(new Transaction(), before, after);
    if (after.policy().linkEpoch() > before.policy().linkEpoch()) {
      jobs.start(Job.Type.DELETE_ENDED_LINKS, Job.Task.of(after.name(), "", ""), transaction);
    }
    AuditTrail events = new AuditTrail(caller, tenants.now());
    announce(before, after, events);
    events.addTo(transaction, tenants.ids());
    tenants.table().commit(transaction);
    Attempt.current().forbidRepeat();
  }
}
