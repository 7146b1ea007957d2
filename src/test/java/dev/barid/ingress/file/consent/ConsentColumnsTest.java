package dev.barid.ingress.file.consent;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.ingress.file.drop.DropFolderTestBase;
import dev.barid.simulator.core.tracking.TrackingSimulator;
import dev.barid.testing.Api;
import dev.barid.testing.Sent;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The headings and values follow real products' exports. The people are made up. */
@Tag("slow")
class ConsentColumnsTest extends DropFolderTestBase {
    private static final String SHOPIFY = """
            Customer ID,First Name,Email,Accepts Email Marketing,Default Address Phone,Phone,Accepts SMS Marketing,Tax Exempt
            '71,Ada,ada@example.org,yes,,'+447400100001,yes,no
            '72,Ben,ben@example.org,no,,'+447400100002,no,no
            '73,Cy,cy@example.org,yes,,'+447400100003,no,no
            """;

    private Api.Answer upload(String kind, String file) {
        return kind.equals("audience") ? shop.upload(file) : shop.postExactly("/v1/imports/" + kind, file);
    }

    private Sent send(String type, String audience) {
        return shop.send("{'notification_type': '%s', 'audience_id': '%s'%s}"
                .formatted(type, audience, type.equals("both") ? "" : ", 'template_params': {'code': '1'}"));
    }

    /** Which of an e-mail campaign, an SMS campaign and a service message on both channels would be sent. */
    private String reached(String to) {
        var reached = new ArrayList<String>();
        for (String type : List.of("letter", "news", "both")) {
            String params = type.equals("both") ? "" : "'template_params': {'code': '1'}, ";
            shop
                    .post(
                            "/v1/notifications?dry_run=true",
                            "{'notification_type': '" + type + "', " + params + to + "}")
                    .json()
                    .path("would_send")
                    .propertyNames()
                    .stream()
                    .sorted()
                    .forEach(channel -> reached.add(type.equals("both") ? "service-" + channel : channel));
        }
        return String.join(" ", reached).replace("service-email service-sms", "service");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            Accepts Email Marketing,Accepts SMS Marketing        | no,yes                                 | sms service
            Accepts Email Marketing,Accepts SMS Marketing        | yes,no                                 | email service
            Accepts Marketing                                    | no                                     | service
            OPTIN_TIME,OPTIN_IP,UNSUB_TIME,UNSUB_CAMPAIGN_ID,UNSUB_REASON | 2025-01-02 10:00:00,10.0.0.1,2025-06-03 08:30:00,a1,NORMAL | sms service
            OPTIN_TIME,CLEAN_TIME,CLEAN_CAMPAIGN_TITLE           | 2025-01-02 10:00:00,2025-06-03 08:30:00,Spring | sms service
            Marketing permissions                                | "Email, Direct Mail"                   | email service
            attributes,status,created_at                         | {},blocklisted,2025-01-02 10:00:00 +0000 UTC | sms service
            attributes,status,created_at                         | {},enabled,2025-01-02 10:00:00 +0000 UTC | email sms service
            Email Marketing Consent,Email Marketing Consent Timestamp,Email Suppressions,SMS Marketing Consent,SMS Transactional Consent | SUBSCRIBED,2025-01-02T10:00:00Z,[],NEVER_SUBSCRIBED,NEVER_SUBSCRIBED | email service
            Email Marketing Consent,Email Suppressions           | SUBSCRIBED,"[{""reason"": ""HARD_BOUNCE""}]" | sms service
            SMS Transactional Consent                            | UNSUBSCRIBED                           | email service-email
            Unsubscribed from all email,Marketing contact status | true,Marketing contact                 | sms service
            Opted out of email: Marketing Information,Lead Status | Yes,Open                              | sms service
            Marketing contact status,Marketing emails opened     | Non-marketing contact,1                | service
            HasOptedOutOfEmail,HasOptedOutOfFax,DoNotCall        | true,false,false                       | sms service
            HasOptedOutOfEmail,HasOptedOutOfFax,DoNotCall        | false,true,true                        | email sms service
            SMS_Opt_Out__c                                       | 1                                      | email service
            Email Opt Out,Unsubscribed Mode,Unsubscribed Time    | false,Unsubscribe Link,2025-06-03 08:30:00 | sms service
            EMAIL_BLACKLISTED,SMS_BLACKLISTED,DOUBLE_OPT-IN      | No,Yes,No                              | email service
            _BLOCKLISTED,OPT_IN                                  | ['sms_marketing'],Yes                  | email service
            status,reason                                        | 5.1.1,No such user                     | sms service
            Email subscription status,SMS subscription status    | subscribed,nonSubscribed               | email service
            Email opt-in date,Email opt-out date                 | 2025-01-02,2025-06-03                  | sms service
            Email opt-in date,Email opt-out date                 | 2025-07-02,2025-06-03                  | email sms service
            Email status,Email permission status                 | Unsubscribed,Implied                   | sms service
            Email status,Email permission status                 | Active,Express                         | email sms service
            Confirmed Opt-Out Date,Confirmed Opt-Out Source      | 2025-06-03 08:30:00,Contact            | service
            Email subscriber status,SMS subscriber status        | Never subscribed,Subscribed            | sms service
            Do not allow Bulk Emails,Do not allow Emails         | Do Not Allow,Allow                     | sms service
            Do not text                                          | x                                      | email service-email
            Newsletter                                           | nein                                   | sms service
            OK to email,Unsubscribe URL                          | N,https://example.org/u                | sms service
            Subscribed,Tags                                      | yes,"vip, unsubscribed"                | service
            """)
    void eachNoHoldsForItsOwnChannelAndLeavesServiceMessagesAloneInEveryKindOfImport(
            String headings, String cells, String expected) {
        int person = 0;
        for (String kind : List.of("audience", "users", "consents")) {
            String phone = phones(++person, 1)[0];
            Api.Answer answer = upload(
                    kind,
                    "Customer ID,Email,Phone,%s\n%s,%2$s@example.org,%s,%s\n".formatted(headings, kind, phone, cells));

            assertThat(answer.status()).as(answer.text()).isLessThan(300);
            assertThat(answer.rowErrors()).as(kind).isEmpty();
            assertThat(reached(
                            kind.equals("audience")
                                    ? "'audience_id': '" + answer.at("/audience_id") + "'"
                                    : "'recipients': [{'email': '%s@example.org', 'phone': '%s'}]"
                                            .formatted(kind, phone)))
                    .as(kind)
                    .isEqualTo(expected);
        }
    }

    @Test
    void aCampaignToAShopsExportReachesEachPersonOnlyWhereTheyAgreed() {
        String audience = shop.audienceOf(SHOPIFY);

        send("news", audience).await("DELIVERED", "SUPPRESSED opted_out", "SUPPRESSED opted_out");
        send("letter", audience).await("PROVIDER_ACCEPTED", "SUPPRESSED opted_out", "PROVIDER_ACCEPTED");
        send("plain", audience).awaitAll("DELIVERED", 3);
    }

    @Test
    void soDoesADroppedOne() throws IOException {
        sentBy(drop("other/notifications/offer/shop.csv", SHOPIFY, "done"))
                .await("DELIVERED", "SUPPRESSED opted_out", "SUPPRESSED opted_out");
    }

    @Test
    void noFallbackGoesToARefusedAddress() {
        String audience =
                shop.audienceOf("phone,email,do not email,do not text\n,a@example.org,yes,no\n,b@example.org,no,yes\n");

        send("chain", audience).await("SUPPRESSED no_address", "SUPPRESSED no_address", "PROVIDER_ACCEPTED");
        assertThat(smtp.calls()).extracting(call -> call.to()).containsExactly("b@example.org");
    }

    @Test
    void aNoInALaterRowHoldsForThatPersonAndChannelButNotForSomeoneWhoSharesTheirPhone() {
        String audience = shop.audienceOf("""
                email,phone,Accepts Email Marketing
                a@example.org,07400100001,yes
                b@example.org,07400100001,yes
                A@example.org,,no
                """);

        send("letter", audience).await("SUPPRESSED opted_out", "PROVIDER_ACCEPTED");
        send("news", audience).await("DELIVERED", "SUPPRESSED duplicate");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Werbeeinwilligung",
                "GDPR",
                "Partner opt-in 2024",
                "Happy to get our offers?",
                "Darf kontaktiert werden"
            })
    void anUnknownColumnThatLooksLikeConsentRefusesTheFileByName(String heading) {
        String file =
                "user_id,phone,tracking number,code,%s\nu1,%s,1ZX00T570300004219,1,no\n".formatted(heading, PHONE);

        for (String kind :
                List.of("audience", "users", "consents", "shipments", "notifications?notification_type=news")) {
            Api.Answer answer = upload(kind, file);
            assertThat(answer.status()).as(kind).isEqualTo(422);
            assertThat(answer.at("/detail")).contains(heading, "rename");
        }
        assertThat(hub.count("profile") + hub.count("consent") + hub.count("shipment") + hub.count("notification"))
                .isZero();
    }

    @Test
    void columnsThatOnlyShareAWordWithConsentAreLeftAlone() {
        String audience = shop.audienceOf("""
                email,phone,Subscription plan,Subscription status,Promo,Campaign,Status,Verified Email,Contact no,Adoption,Accepted,Marketing source,Service,Contacted,Mailing State
                a@example.org,07400100001,Gold,past_due,SAVE10,0,pending,false,12,no,no,Radio,no,no,ON
                """);

        assertThat(reached("'audience_id': '" + audience + "'")).isEqualTo("email sms service");
    }

    @Test
    void aSuppressionListMayHaveColumnsOfItsOwn() {
        upload("consents", "email,State,Category,Unsubscribe reason\na@example.org,NY,VIP,\n");

        assertThat(reached("'recipients': [{'email': 'a@example.org'}]")).isEmpty();
    }

    @Test
    void aListOfSubscribersIsNotTakenForASuppressionList() {
        assertThat(upload("consents", "Email Address,OPTIN_TIME\na@example.org,2025-01-02 10:00:00\n")
                        .at("/detail"))
                .contains("OPTIN_TIME");
        assertThat(hub.count("consent")).isZero();
    }

    @Test
    void aShipmentIsFollowedButNobodyWhoRefusesItsNewsIsTold() {
        Api.Answer answer = upload("shipments", """
                tracking number,order,phone,first name,Accepts SMS Marketing,Do not contact
                LV10000001,A-1,07400100001,Ada,no,
                LV10000002,A-2,07400100002,Ben,no,yes
                """);
        hub.settle();
        Stream.of("LV10000002", "LV10000001")
                .forEach(number ->
                        hub.simulator.track17().scan(number, TrackingSimulator.Stage.DELIVERED, hub.clock.instant()));

        assertThat(answer.rowErrors())
                .singleElement()
                .asString()
                .startsWith("3 Do not contact: marks this person as opted out");
        eventually(
                () -> assertThat(shop.get("/v1/shipments").json().path("data").findValuesAsString("status"))
                        .containsOnly("DELIVERED"));
        hub.settle();
        assertThat(twilio.calls()).extracting(call -> call.to()).containsExactly("+447400100001");
    }
}
