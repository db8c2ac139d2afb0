package corkboard.access;

import corkboard.values.ErrorCode;
import java.util.List;
import java.util.function.Supplier;

/**
 * The access policy's answer: a caller's role on something, and what that rests on. Nothing outside
 * this package can make one, and a change starts only from one. So no write can forget the
 * condition on the grant that allowed it.
 */
public final class Permit<T> {
  private final Caller caller;
  private final T subject;
  private final Role role;
  private final List<Resource> restsOn;
  private final boolean system;

  private final Supplier<Ancestors> ancestors;

  Permit(
      Caller caller,
      T subject,
      Role role,
      List<Resource> restsOn,
      boolean system,
      Supplier<Ancestors> ancestors) {
    this.ancestors = ancestors;
    this.caller = caller;
    this.subject = subject;
    this.role = role;
    this.restsOn = restsOn;
    this.system = system;
  }

  public Caller caller() {
    return caller;
  }

  /** What the role is on, as it was read. */
  public T subject() {
    return subject;
  }

  public Role role() {
    return role;
  }

  /** The folders above the subject. They are read now if the role did not need them. */
  public Ancestors ancestors() {
    return ancestors.get();
  }

  /** The things whose grants gave the role, as they were read. */
  public List<Resource> restsOn() {
    return restsOn;
  }

  /** Whether it was given to a job, which acts for no caller. */
  public boolean isSystem() {
    return system;
  }

  public boolean allows(Role needed) {
    return role.compareTo(needed) >= 0;
  }

  /** Refuses a caller who can see the thing, but may not do this to it. */
  public Permit<T> require(Role needed, String kind) {
    if (!allows(needed)) {
      throw ErrorCode.ROLE_TOO_LOW.refusal(
          "This needs the %s role on the %s; yours is %s."
              .formatted(needed.text(), kind, role.text()));
    }
    return this;
  }

  /** Carries this role over to another read of the thing that it is on, such as its head alone. */
  public <U> Permit<U> about(U other) {
    return new Permit<>(caller, other, role, restsOn, system, ancestors);
  }
}
