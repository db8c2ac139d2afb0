package corkboard.openapi;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import corkboard.access.Principal;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** Each limit is a constant in the code. The OpenAPI file repeats them, and must agree. */
class StatedLimitsTest {
  static final int LONGEST_PRINCIPAL =
      Principal.group("").text().length() + Principal.MAX_NAME_BYTES;

  /**
   * The end of a limit's JSON Pointer, as a pattern, and its constant. The first that matches
   * counts.
   */
  private static final String CONSTANTS =
      """
      (Folder|FolderPatch)/properties/title/.*               access.Folder.MAX_TITLE
      Post(Patch)?/properties/title/.*                       people.PersonalContent$Post.MAX_TITLE_CHARACTERS
      Post(Patch)?/properties/body/.*                        people.PersonalContent$Post.MAX_BODY_CHARACTERS
      Todo(Patch)?/properties/text/.*                        people.PersonalContent$Todo.MAX_TEXT_CHARACTERS
      displayName/.*                                         people.PersonalContent$Profile.MAX_NAME_CHARACTERS
      bio/.*                                                 people.PersonalContent$Profile.MAX_BIO_CHARACTERS
      avatarUrl/.*                                           people.PersonalContent$Profile.MAX_URL_CHARACTERS
      parameters/key/.*                                      people.PersonalContent$Setting.MAX_KEY_BYTES
      WidgetType/properties/title/.*                         catalog.WidgetType.MAX_TEXT
      WidgetType/properties/description/.*                   catalog.WidgetType.MAX_DESCRIPTION
      WidgetType/properties/size/.*                          catalog.WidgetType.MAX_LIST
      CatalogInput/.*                                        catalog.Catalog.MAX_TYPES
      Widget(Patch|Input)?/properties/title/.*               widgets.WidgetHeader.MAX_TITLE
      properties/type/.*                                     widgets.WidgetHeader.MAX_TYPE
      title/.*                                               dashboards.Header.MAX_TITLE
      description/.*                                         dashboards.Header.MAX_DESCRIPTION
      tags/items/.*                                          dashboards.Header.MAX_TAG
      tags/.*                                                dashboards.Header.MAX_TAGS
      (widgets|Moves)/.*                                     dashboards.Layout.MAX_WIDGETS
      LayoutInput/.*                                         dashboards.Positions.MAX_COORDINATE
      LayoutsInput/.*                                        dashboards.Positions.MAX_BREAKPOINTS
      grafana/post/parameters/1/.*                           dashboards.Dashboard.MAX_FILE_NAME
      variables/.*                                           variables.Variables.MAX_COUNT
      Variable/properties/label/.*                           variables.Variable.MAX_LABEL
      Variable.*/maxLength                                   variables.Variable.MAX_TEXT
      Variable.*/maxItems                                    variables.Variable.MAX_OPTIONS
      NewLink/properties/label/.*                            links.Link.MAX_LABEL
      LinkToken/.*                                           links.CheckRoutes.MAX_TOKEN
      label/.*                                               access.Grant.MAX_LABEL
      grants/.*                                              access.Grants.MAX_GRANTS
      [pP]rincipal/.*                                        openapi.StatedLimitsTest.LONGEST_PRINCIPAL
      userId/.*                                              access.Principal.MAX_NAME_BYTES
      tenant(Query)?/.*                                      access.Caller.MAX_TENANT_BYTES
      HomeEntry/.*                                           tenants.HomeEntry.MAX_KEY
      home/.*                                                tenants.HomeEntry.MAX_COUNT
      maxLinkDays/.*                                         tenants.TenantPolicy.MOST_LINK_DAYS
      PolicyPatch/.*/maxItems                                tenants.TenantPolicy.MAX_PRINCIPALS
      exportId/.*                                            values.Ids.LENGTH
      (limit|properties/items)/.*                            values.PageRequest.MAX_LIMIT
      (parameters/q|users/get/parameters/0)/.*               index.Filter.MAX_QUERY_CHARACTERS
      users/get/parameters/1/.*                              lists.UserSearch.MAX_IDS
      IdempotencyKey/.*                                      http.WriteHeaders.MAX_KEY_CHARACTERS
      ([kK]ey|dashboards/get/.*|grafana/post/parameters/0)/.* commit.UniqueNameStore.MAX_KEY_CHARACTERS
      """;

  @Test
  void everyLimitInTheOpenApiFileIsTheCodes() throws ReflectiveOperationException {
    Map<String, Integer> limits = new TreeMap<>();
    collect(Contract.DOCUMENT, "", limits);
    List<String[]> rows = CONSTANTS.lines().map(line -> line.split(" +", -1)).toList();

    assertThat(limits).hasSizeGreaterThan(100);
    for (Map.Entry<String, Integer> limit : limits.entrySet()) {
      String constant =
          rows.stream()
              .filter(row -> limit.getKey().matches(".*" + row[0]))
              .map(row -> row[1])
              .findFirst()
              .orElseThrow(() -> new AssertionError(limit.getKey() + " has no constant"));
      int dot = constant.lastIndexOf('.');
      Field field =
          Class.forName("corkboard." + constant.substring(0, dot))
              .getDeclaredField(constant.substring(dot + 1));
      field.setAccessible(true);
      assertThat(limit.getValue())
          .as("%s against %s", limit.getKey(), constant)
          .isEqualTo(field.getInt(null));
    }
  }

  private static void collect(JsonNode node, String pointer, Map<String, Integer> limits) {
    if (pointer.matches(".*/(maxLength|maxItems|maxProperties|maximum)")
        && node.asInt() != Integer.MAX_VALUE) {
      limits.put(pointer, node.asInt());
    }
    node.forEachEntry((name, child) -> collect(child, pointer + "/" + name, limits));
    for (int i = 0; node.isArray() && i < node.size(); i++) {
      collect(node.get(i), pointer + "/" + i, limits);
    }
  }
}
