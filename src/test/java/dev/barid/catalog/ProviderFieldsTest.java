package dev.barid.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.catalog.reader.CatalogReader;
import dev.barid.infra.Json;
import dev.barid.infra.input.ConfigFiles;
import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.simulator.core.message.MessageCall;
import dev.barid.testing.Api;
import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import dev.barid.testing.TestHome;
import dev.barid.testing.TypeFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The fields of a template that speak to the provider, from the type's file to the provider's door. */
class ProviderFieldsTest extends HubTest {

    @RegisterExtension
    final TypeFiles types = new TypeFiles(hub);

    private void define(String channel, String fields) {
        types.define("spoken", """
                class: normal
                channels: [%s]
                params: {who: {default: ""}, other: {default: ""}, own: {}}
                templates: {1: {%1$s: {%s}}}
                """.formatted(channel, fields));
    }

    private String request(String who, String other) {
        return Json.text(Map.of(
                "notification_type", "spoken",
                "recipients", List.of(Map.of("email", EMAIL)),
                "template_params", Map.of("who", who, "other", other, "own", EMAIL)));
    }

    @Test
    void aMailHasItsOwnSenderReplyAddressCopiesAndHeaders() {
        define("email", """
                subject: Hi, text: Hello, from: "{{who}} via Acme <likes@acme.example>", reply_to: "{{other}}",
                  cc: ["{{other}}", "{{own}}"], bcc: audit@acme.example, headers: {X-Campaign: "likes {{who}}", X-None: "{{^who}}x{{/who}}"}""");

        shop.send(request("Kim, <k@evil.example> Lée", "kim@example.org")).await("PROVIDER_ACCEPTED");

        assertThat(smtp.calls())
                .extracting(MessageCall::to)
                .containsExactly(EMAIL, "kim@example.org", "audit@acme.example");
        assertThat(smtp.calls()).allSatisfy(call -> {
            assertThat(call.from()).isEqualTo("likes@acme.example");
            assertThat(call.fields())
                    .containsEntry("Reply-To", "kim@example.org")
                    .containsEntry("Cc", "kim@example.org")
                    .containsEntry("X-Campaign", "likes Kim, <k@evil.example> Lée")
                    .doesNotContainKeys("Bcc", "X-None", "List-Unsubscribe");
        });
    }

    @Test
    void anAccountThatServesSomeTypesTakesThoseAndNoOther() throws IOException {
        define("email", "subject: Hi, text: Hello");
        Path file = hub.home.providers().resolve("own.yaml");
        Files.writeString(
                file,
                Files.readString(hub.home.providers().resolve("smtp.yaml")).replaceAll("(?m)^priority:.*", "")
                        + "\npriority: 0\nserves: {types: ['spo*']}\n");
        try {
            hub.admin().given("POST", "/admin/v1/reload", "");

            Sent served = shop.send(request("", "")).await("PROVIDER_ACCEPTED");
            Sent other = shop.sendCode("letter", "{'email': '" + EMAIL + "'}").await("PROVIDER_ACCEPTED");

            assertThat(Stream.of(served, other)
                            .map(sent ->
                                    sent.deliveries().get(0).path("provider").asString()))
                    .containsExactly("own", "smtp");
        } finally {
            Files.delete(file);
        }
    }

    @Test
    void aFieldThatRendersEmptyIsLeftOut() {
        define("email", "subject: Hi, text: Hello, from: '{{who}}', reply_to: '{{who}}', cc: ['{{other}}']");

        shop.send(request("", "")).await("PROVIDER_ACCEPTED");

        assertThat(smtp.calls())
                .singleElement()
                .satisfies(call -> assertThat(call.fields())
                        .containsKeys("From", "List-Unsubscribe")
                        .doesNotContainKeys("Cc", "Reply-To"));
    }

    @Test
    void aCopyThatTheRelayRefusesSaysNothingOfTheRecipient() {
        define("email", "subject: Hi, text: Hello, cc: ['{{other}}', kim@acme.example]");

        shop.send(request("", smtp.recipientFor(ForcedOutcome.INVALID_RECIPIENT)))
                .await("PROVIDER_ACCEPTED");

        assertThat(smtp.calls())
                .filteredOn(MessageCall::accepted)
                .extracting(MessageCall::to)
                .containsExactly(EMAIL, "kim@acme.example");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cc: ["{{other}}"]          | a@example.org~b@example.org  | cc would hold a line break
            cc: ["{{other}}"]          | a@example.org, b@example.org | cc would not be one address
            reply_to: "{{other}}"      | a@example.org~Bcc: b         | reply_to would hold a line break
            headers: {X-A: "{{other}}"} | a~Bcc: b@example.org        | headers.X-A would hold a line break
            """)
    void noValueBreaksOutOfItsHeader(String field, String value, String reason) {
        define("email", "subject: Hi, text: Hello, " + field);

        Api.Answer answer = shop.post("/v1/notifications", request("", value.replace("~", "\r\n")));

        assertThat(answer.status()).isEqualTo(422);
        assertThat(answer.text()).contains("template_params.other", reason);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            badge: "{{other}}" | many                   | badge would not be a whole number
            image: "{{other}}" | http://shop.example/a  | image would not be an https link
            """)
    void aPushThatItsServiceWouldRefuseIsRefusedAtOnce(String field, String value, String reason) {
        define("push", "body: Hi, " + field);

        assertThat(shop.post("/v1/notifications", request("", value)).text()).contains(reason);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            email | subject: a, text: b, headers: {Bcc: c}                  | headers.Bcc
            email | subject: a, text: b, from: nobody                       | email.from
            email | subject: a, text: "{{unsubscribe_url}}", cc: a@b.example | could unsubscribe the recipient
            push  | body: a, interruption_level: loud                       | push.interruption_level
            push  | data_only: android                                      | push.body
            inbox | body: a, badge: 1                                       | inbox.badge
            sms   | body: "{{unread_count}} new"                            | for sms, but only a push has it
            """)
    void checkNamesAFieldThatCannotWork(String channel, String fields, String fault, @TempDir Path folder) {
        ConfigFiles files = TestHome.in(folder)
                .with(
                        "catalog/types/t.yaml",
                        "{class: normal, channels: [%s], templates: {1: {%1$s: {%s}}}}".formatted(channel, fields))
                .files();

        CatalogReader.read(files);

        assertThat(files.faults()).anyMatch(line -> line.contains("t.yaml") && line.contains(fault));
    }
}
