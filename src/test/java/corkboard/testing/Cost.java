package corkboard.testing;

import java.util.List;

/** DynamoDB calls by name, such as "Query", and the items they touched. A miss counts as a read. */
public record Cost(List<String> operations, int itemsRead, int itemsWritten) {
  public int calls() {
    return operations.size();
  }
}
