package dev.barid.simulator.sendgrid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.sendgrid.Method;
import com.sendgrid.Request;
import com.sendgrid.Response;
import com.sendgrid.SendGrid;
import com.sendgrid.helpers.eventwebhook.EventWebhook;
import com.sendgrid.helpers.eventwebhook.EventWebhookHeader;
import com.sendgrid.helpers.mail.Mail;
import com.sendgrid.helpers.mail.objects.Attachments;
import com.sendgrid.helpers.mail.objects.Content;
import com.sendgrid.helpers.mail.objects.Email;
import com.sendgrid.helpers.mail.objects.Personalization;
import dev.barid.simulator.CallbackServer;
import dev.barid.simulator.SimulatorFixture;
import dev.barid.simulator.TestSimulator;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ReceiptMode;
import dev.barid.simulator.core.message.MessageCall;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.security.Security;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.codec.digest.DigestUtils;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The simulator as SendGrid's own SDK sees it. */
class SendGridSdkTest extends SimulatorFixture {
    @BeforeAll
    static void addTheSdksCryptography() {
        Security.addProvider(new BouncyCastleProvider());
    }

    @AfterAll
    static void removeIt() {
        Security.removeProvider(BouncyCastleProvider.PROVIDER_NAME);
    }

    private static Mail mail() {
        return new Mail(
                new Email("hello@shop.example"), "Hi", new Email("sam@example.org"), new Content("text/plain", "ж"));
    }

    private Response send(String key, Mail mail) throws IOException {
        var client = new SendGrid(key, true);
        client.setHost(simulator.url().getAuthority());
        var request = new Request();
        request.setMethod(Method.POST);
        request.setEndpoint("mail/send");
        request.setBody(mail.build());
        return client.api(request);
    }

    private static boolean sdkAccepts(String body, String signature, String timestamp) throws Exception {
        var verifier = new EventWebhook();
        return verifier.VerifySignature(
                verifier.ConvertPublicKeyToECDSA(TestSimulator.SENDGRID_VERIFICATION_KEY), body, signature, timestamp);
    }

    @Test
    void theSdksMailIsAcceptedWithAnIdAndNoBody() throws IOException {
        Mail mail = mail();
        mail.addAttachments(
                new Attachments.Builder("ж.txt", "YQ==").withType("text/plain").build());

        Response response = send(TestSimulator.SENDGRID_API_KEY, mail);

        MessageCall call = simulator.sendGrid().callsTo("sam@example.org").get(0);
        assertThat(response.getStatusCode()).isEqualTo(202);
        assertThat(response.getBody()).isNullOrEmpty();
        assertThat(response.getHeaders()).containsValue(call.messageId());
        assertThat(call.text()).isEqualTo("ж");
        assertThat(call.fields())
                .containsEntry("attachments.0.filename", "ж.txt")
                .containsEntry("attachments.0.sha256", DigestUtils.sha256Hex("a"));
    }

    private static Personalization entry(String to, String name) {
        var entry = new Personalization();
        entry.addTo(new Email(to));
        entry.addSubstitution("-name-", name);
        return entry;
    }

    @Test
    void eachPersonalizationIsAMailWithItsOwnSubstitutions() throws IOException {
        Mail mail = mail();
        mail.setSubject("Hi -name-");
        mail.addPersonalization(entry("kim@example.org", "Kim"));

        assertThat(send(TestSimulator.SENDGRID_API_KEY, mail).getStatusCode()).isEqualTo(202);

        assertThat(simulator.sendGrid().calls())
                .extracting(call -> call.to() + " " + call.subject())
                .containsExactly("sam@example.org Hi -name-", "kim@example.org Hi Kim");
    }

    @Test
    void badPersonalizationsCostTheWholeRequestAndAreNamedByIndex() throws IOException {
        Mail mail = mail();
        mail.addPersonalization(entry("nobody", "x"));
        mail.addPersonalization(entry("SAM@example.org", "x"));
        mail.addPersonalization(entry("kim@example.org", "ж".repeat(5_000)));

        Response response = send(TestSimulator.SENDGRID_API_KEY, mail);

        assertThat(JsonMapper.shared().readTree(response.getBody()).findValuesAsString("field"))
                .containsExactly(
                        "personalizations.1.to.0.email", "personalizations.2.to", "personalizations.3.substitutions");
        assertThat(simulator.sendGrid().calls()).hasSize(4).noneMatch(MessageCall::accepted);
    }

    @Test
    void aWrongKeyGets401() throws IOException {
        assertThat(send("SG.wrong", mail()).getStatusCode()).isEqualTo(401);
    }

    @Test
    void aMistakeGets400ThatNamesItsField() {
        Map<String, Consumer<Mail>> mistakes = Map.of(
                "from.email", mail -> mail.setFrom(new Email("nobody")),
                "subject", mail -> mail.setSubject(null),
                "headers", mail -> mail.addHeader("Reply-To", "a@shop.example"),
                "content", mail -> mail.getContent().add(0, new Content("text/html", "<p>first</p>")),
                "attachments",
                        mail -> mail.addAttachments(new Attachments.Builder("a", "YQ==")
                                .withType("text/csv; a=b")
                                .build()));

        assertThat(mistakes.keySet()).allSatisfy(field -> {
            Mail mail = mail();
            mistakes.get(field).accept(mail);
            Response response = send(TestSimulator.SENDGRID_API_KEY, mail);
            assertThat(response.getStatusCode()).isEqualTo(400);
            assertThat(JsonMapper.shared()
                            .readTree(response.getBody())
                            .at("/errors/0/field")
                            .asString())
                    .isEqualTo(field);
        });
    }

    @Test
    void theSimulatorsKeyIsThatOfTheTestVector() throws Exception {
        assertThat(sdkAccepts(
                        "[{\"email\":\"a@example.com\",\"event\":\"delivered\",\"sg_event_id\":\"e1\",\"timestamp\":1700000000}]\r\n",
                        "MEYCIQC07fKaTEpXMCBbmqPwTf1iu77mDUbe1/8DMNGyK5+bggIhAIhYVWK4TrqO1lT9ul3axNiQ2k+YLKsxq+RGef+XUwOr",
                        "1700000005"))
                .isTrue();
    }

    @Test
    void eventsComeInBatchesThatTheSdkVerifiesAndAreRetriedOnAnError() throws IOException {
        try (var hub = new CallbackServer()) {
            hub.answerFirstWith(503);
            assertThat(start(HttpRequest.newBuilder(simulator.url().resolve("/simulator/sendgrid/webhook"))
                                    .PUT(HttpRequest.BodyPublishers.ofString("{\"url\": \"" + hub.url() + "\"}")))
                            .join()
                            .statusCode())
                    .isEqualTo(204);
            simulator.sendGrid().setFaults(Faults.NONE.withReceipts(ReceiptMode.BEFORE_REPLY));
            Mail mail = mail();
            mail.addCustomArg("order", "A-1");

            send(TestSimulator.SENDGRID_API_KEY, mail);

            assertThat(hub.posts).allSatisfy(post -> {
                String signature = post.headers().getFirst(EventWebhookHeader.SIGNATURE.toString());
                String timestamp = post.headers().getFirst(EventWebhookHeader.TIMESTAMP.toString());
                assertThat(sdkAccepts(post.body(), signature, timestamp)).isTrue();
                assertThat(sdkAccepts(post.body().strip(), signature, timestamp))
                        .isFalse();
            });
            List<JsonNode> events = hub.posts.stream()
                    .flatMap(post -> JsonMapper.shared().readTree(post.body()).valueStream())
                    .toList();
            assertThat(events)
                    .extracting(event -> event.path("event").asString())
                    .containsExactly("processed", "processed", "delivered");
            assertThat(events).allSatisfy(event -> {
                assertThat(event.path("order").asString()).isEqualTo("A-1");
                assertThat(event.path("sg_message_id").asString())
                        .startsWith(simulator.sendGrid().calls().get(0).messageId() + ".");
            });
        }
    }

    @Test
    void aWebhookThatIsNotSpeltAsLoopbackIsRefused() throws IOException {
        try (var hub = new CallbackServer()) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> simulator.sendGrid().postEventsTo(URI.create(hub.urlInDisguise())));
        }
    }
}
