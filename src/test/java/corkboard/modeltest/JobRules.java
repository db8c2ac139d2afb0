package corkboard.modeltest;

import corkboard.modeltest.Operation.Reply;
import corkboard.modeltest.World.Share;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** What offboarding and erasure have done by the time their job is. */
final class JobRules {
  private static final Reply ACCEPTED = new Reply(202, null, false);

  /** The request that starts a job, and what the job then does. */
  record Job(Leaving leaving, Operation request, Consumer<World> work) {}

  private JobRules() {}

  static Job offboard(Actor leaver, String heir, int serial) {
    return job(
        "offboard",
        new Leaving(leaver.tenant(), leaver.sub()),
        "/users/" + leaver.sub() + "?transferTo=" + heir.replace(" ", "%20"),
        world -> {
          for (String name : resources(world, leaver.tenant())) {
            Map<String, Share> shares = world.shares.get(name);
            Share held = shares.remove(leaver.principal());
            if (held != null && held.rank() == Rank.OWNER) {
              boolean onTheSameTerms =
                  Rights.isFolder(name)
                      && !world.above(name).isEmpty()
                      && leaver.sub().equals(held.by())
                      && heir.startsWith("user:")
                      && !shares.containsKey(heir);
              String by = onTheSameTerms ? heir.substring("user:".length()) : null;
              SharingRules.give(shares, heir, new Share(Rank.OWNER, World.NEVER, serial, by));
            }
          }
          world.followOwners();
          world.policies.computeIfPresent(
              leaver.tenant(), (tenant, policy) -> policy.without(leaver.principal()));
          world.links.values().removeIf(link -> link.creator().equals(leaver));
          world.stars.keySet().removeIf(star -> star.startsWith(leaver.person() + "@"));
          world.notes.values().removeIf(note -> note.person().equals(leaver.person()));
          world.profiles.remove(leaver.person());
        });
  }

  static Job erase(String tenant) {
    return job(
        "erase tenant",
        new Leaving(tenant, null),
        "",
        world -> {
          resources(world, tenant).forEach(world::purge);
          world.bases.keySet().removeIf(key -> key.startsWith(tenant + "/"));
          world.policies.remove(tenant);
          world.plans.remove(tenant);
          world.tiles.values().removeIf(tile -> tile.tenant().equals(tenant));
          world.notes.values().removeIf(note -> note.person().startsWith(tenant + "/"));
          world.profiles.keySet().removeIf(person -> person.startsWith(tenant + "/"));
        });
  }

  /**
   * Refuses a create during a job, or by an older token after it. One by the backend lifts an
   * erasure's block.
   */
  static void admit(Operation write, World world) {
    Actor actor = write.actor();
    World after = world.copy();
    if (actor == null || write.rule().apply(new Rights(after, actor)).status() >= 300) {
      return;
    }
    Refusal.unless(world.leaving == null || !world.leaving.refuses(write, world, after), 409);
    Leaving left = world.blocked;
    if (left == null || !left.refuses(write, world, after)) {
      return;
    }
    if (actor.hasToken()) {
      Refusal.unless(left.sub() != null && !left.sub().equals(actor.sub()), 409);
    } else if (left.sub() == null && !write.path().equals("/v1/policy")) {
      world.met("tenant: the backend lifts an erasure's block");
      world.blocked = null;
    }
  }

  /** To its own people, a tenant that is being imported is empty and takes nothing new. */
  static World whileClosed(World world) {
    World seen = world.copy();
    Job erasure = erase(world.closed);
    erasure.work.accept(seen);
    seen.leaving = erasure.leaving;
    seen.closed = null;
    return seen;
  }

  private static Job job(String name, Leaving leaving, String path, Consumer<World> work) {
    Operation request =
        Operation.of(
            name,
            Actor.backendOf(leaving.tenant()),
            "DELETE " + path,
            null,
            rights -> {
              rights.world().leaving = leaving;
              return ACCEPTED;
            });
    return new Job(leaving, request, work);
  }

  /** The tenant's dashboards, trashed ones included, its folders and its library widgets. */
  static List<String> resources(World world, String tenant) {
    return world.shares.keySet().stream()
        .filter(
            name ->
                tenant.equals(
                    Rights.isBoard(name)
                        ? world.boards.get(name).tenant
                        : Rights.isFolder(name)
                            ? world.folders.get(name).tenant()
                            : world.tiles.get(name).tenant()))
        .toList();
  }
}
