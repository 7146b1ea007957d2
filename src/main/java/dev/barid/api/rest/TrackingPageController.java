package dev.barid.api.rest;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import com.samskivert.mustache.Template;
import dev.barid.api.web.Reply;
import dev.barid.catalog.RecipientTexts;
import dev.barid.catalog.ShipmentStatus;
import dev.barid.catalog.Tenant;
import dev.barid.infra.EnumNames;
import dev.barid.provider.spi.CarrierScan;
import dev.barid.shipment.model.TrackingLinks;
import dev.barid.shipment.view.PublicShipmentView;
import dev.barid.shipment.view.ShipmentReader;
import java.net.URI;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;

/** The page on which a customer follows a parcel, behind its signed link. */
@Controller
class TrackingPageController {
    private static final String TEXTS = "tracking.";
    private static final int STEPS = 4;

    /** @param instant null if the carrier gave no offset, so that the time cannot be moved to the reader's zone */
    record ScanLine(
            String label,
            @Nullable String detail,
            String when,
            @Nullable Instant instant) {}

    record ProgressStep(boolean reached) {}

    private final Template template = HostedPages.template("tracking");
    private final String script = HostedPages.source("tracking.js");
    private final ShipmentReader shipments;

    TrackingPageController(ShipmentReader shipments) {
        this.shipments = shipments;
    }

    @GetMapping(TrackingLinks.PATH + "{token}")
    Reply show(ApiRequest request) {
        List<String> wanted = HostedPages.languagesOf(request);
        return shipments
                .behindLink(request.pathVariable("token"))
                .map(shipment -> page(shipment, wanted))
                .orElseGet(
                        () -> HostedPages.reply(404, template.execute(valuesOf(RecipientTexts.builtIn(wanted))), null));
    }

    private Reply page(PublicShipmentView shipment, List<String> wanted) {
        Tenant tenant = shipment.tenant();
        RecipientTexts texts = RecipientTexts.of(tenant, wanted);
        var dates = TrackingPageDates.of(texts.locale(), wanted, tenant);
        URI logo = tenant.branding().logo();
        Map<String, @Nullable Object> values = valuesOf(texts);
        values.put("shipment", shipment);
        values.put("brand", tenant.vars().getOrDefault("brand", tenant.name()));
        values.put("logo", logo);
        values.put(
                "help",
                Optional.ofNullable(tenant.vars().get("support_url"))
                        .filter(url -> url.matches("(?i)(https?://|mailto:|tel:).*"))
                        .orElse(null));
        values.put("headline", texts.get(TEXTS + EnumNames.of(shipment.status())));
        values.put(
                "steps",
                IntStream.rangeClosed(1, STEPS)
                        .mapToObj(step -> new ProgressStep(step <= stepOf(shipment.status())))
                        .toList());
        values.put("expected", shipment.estimate() == null ? null : dates.of(shipment.estimate()));
        values.put(
                "lines",
                shipment.scans().stream()
                        .map(scan -> lineOf(scan, texts, dates))
                        .toList());
        values.put("dateLocale", dates.locale().toLanguageTag());
        values.put("script", script);
        return HostedPages.reply(200, template.execute(values), logo, script);
    }

    private static Map<String, @Nullable Object> valuesOf(RecipientTexts texts) {
        var values = new HashMap<String, @Nullable Object>();
        values.put("shipment", false);
        values.put("texts", texts);
        values.put(
                "text",
                texts.texts().keySet().stream()
                        .filter(key -> key.startsWith(TEXTS))
                        .collect(toMap(key -> key.substring(TEXTS.length()), texts::get)));
        return values;
    }

    private static ScanLine lineOf(CarrierScan scan, RecipientTexts texts, TrackingPageDates dates) {
        String detail = Stream.of(scan.description(), scan.location())
                .filter(text -> text != null && !text.isEmpty())
                .collect(joining(" · "));
        // A carrier that gives only a day has not said that it was midnight.
        Instant instant = scan.localTime() != null && !scan.localTime().contains("T") ? null : scan.at();
        return new ScanLine(
                texts.get(TEXTS + (scan.status() == null ? "scan" : EnumNames.of(scan.status()))),
                detail.isEmpty() ? null : detail,
                instant == null ? dates.asGiven(scan.localTime()) : dates.of(instant),
                instant);
    }

    private static int stepOf(ShipmentStatus status) {
        return switch (status) {
            case NOT_FOUND -> 0;
            case INFO_RECEIVED -> 1;
            case IN_TRANSIT, EXCEPTION, EXPIRED -> 2;
            case OUT_FOR_DELIVERY, DELIVERY_FAILED, AVAILABLE_FOR_PICKUP -> 3;
            case DELIVERED -> STEPS;
        };
    }
}
