package corkboard.dashboards;

import corkboard.json.StoredJson;
import java.util.Set;

/** What the format of an imported dashboard has to say in everyday changes to it. */
public interface ImportedContent {
  /** A copy loses the file's identity, or it would pass for its original in the other product. */
  StoredJson configOfCopy(StoredJson config);

  StoredJson sourceOfCopy(StoredJson source);

  /** The names of the variables that an imported config gave, whatever has become of them since. */
  Set<String> variablesIn(StoredJson config);

  /** An imported config repeats the variables' options and defaults, which a link may hide. */
  StoredJson configWithout(Set<String> variables, StoredJson config);

  /** Fills in the format's own keys, where a move or a new widget's position leaves them out. */
  Layout completeMoves(Layout before, Layout after);
}
