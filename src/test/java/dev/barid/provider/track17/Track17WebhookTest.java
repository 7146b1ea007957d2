package dev.barid.provider.track17;

import static dev.barid.catalog.ShipmentStatus.DELIVERED;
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
import dev.barid.provider.spi.ProviderEvent;
import dev.barid.provider.spi.ProviderEvent.ParcelUpdate;
import dev.barid.provider.spi.TrackingSnapshot;
import dev.barid.provider.spi.WebhookFormat.Signature;
import java.time.Instant;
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

class Track17WebhookTest {
    private static final String STOPPED =
            "{'event':'TRACKING_STOPPED','data':{'number':'LZ000471101CN','carrier':3011,'param':null,'tag':'Скопје-1'}}";
    private static final String SIGN = "2c5429167eb36b1d0fbeb3896d92cc519fae3ed6c3bf021e3cba429362082100";

    private static final UUID PARCEL = UUID.fromString("019cc000-0000-7000-8000-000000000001");
    private static final String TWO_LEGS = """
            {'event':'TRACKING_UPDATED','data':{'number':'lz01cn','carrier':3011,'tag':'%s','track_info':{
              'latest_status':{'status':'Delivered','sub_status':'Delivered_Other'},
              'tracking':{'providers':[
                {'provider':{'key':21051},'latest_sync_time':'2026-04-09T01:00:00Z','events':[
                  {'time_iso':'2026-04-08T10:00:00-04:00','time_utc':'2026-04-08T14:00:00Z',
                   'time_raw':{'date':'2026-04-08','time':'10:00:00','timezone':null},
                   'description':'Filed','location':'Dover','stage':null,'sub_status':'InTransit_Other'},
                  {'time_iso':null,'time_utc':null,'time_raw':{'date':'2026-04-07','time':null,'timezone':null},
                   'description':'Left at door','location':null,'stage':'Delivered','sub_status':'Delivered_Other'}]},
                {'provider':{'key':3011},'latest_sync_time':'2026-04-09T02:00:00Z','events':[
                  {'time_iso':'2026-04-02T09:00:00+08:00','time_utc':'2026-04-02T01:00:00Z',
                   'time_raw':{'date':'2026-04-02','time':'09:00:00','timezone':'+08:00'},
                   'description':'已发出','location':'深圳','stage':'Departure','sub_status':'InTransit_Departure'},
                  {'time_iso':null,'time_utc':null,'time_raw':{'date':null,'time':null,'timezone':null},
                   'description':'Announced','location':'','stage':'InfoReceived','sub_status':'InfoReceived'}]}]}}}}
            """.formatted(PARCEL);

    private final Track17Webhook webhook = new Track17Webhook(new Secret("example-key-0001"));

    private ParcelUpdate update(String body) {
        return (ParcelUpdate) eventIn(webhook, body);
    }

    private CarrierScan scan(String event) {
        return update(
                        "{'event':'TRACKING_UPDATED','data':{'number':'AB123','track_info':{'tracking':{'providers':[{'events':["
                                + event + "]}]}}}}")
                .snapshot()
                .scans()
                .get(0);
    }

    @Test
    void theSignatureCoversEveryByteAndTheKey() {
        assertThat(webhook.verify(signed(STOPPED, "sign", SIGN))).isEqualTo(Signature.VALID);
        assertThat(List.of(
                        signed(STOPPED.replace("3011", "3012"), "sign", SIGN),
                        signed(STOPPED + "\n", "sign", SIGN),
                        signed(STOPPED, "sign", SIGN.substring(1)),
                        signed(STOPPED, "sign", "")))
                .extracting(webhook::verify)
                .containsOnly(Signature.INVALID);
        assertThat(new Track17Webhook(new Secret("other")).verify(signed(STOPPED, "sign", SIGN)))
                .isEqualTo(Signature.INVALID);
    }

    @Test
    void aStopHasNoSnapshotAndIsKnownByItsBody() {
        String raw = quoted(STOPPED);

        assertThat(update(STOPPED))
                .isEqualTo(new ParcelUpdate(
                        DigestUtils.sha256Hex(raw), "LZ000471101CN", "3011", null, null, null, true, raw));
    }

    @Test
    void anUpdateHasTheProvidersStatusAndEachLegOldestFirstWithTheCarriersOwnTimes() {
        var snapshot = new TrackingSnapshot(
                Instant.parse("2026-04-09T02:00:00Z"),
                DELIVERED,
                "Delivered",
                "Delivered_Other",
                List.of(
                        new CarrierScan(
                                "21051", null, "2026-04-07", DELIVERED, "Delivered_Other", "Left at door", null),
                        new CarrierScan(
                                "21051",
                                Instant.parse("2026-04-08T14:00:00Z"),
                                "2026-04-08T10:00:00",
                                IN_TRANSIT,
                                "InTransit_Other",
                                "Filed",
                                "Dover"),
                        new CarrierScan("3011", null, null, INFO_RECEIVED, "InfoReceived", "Announced", null),
                        new CarrierScan(
                                "3011",
                                Instant.parse("2026-04-02T01:00:00Z"),
                                "2026-04-02T09:00:00+08:00",
                                IN_TRANSIT,
                                "InTransit_Departure",
                                "已发出",
                                "深圳")));
        String raw = quoted(TWO_LEGS);

        assertThat(update(TWO_LEGS))
                .usingRecursiveComparison()
                .isEqualTo(new ParcelUpdate(
                        DigestUtils.sha256Hex(raw), "LZ01CN", "3011", PARCEL, null, snapshot, false, raw));
    }

    @Test
    void aScanKeepsItsLocalTimeWhenTheGuessedOffsetChanges() {
        assertThat(update(TWO_LEGS.replace("-04:00", "-05:00"))
                        .snapshot()
                        .scans()
                        .get(1)
                        .localTime())
                .isEqualTo("2026-04-08T10:00:00");
    }

    @Test
    void withNoRawTimeTheIsoTimeServes() {
        assertThat(scan("{'time_iso':'2026-04-02T09:00:00+08:00'}"))
                .extracting(CarrierScan::at, CarrierScan::localTime)
                .containsExactly(Instant.parse("2026-04-02T01:00:00Z"), "2026-04-02T09:00:00+08:00");
    }

    @ParameterizedTest
    @CsvSource({
        "NotFound, NOT_FOUND",
        "InfoReceived, INFO_RECEIVED",
        "InTransit, IN_TRANSIT",
        "Expired, EXPIRED",
        "AvailableForPickup, AVAILABLE_FOR_PICKUP",
        "OutForDelivery, OUT_FOR_DELIVERY",
        "DeliveryFailure, DELIVERY_FAILED",
        "Delivered, DELIVERED",
        "Exception, EXCEPTION",
        "Teleported,"
    })
    void eachStatusHasItsMeaningForTheParcelAndForAScan(String providerStatus, ShipmentStatus status) {
        assertThat(update(TWO_LEGS.replace("'status':'Delivered'", "'status':'" + providerStatus + "'"))
                        .snapshot())
                .extracting(TrackingSnapshot::status, TrackingSnapshot::providerStatus)
                .containsExactly(status, providerStatus);
        assertThat(scan("{'sub_status':'" + providerStatus + "_New'}").status()).isEqualTo(status);
    }

    @ParameterizedTest
    @CsvSource({"PickedUp, IN_TRANSIT", "Arrival, IN_TRANSIT", "Returned, EXCEPTION", "Delivered, DELIVERED", "New,"})
    void theStageServesWhenTheSubStatusDoesNot(String stage, ShipmentStatus status) {
        assertThat(scan("{'sub_status':'Odd_One','stage':'" + stage + "'}").status())
                .isEqualTo(status);
    }

    @Test
    void aNumberKeepsItsZerosAndAnotherSystemsTagIsNoParcel() {
        assertThat(update("{'event':'TRACKING_STOPPED','data':{'number':'00340','carrier':0,'tag':'1-2-3-4-5'}}"))
                .extracting(ParcelUpdate::number, ParcelUpdate::carrier, ParcelUpdate::parcel)
                .containsExactly("00340", null, null);
    }

    @Test
    void aDescriptionLosesItsNulsAndIsCutBetweenCharacters() {
        assertThat(scan("{'description':'a\\u0000" + "😀".repeat(1_200) + "'}").description())
                .isEqualTo("a" + "😀".repeat(999));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "<html>",
                "[]",
                "{'event':'NEW','data':{'number':'AB123'}}",
                "{'event':'TRACKING_STOPPED','data':{}}",
                "{'event':'TRACKING_UPDATED','data':{'number':'AB123','track_info':null}}"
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
}
