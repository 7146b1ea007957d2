package dev.barid.provider.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.infra.Json;
import dev.barid.provider.spi.ProviderEvent;
import dev.barid.provider.spi.WebhookFormat;
import dev.barid.provider.spi.WebhookRequest;
import java.net.http.HttpHeaders;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Providers' JSON, written with single quotes, whole or damaged. */
public final class WebhookFixtures {
    private static final List<String> ODD_VALUES = List.of(
            "null",
            "true",
            "0",
            "-1",
            "1.5",
            "1e999",
            "9".repeat(18),
            "9".repeat(300),
            "''",
            "'_'",
            "'\\u0000'",
            "'a\\u0000b\\ud800'",
            "'" + "ß😀".repeat(1_500) + "'",
            "'+999999999-12-31T23:59:59-18:00'",
            "'2026-02-31T25:00:00Z'",
            "[]",
            "[null, 1, [], {}]",
            "{}");

    private WebhookFixtures() {}

    public static String quoted(String json) {
        return json.replace('\'', '"');
    }

    public static JsonNode json(String json) {
        return Json.MAPPER.readTree(quoted(json));
    }

    public static WebhookRequest signed(String body, String header, String signature) {
        return new WebhookRequest(
                "",
                HttpHeaders.of(Map.of(header, List.of(signature)), (name, value) -> !value.isEmpty()),
                quoted(body).getBytes(UTF_8));
    }

    public static ProviderEvent eventIn(WebhookFormat webhook, String body) {
        List<ProviderEvent> events = webhook.read(signed(body, "unused", ""));
        assertThat(events).hasSize(1);
        return events.get(0);
    }

    /** With up to five values replaced by odd ones, and at times cut short. */
    public static Arbitrary<String> mutationsOf(String payload) {
        int places = placesIn(json(payload)).size();
        Arbitrary<String> mutated = Combinators.combine(
                        Arbitraries.integers().between(0, places - 1), Arbitraries.of(ODD_VALUES))
                .as(Map::entry)
                .list()
                .ofMinSize(1)
                .ofMaxSize(5)
                .map(changes -> {
                    JsonNode root = json(payload);
                    List<Consumer<JsonNode>> setters = placesIn(root);
                    changes.forEach(change -> setters.get(change.getKey()).accept(json(change.getValue())));
                    return new String(Json.bytes(root), UTF_8);
                });
        return Arbitraries.oneOf(
                mutated,
                mutated,
                mutated,
                Arbitraries.integers().between(0, payload.length()).map(end -> payload.substring(0, end)));
    }

    private static List<Consumer<JsonNode>> placesIn(JsonNode node) {
        var places = new ArrayList<Consumer<JsonNode>>();
        if (node instanceof ObjectNode object) {
            object.propertyNames().forEach(name -> places.add(value -> object.set(name, value)));
        } else if (node instanceof ArrayNode array) {
            IntStream.range(0, array.size()).forEach(index -> places.add(value -> array.set(index, value)));
        }
        node.forEach(child -> places.addAll(placesIn(child)));
        return places;
    }

    /** For a property: some of its cases must be understood, and some not. */
    public static void assertStorable(ProviderEvent event) {
        Coverage.atLeast(5, "not understood", event instanceof ProviderEvent.Other);
        Coverage.atLeast(
                30,
                "with scans",
                event instanceof ProviderEvent.ParcelUpdate parcel
                        && parcel.snapshot() != null
                        && !parcel.snapshot().scans().isEmpty());
        if (!(event instanceof ProviderEvent.ParcelUpdate update)) {
            assertThat(event).isInstanceOf(ProviderEvent.Other.class);
            return;
        }
        assertFit(128, update.identity(), update.number(), update.carrier(), update.providerId());
        Stream.ofNullable(update.snapshot()).forEach(snapshot -> {
            assertFit(128, snapshot.providerStatus(), snapshot.subStatus());
            assertPlausible(snapshot.asOf());
            snapshot.scans().forEach(scan -> {
                assertFit(128, scan.carrier(), scan.localTime(), scan.subStatus());
                assertFit(1_000, scan.description(), scan.location());
                assertPlausible(scan.at());
            });
        });
    }

    private static void assertFit(int longest, String... texts) {
        assertThat(Stream.of(texts).filter(Objects::nonNull)).allSatisfy(text -> {
            assertThat(text).doesNotContain("\0").matches(UTF_8.newEncoder()::canEncode);
            assertThat(text.codePointCount(0, text.length())).isLessThanOrEqualTo(longest);
        });
    }

    private static void assertPlausible(Instant time) {
        if (time != null) {
            assertThat(time).isBetween(Instant.EPOCH, Instant.parse("9999-12-31T00:00:00Z"));
        }
    }

    /** For a property, some of whose cases must be receipts. A receipt's id, status and code are stored in the clear. */
    public static void assertPlainWords(ProviderEvent event) {
        Coverage.atLeast(5, "not understood", event instanceof ProviderEvent.Other);
        Coverage.atLeast(10, "a receipt", event instanceof ProviderEvent.Receipt);
        if (event instanceof ProviderEvent.Receipt receipt) {
            assertFit(128, receipt.messageId(), receipt.providerStatus(), receipt.code());
        }
    }
}
