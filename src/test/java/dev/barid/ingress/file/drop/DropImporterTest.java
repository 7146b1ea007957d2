package dev.barid.ingress.file.drop;

import static dev.barid.testing.Eventually.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.barid.catalog.Catalog;
import dev.barid.infra.LockFile;
import dev.barid.ingress.file.ImportReport;
import dev.barid.ingress.file.ImportSource;
import dev.barid.ingress.file.audience.NotificationImporter;
import dev.barid.simulator.core.message.MessageCall;
import dev.barid.testing.Sent;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@Tag("slow")
class DropImporterTest extends DropFolderTestBase {
    private static final String OFFERS = "shop/notifications/offer/";
    private static final String LIST = "phone,first name\n07400100001,Sam\n07400100002,Kim\n";

    @Test
    void aBulkFileWaitsForApprovalWhichMaySetItsSchedule() throws IOException {
        Path file = drop(OFFERS + "spring.csv", LIST + "07400100003,\nbad,Lee\n", "done");
        Sent sent = sentBy(file);

        assertThat(reportOf(file)).containsExactly("4,first name,is empty", "5,phone,is not a phone number");
        assertThat(shop.get("/v1/notifications?state=HELD").at("/data/0/campaign/file"))
                .isEqualTo("spring.csv");
        assertThat(sent.steer("resume").status()).isEqualTo(409);
        hub.advance(Duration.ofHours(13));
        assertThat(sent.counts()).containsOnly(entry("PLANNED", 2));

        shop.given(
                "POST",
                "/v1/notifications/" + sent.id() + "/approve",
                "{'schedule_at': '" + hub.clock.instant().plusSeconds(60) + "'}");
        hub.settle();
        assertThat(twilio.calls()).isEmpty();
        hub.advance(Duration.ofMinutes(1));
        sent.awaitAll("DELIVERED", 2);
    }

    @Test
    void rowsThatWereSentAreRefusedAsARepeatSoAMendedFileSendsOnlyTheRest() throws IOException {
        String folder = "other/notifications/offer/";
        sentBy(drop(folder + "a.csv", LIST + "074001,Lee\n", "done")).awaitAll("DELIVERED", 2);

        assertThat(reportOf(drop(
                        folder + "copy.csv",
                        "First Name;Mobile\r\nKim;+447400100002\r\nSam;+44 7400 100001\r\n",
                        "failed")))
                .containsExactly(
                        "2,,is a repeat of row 3 of a file that was dropped recently",
                        "3,,is a repeat of row 2 of a file that was dropped recently");
        sentBy(drop(folder + "a.csv", LIST + "07400100003,Lee\n", "done")).awaitAll("DELIVERED", 1);
        assertThat(twilio.calls())
                .extracting(MessageCall::to)
                .doesNotHaveDuplicates()
                .hasSize(3);
        assertThat(root.resolve(folder + "done")).isDirectoryContaining("glob:**-a.csv.result.json");

        hub.advance(Duration.ofHours(20));
        sentBy(drop(folder + "tomorrow.csv", LIST, "done")).awaitAll("DELIVERED", 2);
    }

    @Test
    void aHeldFileCountsAsSentUntilItIsCancelled() throws IOException {
        Sent first = sentBy(drop(OFFERS + "a.csv", LIST, "done"));
        drop(OFFERS + "b.csv", LIST, "failed");

        first.steer("cancel");

        assertThat(sentBy(drop(OFFERS + "c.csv", LIST, "done")).state()).isEqualTo("HELD");
        eventually(() -> assertThat(hub.alerts()).contains("drop_failed shop"));
    }

    @Test
    void aFileOfAnotherClassGoesAtOnceAndMayHoldSeveralMessagesForOnePerson() throws IOException {
        Path file = drop(
                "shop/notifications/steps/orders.csv",
                "phone,code\n07400123456,1\n07400123456,2\n+447400123456,1\n",
                "done");

        sentBy(file).awaitAll("DELIVERED", 2);
        assertThat(twilio.calls()).extracting(MessageCall::text).containsExactly("Code 1", "Code 2");
        assertThat(reportOf(file)).containsExactly("4,phone,\"is a duplicate of row 2, which alone is sent\"");
    }

    @Test
    void aFileThatIsStillBeingWrittenIsLeftAlone() throws IOException {
        DropScanner scanner = hub.bean(DropScanner.class);
        write(OFFERS + "slow.csv", "phone,first name\n07400100001,Sam\n");
        write(OFFERS + "upload.csv.part", LIST);
        write(OFFERS + "~$open.xlsx", LIST);
        Files.createSymbolicLink(root.resolve(OFFERS + "link.csv"), root.resolve(OFFERS + "upload.csv.part"));

        for (String more : List.of("07400100002,K", "im\n")) {
            assertThat(scanner.settledFiles(DroppedFile.Kind.CAMPAIGNS)).isEmpty();
            hub.clock.advance(Duration.ofSeconds(more.endsWith("\n") ? 19 : 9));
            assertThat(scanner.settledFiles(DroppedFile.Kind.CAMPAIGNS)).isEmpty();
            write(OFFERS + "slow.csv", more);
        }

        sentBy(await(OFFERS + "slow.csv", "done")).steer("approve");
        eventually(() ->
                assertThat(twilio.calls()).extracting(MessageCall::text).containsExactlyInAnyOrder("Hi Sam", "Hi Kim"));
        assertThat(Stream.of("upload.csv.part", "~$open.xlsx", "link.csv"))
                .allMatch(name -> Files.exists(root.resolve(OFFERS + name)));
    }

    @Test
    void aFileThatACrashLeftBetweenItsCommitAndItsMoveIsFinishedAndNotSentAgain() throws IOException {
        Path file = drop(OFFERS + "a.csv", LIST, "done");
        Sent sent = sentBy(file);
        Path claim = Files.createDirectories(root.resolve(
                OFFERS + ".work/" + sent.status().path("request_id").asString().replace("drop-", "")));
        Files.delete(Path.of(file + ".result.json"));
        Files.writeString(claim.resolve("a.csv"), LIST);

        assertThat(sentBy(await(OFFERS + "a.csv", "done")).id()).isEqualTo(sent.id());
        assertThat(hub.count("notification")).isOne();
    }

    @Test
    void aFileThatCannotBeUsedSaysWhyAndNoHeadingBecomesAFormula() throws IOException {
        assertThat(reportOf(drop("shop/notifications/ofer/a.csv", LIST, "failed")))
                .singleElement()
                .asString()
                .contains("notifications/<type>/");
        assertThat(reportOf(drop(OFFERS + "b.csv", "=phone,first name\nbad,Sam\n", "failed")))
                .containsExactly("2,'=phone,is not a phone number");
        assertThat(reportOf(drop(OFFERS + "c.csv", "\"phone;=\",first name\nbad,Sam\n", "failed")))
                .containsExactly("2,phone;'=,is not a phone number");
        assertThat(hub.count("notification")).isZero();
    }

    @Test
    void aFileOfUsersChangesOnlyItsOwnColumnsAndNeverClearsAnOptOut() throws IOException {
        shop.given("PUT", "/v1/users/u1", "{'phone': '+447400999999', 'email': '" + EMAIL + "', 'locale': 'ms'}");
        shop.given("PUT", "/v1/users/u1/preferences", "{'opt_outs': [{'channel': 'sms'}]}");

        Path file = drop("shop/users/crm.csv", """
                User ID;Name;Mobile;Language;Quiet hours;Unsubscribed
                u1;Sam;07400 123456;;22:00 - 7:30;no
                u2;Kim;07400 100002;en;;yes
                ;Lee;07400 100003;;;
                u1;Sam;07400 100004;;;
                """, "done");

        assertThat(reportOf(file))
                .containsExactly("4,User ID,is required", "5,User ID,\"is a duplicate of row 2, which alone counts\"");
        JsonNode user = shop.get("/v1/users/u1").json();
        assertThat(Stream.of("/phone", "/email", "/locale", "/quiet_hours/end")
                        .map(field -> user.at(field).asString("none")))
                .containsExactly(PHONE, EMAIL, "none", "07:30");
        shop.sendCode("news", "'u1'", "'u2'").await("SUPPRESSED opted_out", "SUPPRESSED opted_out");
    }

    @Test
    void aBareListIsASuppressionListAndIsReadBeforeTheCampaignBesideIt() throws IOException {
        write("other/notifications/offer/a.csv", LIST);
        write("other/consents/stop.txt", "07400 100002\nkim@example.org");

        sentBy(await("other/notifications/offer/a.csv", "done")).await("DELIVERED", "SUPPRESSED opted_out");
        hub.as("other").sendCode("letter", "{'email': 'Kim@example.org'}").await("SUPPRESSED opted_out");
    }

    @Test
    void notificationsBesideARefusedListAreHeldSoThatItsOptOutsCanStillCount() throws IOException {
        write("other/notifications/offer/a.csv", LIST);
        write("other/consents/stop.csv", "phone,Partner opt-in\n07400100002,no\n");
        write("other/consents/then.csv", "kim@example.org\n");

        Path file = await("other/notifications/offer/a.csv", "done");

        assertThat(sentBy(file).state()).isEqualTo("HELD");
        assertThat(resultOf(file).path("held").asString()).contains("consents or users was refused");
        drop("other/consents/mended.csv", "phone,consent\n07400100002,no\n", "done");
        sentBy(file).steer("approve");
        sentBy(file).await("DELIVERED", "SUPPRESSED opted_out");
        sentBy(drop("other/notifications/plain/b.csv", "phone,code\n07400100003,1\n", "done"))
                .await("DELIVERED");
    }

    @Test
    void aRefusedListHoldsOnlyItsOwnTenantsFilesForAnHourAndAnEmptyOneNone() throws IOException {
        drop("shop/consents/none.csv", "phone\n", "failed");
        drop("other/users/a.csv", "name\nSam\n", "failed");

        sentBy(drop("shop/notifications/plain/a.csv", "phone,code\n07400100001,1\n", "done"))
                .await("DELIVERED");
        Sent held = sentBy(drop("other/notifications/plain/a.csv", "phone,code\n07400100002,2\n", "done"));
        assertThat(held.state()).isEqualTo("HELD");
        held.steer("approve");
        held.await("DELIVERED");

        hub.advance(Duration.ofHours(1));
        sentBy(drop("other/notifications/plain/b.csv", "phone,code\n07400100003,3\n", "done"))
                .await("DELIVERED");
    }

    @Test
    void anImportedYesOptsInButLiftsNoNoAndANoIsKeptWhateverItsDate() throws IOException {
        shop.given(
                "POST",
                "/v1/consents",
                "{'phone': '07400100002', 'granted': false, 'given_at': '2020-01-01T00:00:00Z'}");

        Path file = drop("shop/consents/export.csv", """
                Phone,Status,Given at,Source
                07400100001,Subscribed,14/03/2025 9:30,old shop
                07400100002,yes,01/02/2025,old shop
                07400100003,Unsubscribed,last week,
                07400100004,perhaps,,
                """, "done");

        assertThat(reportOf(file))
                .containsExactly(
                        "4,Given at,is not a date such as 2026-03-14 or 2026-03-14 09:00; the no is recorded without it",
                        "5,Status,must be yes or no");
        shop.sendCode("club", phones(1, 4))
                .await("DELIVERED", "SUPPRESSED opted_out", "SUPPRESSED opted_out", "SUPPRESSED not_opted_in");
        assertThat(shop.get("/v1/consents?phone=07400100002").at("/data/1/given_at"))
                .isEqualTo("2025-02-01T00:00:00Z");
    }

    @Test
    void answersUnderAnUnknownHeadingAreNotTakenForASuppressionList() throws IOException {
        assertThat(reportOf(drop("shop/consents/a.csv", "email,Spring\nsam@example.org,Y\n", "failed")))
                .singleElement()
                .asString()
                .contains("Row 2", "Spring");
        assertThat(hub.count("consent")).isZero();
    }

    @Test
    void aFileIsReadAgainIfAnotherNodeAcceptedOneOfItsTypeMeanwhile() {
        Catalog catalog = hub.bean(Catalog.class);
        BiFunction<String, Runnable, Optional<UUID>> read = (id, beforeWriting) -> {
            try {
                return hub.bean(NotificationImporter.class)
                        .read(
                                catalog.tenant("shop").orElseThrow(),
                                catalog.type("offer").orElseThrow(),
                                id,
                                "a.csv",
                                false,
                                new ImportSource(
                                        () -> new ByteArrayInputStream(LIST.getBytes(UTF_8)), null, hub.home.scratch()),
                                beforeWriting,
                                new ImportReport(error -> {}));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };

        assertThatThrownBy(() -> assertThat(read.apply(
                                "slow",
                                () -> assertThat(read.apply("quick", () -> {})).isPresent()))
                        .isEmpty())
                .isInstanceOf(NotificationImporter.ConcurrentImport.class);

        assertThat(read.apply("slow", () -> {})).isEmpty();
        assertThat(hub.count("notification")).isOne();
    }

    @Test
    void aFolderThatAnotherNodeIsReadingIsLeftToIt() throws IOException {
        write(OFFERS + "a.csv", LIST);
        Path lock = Files.createDirectories(root.resolve(OFFERS + ".work")).resolve("lock");

        try (LockFile otherNode = LockFile.tryAcquire(lock).orElseThrow()) {
            DropScanner scanner = hub.bean(DropScanner.class);
            assertThat(scanner.settledFiles(DroppedFile.Kind.CAMPAIGNS)).isEmpty();
            hub.clock.advance(Duration.ofSeconds(10));
            assertThat(scanner.settledFiles(DroppedFile.Kind.CAMPAIGNS))
                    .singleElement()
                    .satisfies(hub.bean(DropImporter.class)::read);
            assertThat(root.resolve(OFFERS + "a.csv")).exists();
        }

        assertThat(sentBy(await(OFFERS + "a.csv", "done")).state()).isEqualTo("HELD");
    }

    @Test
    void aFileThatASpreadsheetHasRewrittenIsStillARepeatAndItsAudienceCannotBeDeletedMeanwhile() throws IOException {
        String folder = "shop/notifications/steps/";
        Sent first = sentBy(drop(
                folder + "a.csv", "phone,code\n07400100001,10.50\n07400100002,2026-03-14\n07400100003,007\n", "done"));
        first.awaitState("DONE");

        assertThat(shop.delete("/v1/audiences/"
                                + first.status().at("/campaign/audience_id").asString())
                        .status())
                .isEqualTo(409);
        assertThat(reportOf(drop(
                        folder + "b.csv",
                        "phone;code\n7400100001;10,5\n7400100002;14.03.26\n7400100003;7\n",
                        "failed")))
                .hasSize(3)
                .allMatch(line -> line.contains("is a repeat"));
    }

    @Test
    void afterACancelOnlyTheRowsThatWereSentAreRepeats() throws IOException {
        Sent first = sentBy(drop(OFFERS + "a.csv", LIST, "done"));
        shop.given("POST", "/v1/notifications/" + first.id() + "/approve", "{'spread': '10h'}");
        first.awaitAll("DELIVERED", 1);
        first.steer("cancel");

        assertThat(reportOf(drop(OFFERS + "b.csv", LIST, "done")))
                .containsExactly("2,,is a repeat of row 2 of a file that was dropped recently");
    }

    @Test
    void aSignUpDateNeverDatesANoAndAnEmptyCellSaysNothing() throws IOException {
        shop.given(
                "POST",
                "/v1/consents",
                "{'phone': '07400100001', 'granted': true, 'channel': 'sms', 'given_at': '2024-01-02T00:00:00Z'}");

        Path file = drop("shop/consents/a.csv", """
      Phone,Channel,Created at,Status,Unsubscribed at
      07400100001,Text,2024-01-01,unsubscribed,
      07400100002,All,2024-01-01,,14 Mar 2025
      07400100003,,2024-01-01,,
      """, "done");

        assertThat(reportOf(file)).isEmpty();
        shop.sendCode("news", phones(1, 3)).await("SUPPRESSED opted_out", "SUPPRESSED opted_out", "DELIVERED");
    }

    @Test
    void aNightlyListAddsToTheHistoryOnlyWhereSomethingWasSaidSince() throws IOException {
        shop.given("PUT", "/v1/users/u1", "{'phone': '07400100001'}");
        drop("shop/consents/monday.csv", "07400100001\n07400100002\n", "done");
        shop.given(
                "POST",
                "/v1/consents",
                "{'user_id': 'u1', 'granted': true, 'given_at': '" + hub.clock.instant() + "'}");

        drop("shop/consents/tuesday.csv", "07400100001\n07400100002\n", "done");

        assertThat(hub.count("consent WHERE voice = 'import'")).isEqualTo(3);
        shop.sendCode("news", "'u1'").await("SUPPRESSED opted_out");
    }

    @Test
    void aRefusedRowOfUsersStillRecordsItsNo() throws IOException {
        drop("shop/users/a.csv", "ID,phone,time zone,subscribed\nu1,07400100001,Mars,no\nu2,07400100002,,\n", "done");

        shop.sendCode("news", "'u2'").await("DELIVERED");

        shop.sendCode("news", phones(1, 1)).await("SUPPRESSED opted_out");
    }
}
