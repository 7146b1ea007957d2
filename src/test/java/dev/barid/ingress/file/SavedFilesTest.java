package dev.barid.ingress.file;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.ingress.file.drop.DropFolderTestBase;
import dev.barid.testing.Api;
import dev.barid.testing.Sent;
import dev.barid.testing.Sheets;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as other programs write them give the same as clean ones, in every kind of import. */
@Tag("slow")
class SavedFilesTest extends DropFolderTestBase {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "user_id,email,phone,code\n'9001,sam@example.org,'+447400123456,'0042\n",
                "Customer ID,E-mail 1 - Label,E-mail 1 - Value,Phone 1 - Label,Phone 1 - Value,code\n9001,* Home,sam@example.org ::: s@example.net,Mobile,+44 7400 123456,0042\n",
                "Here is the list:\n\n```csv\nuser_id,email,phone,code\n9001,sam@example.org,07400123456,0042\n```\n\nAnything else?\n",
                "```json\n{\"customer_id\": 9001, \"billing_email\": \"sam@example.org\", \"phone\": \"07400123456\", \"code\": \"0042\"}\n```\n",
                "| user_id | email | phone | code |\n|---|---|:---:|---|\n| 9001 | sam@example.org | 07400123456 | 0042 |\n",
                "user_id,Customer ID,Email,Phone Number,Mobile Phone Number,code\n9001,5,sam@example.org,020 7946 0000,07400123456,0042\n",
                "user_id,Email,Mobile,Phone,code\n9001,sam@example.org,,07400123456,0042\n",
                "user_id,email,phone,code\n9001.0,sam@example.org,447400123456.0,0042\n",
                "{\"user_id\": 9001.0, \"email\": \"sam@example.org\", \"phone\": \"07400123456\", \"code\": \"0042\"}\n",
                "EMAIL;SMS;EXT_ID;CODE\nsam@example.org;447400123456;9001;0042\n"
            })
    void aFileGivesTheSamePersonAsUsersAsAnAudienceAndAsNotifications(String file) {
        Api.Answer users = hub.as("other").postExactly("/v1/imports/users", file);
        assertThat(users.at("/accepted") + " " + users.at("/rejected"))
                .as(users.text())
                .isEqualTo("1 0");
        Api.Answer user = hub.as("other").get("/v1/users/9001");
        assertThat(user.at("/phone") + " " + user.at("/email")).isEqualTo(PHONE + " " + EMAIL);

        for (Sent sent : List.of(
                shop.send("{'notification_type': 'plain', 'audience_id': '" + shop.audienceOf(file) + "'}"),
                new Sent(
                        shop,
                        shop.postExactly("/v1/imports/notifications?notification_type=plain", file)
                                .at("/notification_id")))) {
            assertThat(sent.await("DELIVERED").delivery().path("user_id").asString())
                    .isEqualTo("9001");
        }
        assertThat(twilio.callsTo(PHONE)).extracting(call -> call.text()).containsExactly("Code 0042", "Code 0042");
    }

    @Test
    void ofAPhoneAndAMobileTheMobileIsTextedAndANoHoldsForBoth() {
        String file = "Name,Phone,Mobile\nSam,07400100001,07400100002\nKim,07400100003,\nLee,ask,07400100004\n";
        shop.send("{'notification_type': 'plain', 'template_params': {'code': '1'}, 'audience_id': '"
                        + shop.audienceOf(file) + "'}")
                .awaitAll("DELIVERED", 3);
        assertThat(twilio.calls())
                .extracting(call -> call.to())
                .containsExactlyInAnyOrder("+447400100002", "+447400100003", "+447400100004");

        assertThat(shop.postExactly("/v1/imports/consents", file).rowErrors()).isEmpty();

        shop.sendCode("news", "{'phone': '07400100001'}", "{'phone': '07400100002'}", "{'phone': '07400100004'}")
                .await("SUPPRESSED opted_out", "SUPPRESSED opted_out", "SUPPRESSED opted_out");
    }

    @Test
    void anAnswerThatWasSavedAsADecimalIsStillThatAnswer() {
        String file = "phone,sms opt out\n07400100001,1.0\n07400100002,0.0\n";

        assertThat(shop.postExactly("/v1/imports/consents", file).rowErrors()).isEmpty();

        shop.sendCode("news", "{'phone': '07400100001'}", "{'phone': '07400100002'}")
                .await("SUPPRESSED opted_out", "DELIVERED");
    }

    @Test
    void aRowThatWouldTakeAProfilePastItsAttributesLimitsChangesNothing() {
        String many = IntStream.range(0, 100).mapToObj("'a%d': 'x'"::formatted).collect(joining(", "));
        String large = IntStream.range(0, 4)
                .mapToObj(index -> "'a" + index + "': '" + "x".repeat(2_000) + "'")
                .collect(joining(", "));
        shop.given("PUT", "/v1/users/many", "{'attributes': {" + many + "}}");
        shop.given("PUT", "/v1/users/large", "{'attributes': {" + large + "}}");

        Api.Answer answer = shop.postExactly(
                "/v1/imports/users", "user_id,locale,user.plan\nmany,de,gold\nlarge,de,gold\nnew,de,gold\n");

        assertThat(answer.rowErrors())
                .containsExactly(
                        "2 attributes: may hold up to 100 entries, with those that the user already has",
                        "3 attributes: may hold up to 8000 characters in all, with those that the user already has");
        assertThat(answer.at("/accepted")).isEqualTo("1");
        assertThat(shop.get("/v1/users/many").text()).doesNotContain("gold", "\"de\"");
        assertThat(shop.get("/v1/users/new").at("/attributes/plan")).isEqualTo("gold");
        // An empty cell makes room.
        assertThat(shop.postExactly("/v1/imports/users", "user_id,user.a0,user.plan\nmany,,gold\n")
                        .at("/accepted"))
                .isEqualTo("1");
    }

    @Test
    void aRowOfTotalsIsNoUser() {
        assertThat(shop.postExactly("/v1/imports/users", "Customer ID,Spent\n9001,5\nTotal,5\n")
                        .rowErrors())
                .containsExactly("3 Customer ID: is the label of a row of totals");
    }

    @Test
    void aDateThatHasLostItsFormatIsStillThatDate() {
        shop.postExactly("/v1/imports/consents", "email,consent,given at\n" + EMAIL + ",yes,46095\n");

        assertThat(shop.get("/v1/consents?email=" + EMAIL).at("/data/0/given_at"))
                .isEqualTo("2026-03-14T00:00:00Z");
    }

    @Test
    void anApostropheThatIsPartOfATextStaysAndSoDoesAFenceInsideQuotes() {
        shop.send("{'notification_type': 'offer', 'audience_id': '"
                        + shop.audienceOf(
                                "phone,first name\n07400100001,'90s kid\n07400100002,\"a\n```\nb\n```\nc\"\n07400100003,Lee\n")
                        + "'}")
                .awaitAll("DELIVERED", 3);

        assertThat(twilio.calls())
                .extracting(call -> call.text())
                .containsExactlyInAnyOrder("Hi '90s kid", "Hi a\n```\nb\n```\nc", "Hi Lee");
    }

    @Test
    void aSheetWithHiddenRowsSaysHowManyAndItsSenderChooses() {
        byte[] sheet = Sheets.withHiddenRows();

        assertThat(shop.upload("", sheet).errors()).singleElement().asString().contains("hidden_rows", "2 hidden");
        Api.Answer skipped = shop.upload("?hidden_rows=skip", sheet);
        assertThat(skipped.at("/accepted") + " " + skipped.at("/hidden_rows")).isEqualTo("1 2");
        assertThat(shop.upload("?hidden_rows=include&dry_run=true&notification_type=offer", sheet)
                        .at("/dry_run/recipients"))
                .isEqualTo("3");

        shop.send("{'notification_type': 'offer', 'audience_id': '" + skipped.at("/audience_id") + "'}")
                .await("DELIVERED");
        assertThat(twilio.calls()).extracting(call -> call.text()).containsExactly("Hi Ben");
    }

    @ParameterizedTest
    @ValueSource(strings = {"users", "consents", "notifications/offer"})
    void aDroppedSheetWithHiddenRowsIsRefusedAsNobodyIsThereToChoose(String folder) throws IOException {
        Files.write(root.resolve("shop/" + folder + "/a.xlsx"), Sheets.withHiddenRows());

        assertThat(resultOf(await("shop/" + folder + "/a.xlsx", "failed"))
                        .path("error")
                        .asString())
                .contains("2 hidden");
        assertThat(hub.count("profile") + hub.count("consent") + hub.count("notification"))
                .isZero();
    }
}
