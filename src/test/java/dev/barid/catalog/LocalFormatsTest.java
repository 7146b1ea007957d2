package dev.barid.catalog;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.retention.DatabaseContents;
import dev.barid.simulator.core.message.MessageCall;
import dev.barid.testing.Api;
import dev.barid.testing.HubTest;
import dev.barid.testing.TypeFiles;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Typed parameters and a profile's attributes, from the request to the text that a recipient reads. */
class LocalFormatsTest extends HubTest {
    @RegisterExtension
    final TypeFiles types = new TypeFiles(hub);

    private void define(String params, String body) {
        types.define("local", """
                class: normal
                channels: [sms]
                params: {%s}
                templates: {1: {sms: {body: "%s"}}}
                """.formatted(params, body));
    }

    private Api.Answer preview(String value, String more) {
        return shop.post(
                "/v1/previews", "{'notification_type': 'local', 'template_params': {'v': " + value + "}" + more + "}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            money    | {'amount': '1234.50', 'currency': 'EUR'} | de    | 1.234,50 €
            money    | {'amount': 1234.5, 'currency': 'eur'}    | en-US | €1,234.50
            money    | '1.234,50 EUR'                           | fr    | 1 234,50 €
            money    | 'INR 1234567'                            | en-IN | ₹12,34,567.00
            money    | '1500 JPY'                               | en    | ¥1,500
            money    | '0.125 USD'                              | en    | $0.125
            number   | 1234567.890                              | de    | 1.234.567,890
            number   | '12,5'                                   | en    | 12.5
            number   | '1,234,567'                              | en-IN | 12,34,567
            datetime | '2026-12-31T19:00:00Z'                   | de    | 31.12.2026, 20:00
            datetime | '2027-07-01T19:00:00Z'                   | de    | 01.07.2027, 21:00
            datetime | '2026-12-31 19:00'                       | de    | 31.12.2026, 19:00
            date     | '2026-12-31'                             | de    | 31. Dezember 2026
            date     | '2026/12/31'                             | ja    | 2026年12月31日
            """)
    void aValueIsWrittenForItsReader(String type, String value, String locale, String text) {
        define("v: {type: " + type + "}", "{{v}}");

        Api.Answer answer = preview(value, ", 'locale': '" + locale + "', 'time_zone': 'Europe/Berlin'");

        assertThat(answer.at("/channels/sms/body")).as(answer.text()).isEqualTo(text);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            money    | {'amount': '1', 'currency': 'EUX'} | template_params.v.currency | no known currency
            money    | {'currency': 'EUR'}                | template_params.v.amount   | is required
            money    | 12.5                               | template_params.v          | an amount and its currency
            number   | 'many'                             | template_params.v          | must be a number
            number   | '1,234'                            | template_params.v          | thousands or a fraction
            number   | true                               | template_params.v          | must be a number
            number   | ''                                 | template_params.v          | must not be empty
            datetime | '31/12/2026 19:00'                 | template_params.v          | the year first
            date     | '2026-02-30'                       | template_params.v          | must be a date
            date     | '31.12.2026'                       | template_params.v          | the year first
            date     | '2026-12-31T19:00:00Z'             | template_params.v          | with no time
            list     | [[[[[[[[['x']]]]]]]]]              | template_params.v          | nested more than 8
            """)
    void aBadValueIsRefusedByName(String type, String value, String field, String reason) {
        define("v: {type: " + type + "}", "Hi");

        Api.Answer answer = preview(value, "");

        assertThat(answer.status()).isEqualTo(422);
        assertThat(answer.errors()).singleElement().asString().startsWith(field).contains(reason);
    }

    @ParameterizedTest
    @CsvSource({"1, en, one", "1.0, en, other", "3, pl, few", "5, pl, many", "0, fr, other"})
    void aPluralFormFollowsTheLanguageOfTheTemplate(String number, String locale, String form) {
        String body =
                "{{#v.one}}one{{/v.one}}{{#v.few}}few{{/v.few}}{{#v.many}}many{{/v.many}}{{#v.other}}other{{/v.other}}";
        types.define("local", """
                class: normal
                channels: [sms]
                params: {v: {type: number}}
                templates: {1: {sms: {body: "%s"}, locales: {pl: {sms: {body: "%1$s"}}}}}
                """.formatted(body));

        assertThat(preview(number, ", 'locale': '" + locale + "'").at("/channels/sms/body"))
                .isEqualTo(form);
    }

    @Test
    void aListsItemsMayBeNestedAndHaveTypedFields() {
        define(
                "v: {type: list, fields: {lines: {type: list, fields: {price: {type: money}}}}}",
                "{{#v}}{{seller.name}}:{{#lines}} {{price}} ({{price.amount}}){{/lines}}{{/v}}");

        Api.Answer answer = preview(
                "[{'seller': {'name': 'Kim'}, 'lines': [{'price': '5 EUR'}, {'price': '7.5 EUR'}]}]",
                ", 'locale': 'de'");

        assertThat(answer.at("/channels/sms/body")).isEqualTo("Kim: 5,00 € (5) 7,50 € (7.5)");
    }

    @Test
    void anItemsOwnUserIsNotTakenForTheRecipient() {
        define("v: {type: list}", "{{user.name}}:{{#v}} {{#user}}{{user.name}}{{/user}}{{^user}}nobody{{/user}}{{/v}}");

        Api.Answer answer = preview("[{'user': {'name': 'Kim'}}, {'other': 1}]", ", 'attributes': {'name': 'Sam'}");

        assertThat(answer.at("/channels/sms/body")).isEqualTo("Sam: Kim nobody");
    }

    @Test
    void aUserIsGreetedByNameInTheirOwnZoneAndAGuestInTheTenants() {
        define(
                "v: {type: datetime}",
                "Hi{{#user.first_name}} {{user.first_name}}{{/user.first_name}}: {{v.date}}, {{v.time}}");
        shop.given(
                "PUT",
                "/v1/users/sam",
                "{'phone': '" + PHONE
                        + "', 'locale': 'de', 'time_zone': 'Asia/Tokyo', 'attributes': {'first_name': '{{v}}', 'salary': 'unshown'}}");

        shop.send("{'notification_type': 'local', 'template_params': {'v': '2026-12-31T19:00:00Z'},"
                        + " 'recipients': ['sam', {'phone': '+447400999999'}]}")
                .await("DELIVERED", "DELIVERED");

        assertThat(twilio.calls())
                .extracting(MessageCall::text)
                .containsExactlyInAnyOrder("Hi {{v}}: 1. Januar 2027, 04:00", "Hi: 31 December 2026, 19:00");
        assertThat(new DatabaseContents(hub).columnsHolding("unshown")).containsExactly("profile.attributes");
    }

    @Test
    void eachRowOfAFileHasItsOwnAmountAndABadOneStopsOnlyItself() {
        types.define(
                "local",
                "{class: bulk, channels: [sms], params: {v: {type: money}}, templates: {1: {sms: {body: '{{v}} in {{v.currency}}'}}}}");
        String audience = shop.audienceOf("phone;locale;v\n" + PHONE + ";de;1.234,5 EUR\n+447400999999;de;lots\n");

        shop.send("{'notification_type': 'local', 'audience_id': '" + audience + "'}")
                .await("DELIVERED", "SUPPRESSED invalid_params");

        assertThat(twilio.calls()).extracting(MessageCall::text).containsExactly("1.234,50 € in EUR");
    }

    private Api.Answer dryRunOf(String cell) {
        String audience = shop.audienceOf("phone;v\n" + PHONE + ";" + cell + "\n");
        return shop.post(
                "/v1/notifications?dry_run=true", "{'notification_type': 'local', 'audience_id': '" + audience + "'}");
    }

    @Test
    void aFilesDateNeedNotStartWithItsYearAndADoubtfulOneSaysWhy() {
        define("v: {type: date}", "{{v}}");

        assertThat(dryRunOf("3/14/2027").at("/sample/sms/body")).isEqualTo("14 March 2027");
        assertThat(dryRunOf("03/04/2027").at("/examples/0/detail")).contains("its day or its month first");
    }

    @Test
    void aDryRunMasksEachFieldOfASecretAmount() {
        define("v: {type: money, secret: true}", "{{v}} {{v.amount}} {{v.currency}}");

        Api.Answer answer = dryRunOf("5 EUR");

        assertThat(answer.at("/sample/sms/body")).as(answer.text()).isEqualTo("***** ***** *****");
    }

    @Test
    void aDryRunCountsAMailWhoseReplyAddressIsASecretAndShowsNoSample() {
        types.define("local", """
                {class: bulk, channels: [email], params: {v: {secret: true}},
                 templates: {1: {email: {subject: Hi, text: Hi, reply_to: "{{v}}"}}}}""");
        String audience = shop.audienceOf("email,v\n" + EMAIL + ",seller@example.org\n");

        Api.Answer answer = shop.post(
                "/v1/notifications?dry_run=true", "{'notification_type': 'local', 'audience_id': '" + audience + "'}");

        assertThat(answer.at("/would_send/email")).as(answer.text()).isEqualTo("1");
        assertThat(answer.text()).doesNotContain("seller@");
    }

    @Test
    void aDigestsItemsAreWrittenForItsReaderToo() {
        types.define("local", """
                class: normal
                params: {v: {type: money}}
                steps: [{digest: {window: 1m}}, {send: [sms]}]
                templates: {1: {sms: {body: "{{user.name}}: {{#digest.items}}{{v}}; {{/digest.items}}{{digest.count}}"}}}
                """);
        shop.given("PUT", "/v1/users/sam", "{'phone': '" + PHONE + "', 'locale': 'de', 'attributes': {'name': 'Sam'}}");
        for (String amount : new String[] {"1", "2.5"}) {
            shop.send("{'notification_type': 'local', 'template_params': {'v': '" + amount
                    + " EUR'}, 'recipients': ['sam']}");
            hub.clock.advance(Duration.ofSeconds(1));
        }

        hub.advance(Duration.ofMinutes(1));

        eventually(() ->
                assertThat(twilio.calls()).extracting(MessageCall::text).containsExactly("Sam: 1,00 €; 2,50 €; 2"));
    }
}
