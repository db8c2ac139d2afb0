package corkboard.grafana;

import corkboard.documents.Document;
import java.util.List;

/** A Grafana file as a document, with what could not be understood in it. */
public record GrafanaImport(Document document, List<String> warnings) {}
