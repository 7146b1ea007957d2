package dev.barid.simulator.core.receipt;

import dev.barid.simulator.core.http.SimulatedReply;
import dev.barid.simulator.core.receipt.WebhookRetries.Failure;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Posts to a webhook and waits for the answer, retrying as the provider would. */
public final class WebhookPoster {
    private static final Logger LOG = LoggerFactory.getLogger(WebhookPoster.class);
    private static final Duration PAUSE_BETWEEN_TRIES = Duration.ofMillis(100);

    // Shared by all simulators, as Java 17 cannot close a client. A proxy or a redirect could leave the machine.
    private static final HttpClient CLIENT = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .followRedirects(HttpClient.Redirect.NEVER)
            .connectTimeout(Duration.ofSeconds(5))
            .build();

    private record Answer(int status, @Nullable Failure failure) {}

    private WebhookPoster() {}

    /** Returns the status of the last answer, or {@link SimulatedReply#NO_STATUS}. */
    static int post(WebhookPost receipt, BooleanSupplier stillWanted) throws InterruptedException {
        WebhookRetries retries = receipt.retries();
        long deadline = System.nanoTime() + retries.totalTime().toNanos();
        int status = SimulatedReply.NO_STATUS;
        for (int retriesMade = 0; stillWanted.getAsBoolean(); retriesMade++) {
            long timeout =
                    Math.min(deadline - System.nanoTime(), retries.readTimeout().toNanos());
            if (timeout <= 0) {
                break;
            }
            Answer answer = tryOnce(receipt, Duration.ofNanos(timeout));
            status = answer.status();
            Failure failure = answer.failure();
            if (failure == null) {
                break;
            }
            if (!retries.allowAnother(retriesMade, failure)) {
                LOG.debug("A receipt is lost after {} retries: {}", retriesMade, failure);
                break;
            }
            Thread.sleep(PAUSE_BETWEEN_TRIES.toMillis());
        }
        return status;
    }

    /** Returns the status of the answer. */
    public static int postOnce(WebhookPost receipt) {
        try {
            return statusOf(receipt, receipt.retries().readTimeout());
        } catch (IOException e) {
            throw new UncheckedIOException("the webhook did not answer", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new UncheckedIOException(new InterruptedIOException());
        }
    }

    private static int statusOf(WebhookPost receipt, Duration timeout) throws IOException, InterruptedException {
        var request = HttpRequest.newBuilder(receipt.url())
                .timeout(timeout)
                .POST(HttpRequest.BodyPublishers.ofString(receipt.body()));
        receipt.headers().forEach(request::header);
        return CLIENT.send(request.build(), HttpResponse.BodyHandlers.discarding())
                .statusCode();
    }

    private static Answer tryOnce(WebhookPost receipt, Duration timeout) throws InterruptedException {
        try {
            int status = statusOf(receipt, timeout);
            Failure failure = switch (status / 100) {
                case 3 -> Failure.REDIRECT;
                case 4 -> Failure.CLIENT_ERROR;
                case 5 -> Failure.SERVER_ERROR;
                default -> status == 200 ? null : Failure.NOT_200;
            };
            return new Answer(status, failure);
        } catch (ConnectException | HttpConnectTimeoutException e) {
            return new Answer(SimulatedReply.NO_STATUS, Failure.NO_CONNECTION);
        } catch (IOException e) {
            return new Answer(SimulatedReply.NO_STATUS, Failure.NO_ANSWER);
        }
    }
}
