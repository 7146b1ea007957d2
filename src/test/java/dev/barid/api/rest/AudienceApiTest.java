package dev.barid.api.rest;

import static dev.barid.testing.Eventually.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.barid.audience.AudienceStore;
import dev.barid.infra.Json;
import dev.barid.testing.Api;
import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

@Tag("slow")
class AudienceApiTest extends HubTest {
    private Sent offerTo(String audience) {
        return shop.send("{'notification_type': 'offer', 'audience_id': '" + audience + "'}");
    }

    private List<String> texts() {
        hub.settle();
        return twilio.calls().stream()
                .map(call -> call.to() + " " + call.text())
                .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "phone,firstName,locale\n+447400100001,B&B {{x}} ${x},\n+447400100002,O'Hara,ms\n",
                "\uFEFFSpring list;;;\r\n\r\nLanguage;First Name;Notes;Phone Number\r\n;B&B {{x}} ${x};VIP;07400\u00A0100001\r\n;;;\r\nms;O'Hara;;+44 (0)7400\u2011100002\r\n",
                "\tMOBILE\tfirst_name\tLang\r\t00447400100001\tB&B {{x}} ${x}\r\t447400100002\tO'Hara\tMS",
                "{\"phone\": \"+447400100001\", \"params\": {\"firstName\": \"B&B {{x}} ${x}\"}}\n{\"phone\": 447400100002, \"first_name\": \"O'Hara\", \"locale\": \"ms\"}\n"
            })
    void aFileAsPeopleSaveItSendsTheSameAsACleanOne(String file) {
        Api.Answer answer = shop.upload(file);

        assertThat(answer.rowErrors()).isEmpty();
        offerTo(answer.at("/audience_id"));
        assertThat(texts()).containsExactlyInAnyOrder("+447400100001 Hi B&B {{x}} ${x}", "+447400100002 Hai O'Hara");
    }

    @Test
    void numberCellsAreReadWithoutTheirPlusOrZeroUnlessThatIsAmbiguous() throws IOException {
        var file = new ByteArrayOutputStream();
        try (var workbook = new XSSFWorkbook()) {
            var sheet = workbook.createSheet();
            var header = sheet.createRow(0);
            header.createCell(0).setCellValue("Phone");
            header.createCell(1).setCellValue("First name");
            for (long number : new long[] {7400100001L, 447400100002L, 60123456789L, 6591234567L}) {
                var row = sheet.createRow(sheet.getLastRowNum() + 1);
                row.createCell(0).setCellValue((double) number);
                row.createCell(1).setCellValue(7);
            }
            workbook.write(file);
        }

        Api.Answer answer = shop.upload("", file.toByteArray());

        assertThat(answer.rowErrors())
                .singleElement()
                .asString()
                .startsWith("5 Phone: is stored as a number, and could be local");
        offerTo(answer.at("/audience_id"));
        assertThat(texts()).containsExactlyInAnyOrder("+447400100001 Hi 7", "+447400100002 Hi 7", "+60123456789 Hi 7");
    }

    @Test
    void aBadRowIsReportedWithItsColumnAndStopsNoOther() {
        Api.Answer answer = shop.upload("""
                Phone Number,E-mail,Time Zone,Note,Unsubscribed
                6.01E+10,,,
                07400 100001,sam.o'hara+shop@example.org,Asia/Calcutta,"two
                lines",no
                ,not an address,Mars,

                ,,,nobody
                +44 7400 100001,,,again
                14155552671,,,
                07400 100002,,,,TRUE
                """);

        assertThat(answer.rowErrors())
                .containsExactly(
                        "2 Phone Number: is not a phone number: a spreadsheet turned this into a number",
                        "4 E-mail: is not an e-mail address such as sam@example.org",
                        "4 Time Zone: must be an IANA time zone, such as Europe/London",
                        "6 : needs a user_id, a phone or an email",
                        "7 Phone Number: is a duplicate of row 3, which alone is sent",
                        "8 Phone Number: needs a + before its country code, which a spreadsheet drops unless the column is text",
                        "9 Unsubscribed: marks this person as opted out");
        assertThat(List.of(answer.at("/accepted"), answer.at("/rejected"))).containsExactly("1", "6");
    }

    @Test
    void anAddressGetsOneMessageHoweverItsRowsNameIt() {
        shop.given("PUT", "/v1/users/u1", "{'phone': '" + PHONE + "'}");
        Api.Answer answer = shop.upload(
                "user_id,phone,email,first name\nu1,,,Sam\n,07400123456,,Samuel\nu1,07400999999,,Sammy\n,07400123456,kim@example.org,Kim\n");

        assertThat(answer.rowErrors())
                .containsExactly(
                        "3 phone: is a duplicate of row 2, which alone is sent",
                        "4 user_id: is a duplicate of row 2, which alone is sent");
        offerTo(answer.at("/audience_id")).await("DELIVERED", "SUPPRESSED duplicate");
        shop.send("{'notification_type': 'letter', 'audience_id': '" + answer.at("/audience_id") + "'}")
                .await("SUPPRESSED no_address", "PROVIDER_ACCEPTED");
    }

    @Test
    void aRowThatMakesNoMessageSaysSoAndAMissingColumnIsRefused() {
        Sent sent = offerTo(
                shop.audienceOf("phone,first name\n07400100001,\n07400100002,Kim\n07400100003," + "x".repeat(1_600)));

        sent.await("SUPPRESSED invalid_params", "DELIVERED", "SUPPRESSED invalid_params");
        assertThat(sent.deliveries())
                .extracting(delivery -> delivery.path("row").asInt())
                .containsExactly(2, 3, 4);
        assertThat(shop.post(
                                "/v1/notifications",
                                "{'notification_type': 'offer', 'audience_id': '" + shop.audienceOf("phone\n" + PHONE)
                                        + "'}")
                        .errors())
                .containsExactly("template_params.firstName: is required, as the audience has no such column");
    }

    @Test
    void aFileThatIsRefusedAsAWholeLeavesNothingAndItsCharsetCanBeNamed() {
        byte[] latin = ("phone,first name\n" + String.join(",Sam\n", phones(0, 2_000)) + ",Zoë\n")
                .getBytes(StandardCharsets.ISO_8859_1);

        assertThat(shop.upload("", latin).at("/detail")).contains("UTF-8");
        assertThat(shop.upload("Phone,Telephone\n07400100001,07400100002").at("/detail"))
                .contains("Phone", "Telephone");
        assertThat(shop.upload("", latin, "Content-Type", "multipart/form-data; boundary=b")
                        .at("/detail"))
                .contains("not a form");
        hub.bean(AudienceStore.class).removeDiscarded();

        assertThat(hub.count("audience") + hub.count("audience_chunk")).isZero();
        assertThat(shop.upload("", latin, "Content-Type", "text/csv; charset=windows-1252")
                        .at("/accepted"))
                .isEqualTo("2000");
    }

    @Test
    void anAudienceIsOneTenantsAndCanBeDeletedOnceNothingNeedsIt() {
        String id = shop.audienceOf("phone,first name\n" + PHONE + ",Sam");
        String request = "{'request_id': 'r', 'notification_type': 'offer', 'audience_id': '%s', 'schedule_at': '%s'}"
                .formatted(id, hub.clock.instant().plusSeconds(60));
        Sent sent = shop.send(request);

        assertThat(hub.as("other").post("/v1/notifications", request).status()).isEqualTo(404);
        assertThat(hub.as("other").delete("/v1/audiences/" + id).status()).isEqualTo(404);
        assertThat(hub.as("sender").upload("phone\n" + PHONE).status()).isEqualTo(403);
        assertThat(shop.delete("/v1/audiences/" + id).status()).isEqualTo(409);
        assertThat(shop.get("/v1/audiences/" + id).at("/size")).isEqualTo("1");

        hub.advance(Duration.ofMinutes(1));
        sent.await("DELIVERED");
        assertThat(shop.delete("/v1/audiences/" + id).status()).isEqualTo(204);
        assertThat(shop.get("/v1/audiences/" + id).status()).isEqualTo(404);
        assertThat(shop.send(request).id()).isEqualTo(sent.id());
    }

    @Test
    void aLargeAudienceCannotTakeTheLaneOfLoginCodes() {
        String id = shop.audienceOf("phone\n" + String.join("\n", phones(0, 1_001)));

        assertThat(shop.post(
                                "/v1/notifications",
                                "{'notification_type': 'plain', 'template_params': {'code': '1'}, 'audience_id': '" + id
                                        + "'}")
                        .errors())
                .singleElement()
                .asString()
                .startsWith("audience_id: has more than the 1000 recipients");
    }

    @Test
    void aDryRunForetellsTheSendAndChangesNothing() {
        shop.given("POST", "/v1/consents", "{'phone': '07400100003', 'granted': false}");
        String file = """
                phone,email,time zone,first name,voucher
                07400100001,,Asia/Tokyo,Sam,SECRET
                07400100002,,,%s,
                07400100003,,,Lee,
                07400100004,,,,
                ,ana@example.org,,Ana,
                bad,,,,
                """.formatted("’".repeat(70));

        Api.Answer dry = shop.upload("?dry_run=true&notification_type=offer", file.getBytes(UTF_8));

        assertThat(dry.json().path("dry_run")).isEqualTo(Json.MAPPER.readTree("""
                {"recipients": 5, "without_time_zone": 4, "would_send": {"sms": 2}, "deferred": 0,
                 "suppressed": {"opted_out": 1, "invalid_params": 1, "no_address": 1},
                 "examples": [{"row": 4, "user_id": null, "channel": "sms", "reason": "opted_out", "detail": null},
                              {"row": 5, "user_id": null, "channel": "sms", "reason": "invalid_params", "detail": "firstName: is empty"},
                              {"row": 6, "user_id": null, "channel": "sms", "reason": "no_address", "detail": null}],
                 "sample": {"sms": {"body": "Hi %s"}}, "sms": {"segments": 3, "most_segments": 2, "ucs2": 1}}
                """.formatted("’".repeat(70))));
        assertThat(dry.rowErrors()).containsExactly("7 phone: is not a phone number");
        assertThat(hub.count("audience WHERE remove_at IS NULL")
                        + hub.count("notification")
                        + hub.countDeliveries("true"))
                .isZero();

        String request = "{'notification_type': 'offer', 'audience_id': '" + shop.audienceOf(file) + "'}";
        assertThat(shop.post("/v1/notifications?dry_run=true", request).json())
                .isEqualTo(dry.json().path("dry_run"));
        assertThat(shop.post("/v1/notifications?dryrun=true", request).status()).isEqualTo(422);
        Sent sent = shop.send(request);
        eventually(() -> assertThat(sent.counts()).containsOnly(entry("DELIVERED", 2), entry("SUPPRESSED", 3)));
    }

    @Test
    void aDryRunFollowsFallbacksCapsAndQuietHoursAndMasksSecrets() {
        LocalTime now = LocalTime.ofInstant(hub.clock.instant(), ZoneOffset.UTC).withSecond(0);
        shop.given(
                "PUT",
                "/v1/users/asleep",
                "{'phone': '+447400999999', 'time_zone': 'UTC', 'quiet_hours': {'start': '%s', 'end': '%s'}}"
                        .formatted(now, now.plusHours(1)));
        shop.sendCode("capped", PHONE).await("DELIVERED");
        shop.sendCode("capped", PHONE).await("DELIVERED");

        JsonNode dry = shop.post(
                        "/v1/notifications?dry_run=true",
                        "{'notification_type': 'capped', 'template_params': {'code': '1234'}, 'recipients': ['asleep', {'phone': '"
                                + PHONE + "'}, {'email': '" + EMAIL + "'}]}")
                .json();

        assertThat(dry.path("would_send").toString()).isEqualTo("{\"sms\":1,\"email\":1}");
        assertThat(dry.path("suppressed").toString()).isEqualTo("{\"frequency_cap\":1,\"no_address\":1}");
        assertThat(dry.path("deferred").asInt()).isOne();
        assertThat(dry.at("/sample/sms/body").asString()).isEqualTo("Code ****");
    }

    @Test
    void aPersonWhoIsMarkedInOneRowIsSentNothingByAnother() {
        Api.Answer answer = shop.upload("""
     phone,first name,do not contact,status
     07400100001,Sam,,
     07400100001,Sam,14 Mar 2026,
     07400100002,Kim,,Unsubscribed
     07400100002,Kim,,
     07400100003,Lee,✓,
     07400100004,Ana,-,blocked
     """);

        assertThat(answer.rowErrors())
                .containsExactly(
                        "3 do not contact: marks this person as opted out",
                        "4 status: marks this person as opted out",
                        "5 : is the person whom row 4 marks as opted out",
                        "6 do not contact: must be yes or no");
        offerTo(answer.at("/audience_id")).await("SUPPRESSED opted_out", "DELIVERED");
    }

    @Test
    void aDryRunSeesWhereASpreadRunsIntoTheNight() {
        LocalDate tomorrow =
                LocalDate.ofInstant(hub.clock.instant(), ZoneOffset.UTC).plusDays(2);

        Api.Answer dry = hub.as("night")
                .upload(
                        "?dry_run=true&notification_type=offer&spread=6h&schedule_local=" + tomorrow + "T18:00",
                        ("phone,first name\n" + String.join(",Sam\n", phones(0, 10)) + ",Sam").getBytes(UTF_8));

        assertThat(dry.at("/dry_run/deferred")).isEqualTo("5");
    }
}
