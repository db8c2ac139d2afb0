package corkboard.local;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import corkboard.json.Json;
import java.util.Base64;
import java.util.Map;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.Record;
import software.amazon.awssdk.services.dynamodb.model.StreamRecord;

/** Turns the SDK's stream records into the JSON that Lambda filters and sends. */
final class StreamRecords {
  private StreamRecords() {}

  static JsonNode json(Record record, String streamArn) {
    StreamRecord change = record.dynamodb();
    ObjectNode json =
        Json.object()
            .put("eventID", record.eventID())
            .put("eventName", record.eventNameAsString())
            .put("eventVersion", "1.1")
            .put("eventSource", "aws:dynamodb")
            .put("awsRegion", "us-east-1")
            .put("eventSourceARN", streamArn);
    ObjectNode dynamodb =
        json.putObject("dynamodb")
            .put(
                "ApproximateCreationDateTime",
                change.approximateCreationDateTime().getEpochSecond())
            .put("SequenceNumber", change.sequenceNumber())
            .put("SizeBytes", change.sizeBytes())
            .put("StreamViewType", change.streamViewTypeAsString());
    dynamodb.set("Keys", attributes(change.keys()));
    if (!change.newImage().isEmpty()) {
      dynamodb.set("NewImage", attributes(change.newImage()));
    }
    if (!change.oldImage().isEmpty()) {
      dynamodb.set("OldImage", attributes(change.oldImage()));
    }
    return json;
  }

  private static JsonNode attributes(Map<String, AttributeValue> attributes) {
    ObjectNode json = Json.object();
    attributes.forEach((name, value) -> json.set(name, value(value)));
    return json;
  }

  private static JsonNode value(AttributeValue value) {
    ObjectNode json = Json.object();
    return switch (value.type()) {
      case S -> json.put("S", value.s());
      case N -> json.put("N", value.n());
      case B -> json.put("B", base64(value.b()));
      case BOOL -> json.put("BOOL", value.bool());
      case SS -> json.set("SS", Json.array(value.ss()));
      case NS -> json.set("NS", Json.array(value.ns()));
      case BS ->
          json.set("BS", Json.array(value.bs().stream().map(StreamRecords::base64).toList()));
      case M -> json.set("M", attributes(value.m()));
      case L ->
          json.set("L", Json.array().addAll(value.l().stream().map(StreamRecords::value).toList()));
      case NUL, UNKNOWN_TO_SDK_VERSION -> json.put("NULL", true);
    };
  }

  private static String base64(SdkBytes bytes) {
    return Base64.getEncoder().encodeToString(bytes.asByteArrayUnsafe());
  }
}
