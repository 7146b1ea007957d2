package dev.barid.provider.aftership;

import static dev.barid.catalog.ShipmentStatus.INFO_RECEIVED;
import static dev.barid.catalog.ShipmentStatus.IN_TRANSIT;
import static dev.barid.provider.contract.WebhookFixtures.eventIn;
import static dev.barid.provider.contract.WebhookFixtures.quoted;
import static dev.barid.provider.contract.WebhookFixtures.signed;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.catalog.ShipmentStatus;
import dev.barid.infra.Secret;
import dev.barid.provider.contract.WebhookFixtures;
import dev.barid.provider.spi.CarrierScan;
import dev.barid.provider.spi.DeliveryEstimate;
import dev.barid.provider.spi.ProviderEvent;
import dev.barid.provider.spi.ProviderEvent.ParcelUpdate;
import dev.barid.provider.spi.TrackingSnapshot;
import dev.barid.provider.spi.WebhookFormat.Signature;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.UUID;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AfterShipWebhookTest {
    private static final String HEADER = "AfterShip-Hmac-Sha256";
    private static final String VECTOR = "{'event_id':'00000000-0000-4000-8000-000000000001','event':'tracking_update',"
            + "'is_tracking_first_tag':true,'msg':{'id':'abc123','tracking_number':'1ZX00T570300004219','slug':'ups',"
            + "'tag':'Delivered','subtag':'Delivered_001','title':'Скопје-1'},'ts':1772759560}";
    private static final String SIGNATURE = "hoDs0KDz9W5D4WQUNRXdCS9DcdumsZ/pPv8f3fFoEIo=";

    private static final UUID PARCEL = UUID.fromString("019cc000-0000-7000-8000-000000000001");
    private static final String TWO_LEGS = """
            {'event':'tracking_update','event_id':'e1','ts':1775700000,'msg':{
              'id':'id1','tracking_number':'lz01cn','slug':'china-post','custom_fields':{'barid_parcel':'%s'},
              'tag':'InTransit','subtag':'InTransit_003','active':true,'updated_at':'2026-04-09T01:00:00+00:00',
              'checkpoints':[
                {'checkpoint_time':'','tag':'InfoReceived','message':'Announced','location':null},
                {'checkpoint_time':'2026-04-07T10:00:00','slug':'usps','tag':'InTransit','message':'Arrived',
                 'city':'Dover','state':null,'country_region':'USA'},
                {'checkpoint_time':'2026-04-02T09:00:00+08:00','slug':'china-post','tag':'InTransit',
                 'subtag':'InTransit_007','message':'已发出','location':'深圳','city':'Shenzhen'},
                {'checkpoint_time':'2026-04-08','slug':'usps','tag':'New','message':null}]}}
            """.formatted(PARCEL);

    private final AfterShipWebhook webhook = new AfterShipWebhook(new Secret("example-secret-0001"));

    private ParcelUpdate update(String body) {
        return (ParcelUpdate) eventIn(webhook, body);
    }

    private static String push(String fields) {
        return "{'event':'tracking_update','msg':{'tracking_number':'AB123'," + fields + "}}";
    }

    @Test
    void theSignatureCoversEveryByteAndTheSecret() {
        assertThat(webhook.verify(signed(VECTOR, HEADER, SIGNATURE))).isEqualTo(Signature.VALID);
        assertThat(List.of(
                        signed(VECTOR.replace("ups", "gls"), HEADER, SIGNATURE),
                        signed(VECTOR + "\n", HEADER, SIGNATURE),
                        signed(VECTOR, HEADER, "not Base64"),
                        signed(VECTOR, HEADER, "")))
                .extracting(webhook::verify)
                .containsOnly(Signature.INVALID);
        assertThat(new AfterShipWebhook(new Secret("other")).verify(signed(VECTOR, HEADER, SIGNATURE)))
                .isEqualTo(Signature.INVALID);
    }

    @ParameterizedTest
    @ValueSource(strings = {"tracking_update", "edd_revise", "tracking_pending_time"})
    void everyEventBringsTheTrackingWithEachLegTogetherAndNoInstantWithoutAnOffset(String event) {
        String body = TWO_LEGS.replace("tracking_update", event);
        var snapshot = new TrackingSnapshot(
                Instant.parse("2026-04-09T01:00:00Z"),
                IN_TRANSIT,
                "InTransit",
                "InTransit_003",
                List.of(
                        new CarrierScan("china-post", null, null, INFO_RECEIVED, null, "Announced", null),
                        new CarrierScan(
                                "china-post",
                                Instant.parse("2026-04-02T01:00:00Z"),
                                "2026-04-02T09:00:00+08:00",
                                IN_TRANSIT,
                                "InTransit_007",
                                "已发出",
                                "深圳"),
                        new CarrierScan("usps", null, "2026-04-07T10:00:00", IN_TRANSIT, null, "Arrived", "Dover, USA"),
                        new CarrierScan("usps", null, "2026-04-08", null, null, "", null)));

        assertThat(update(body))
                .usingRecursiveComparison()
                .isEqualTo(
                        new ParcelUpdate("e1", "LZ01CN", "china-post", PARCEL, "id1", snapshot, false, quoted(body)));
    }

    @Test
    void checkpointsThatComeNewestFirstAreTurnedRound() {
        String body = push("""
                'checkpoints':[{'checkpoint_time':'2026-04-02T09:00:00-08:00','message':'Landed'},
                               {'checkpoint_time':'2026-04-02T17:00:00+09:00','message':'Left'}]""");

        assertThat(update(body).snapshot().scans())
                .extracting(CarrierScan::description)
                .containsExactly("Left", "Landed");
    }

    @Test
    void theTimeOfSendingAndTheBodyStandInForWhatIsMissing() {
        String bare = push("'tag':'Pending'");

        assertThat(update(VECTOR).snapshot().asOf()).isEqualTo(Instant.ofEpochSecond(1_772_759_560));
        assertThat(update(bare).snapshot().asOf()).isNull();
        assertThat(update(bare).identity()).isEqualTo(DigestUtils.sha256Hex(quoted(bare)));
    }

    @ParameterizedTest
    @CsvSource({
        "Pending, NOT_FOUND",
        "InfoReceived, INFO_RECEIVED",
        "InTransit, IN_TRANSIT",
        "Expired, EXPIRED",
        "AvailableForPickup, AVAILABLE_FOR_PICKUP",
        "OutForDelivery, OUT_FOR_DELIVERY",
        "AttemptFail, DELIVERY_FAILED",
        "Delivered, DELIVERED",
        "Exception, EXCEPTION",
        "Teleported,"
    })
    void eachTagHasItsStatus(String tag, ShipmentStatus status) {
        assertThat(update(push("'tag':'" + tag + "'")).snapshot())
                .extracting(TrackingSnapshot::status, TrackingSnapshot::providerStatus)
                .containsExactly(status, tag);
    }

    @ParameterizedTest
    @CsvSource({
        "false, Expired, true",
        "false, InTransit, true",
        "false, Delivered, false",
        "true, Exception, false",
        "null, InTransit, false"
    })
    void anInactiveTrackingHasStoppedUnlessItWasDelivered(String active, String tag, boolean stopped) {
        assertThat(update(push("'active':" + active + ",'tag':'" + tag + "'")).stopped())
                .isEqualTo(stopped);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "<html>",
                "[]",
                "{'event':'new','msg':{'tracking_number':'AB123'}}",
                "{'event':'tracking_update','msg':{}}"
            })
    void whatIsNotUnderstoodIsKeptAsItCame(String body) {
        assertThat(eventIn(webhook, body)).isEqualTo(new ProviderEvent.Other(quoted(body)));
    }

    @Property(tries = 1_500, seed = "1")
    void whateverTheJsonHoldsIsReadIntoSomethingStorable(@ForAll("mutations") String body) {
        WebhookFixtures.assertStorable(eventIn(webhook, body));
    }

    @Provide
    Arbitrary<String> mutations() {
        return WebhookFixtures.mutationsOf(TWO_LEGS);
    }

    @Test
    void aWebhookOf2025ReadsLikeOneOf2026() {
        String scan = "'checkpoints':[{'checkpoint_time':'2026-04-07T10:00:00Z','tag':'InTransit','message':'Left',";
        ParcelUpdate older = update(push("'tag':'InTransit','order_promised_delivery_date':'2026-04-09',"
                + "'custom_fields':{}," + scan + "'zip':'19901'}]"));
        ParcelUpdate newer =
                update(push("'tag':'InTransit','order_promised_delivery_date':{'promised_delivery_date':null},"
                        + "'custom_fields':null,'shipment_direction':'forward'," + scan
                        + "'postal_code':'19901','hash':'a1'}]"));

        assertThat(older.snapshot()).isNotNull().isEqualTo(newer.snapshot());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {'datetime':'2026-04-09T21:00:00-07:00'}                             | 2026-04-09 | 2026-04-09
            {'datetime':null,'datetime_min':'2026-04-09','datetime_max':'2026-04-11T18:00:00'} | 2026-04-09 | 2026-04-11
            null                                                                 | 2026-04-20 | 2026-04-20
            {'datetime':'2026-02-30','datetime_max':'0001-01-01'}                | 2026-04-20 | 2026-04-20
            """)
    void theEstimateIsTheLatestOneOrElseTheCarriers(String latest, LocalDate from, LocalDate to) {
        String body = push(
                "'courier_estimated_delivery_date':{'estimated_delivery_date':'2026-04-20'},'latest_estimated_delivery':"
                        + latest);

        assertThat(update(body).snapshot().estimate()).isEqualTo(new DeliveryEstimate(from, to));
    }
}
