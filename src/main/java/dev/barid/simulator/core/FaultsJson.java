package dev.barid.simulator.core;

import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ReceiptMode;
import dev.barid.simulator.core.http.AnyJson;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.Validate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads and writes {@link Faults} in the control API's JSON. */
final class FaultsJson {
    private FaultsJson() {}

    static ObjectNode write(Faults faults) {
        return AnyJson.object()
                .put("latency_ms", faults.latency().toMillis())
                .put("rate_limit", faults.rateLimit())
                .put("throttled_share", faults.throttledShare())
                .put("retry_after", faults.retryAfter())
                .put("server_error", faults.serverError())
                .put("hang", faults.hang())
                .put("refused_login", faults.refusedLogin())
                .put("receipts", nameOf(faults.receipts()))
                .put("receipt_delay_ms", faults.receiptDelay().toMillis())
                .put("jitter_ms", faults.jitter().toMillis())
                .put("gateway_error", faults.gatewayError())
                .put("error_code", faults.errorCode());
    }

    /** An absent key means no such fault. Throws {@link IllegalArgumentException} with the reason for bad input. */
    static Faults read(JsonNode json) {
        Faults faults = Faults.NONE;
        for (Map.Entry<String, JsonNode> field : json.properties()) {
            try {
                faults = with(faults, field.getKey(), field.getValue());
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(field.getKey() + ": " + e.getMessage(), e);
            }
        }
        return faults;
    }

    private static Faults with(Faults faults, String key, JsonNode value) {
        return switch (key) {
            case "latency_ms" -> faults.withLatency(Duration.ofMillis(wholeNumber(value)));
            case "rate_limit" -> faults.withRateLimit(wholeNumber(value));
            case "throttled_share" ->
                faults.withThrottledShare(
                        expect(value, value.isNumber(), "a number").asDouble());
            case "retry_after" -> faults.withRetryAfter(numberOrText(value));
            case "server_error" -> faults.withServerError(wholeNumber(value));
            case "hang" -> faults.withHang(flag(value));
            case "refused_login" -> faults.withRefusedLogin(flag(value));
            case "receipts" -> faults.withReceipts(receipts(value));
            case "receipt_delay_ms" -> faults.withReceiptDelay(Duration.ofMillis(wholeNumber(value)));
            case "jitter_ms" -> faults.withJitter(Duration.ofMillis(wholeNumber(value)));
            case "gateway_error" -> faults.withGatewayError(wholeNumber(value));
            case "error_code" -> faults.withErrorCode(numberOrText(value));
            default ->
                throw new IllegalArgumentException("unknown key; the keys are "
                        + String.join(", ", write(faults).propertyNames()));
        };
    }

    private static int wholeNumber(JsonNode value) {
        return expect(value, value.isInt(), "a whole number below 2^31").asInt();
    }

    private static boolean flag(JsonNode value) {
        return expect(value, value.isBoolean(), "true or false").asBoolean();
    }

    private static @Nullable String numberOrText(JsonNode value) {
        return value.isNull()
                ? null
                : expect(value, value.isString() || value.isInt(), "a whole number, a string or null")
                        .asString();
    }

    private static ReceiptMode receipts(JsonNode value) {
        List<String> names =
                Stream.of(ReceiptMode.values()).map(FaultsJson::nameOf).toList();
        expect(value, value.isString() && names.contains(value.asString()), "one of " + String.join(", ", names));
        return ReceiptMode.valueOf(value.asString().toUpperCase(Locale.ROOT));
    }

    private static String nameOf(ReceiptMode mode) {
        return mode.name().toLowerCase(Locale.ROOT);
    }

    private static JsonNode expect(JsonNode value, boolean fits, String expected) {
        Validate.isTrue(fits, "expected %s", expected);
        return value;
    }
}
