package dev.barid.simulator.twilio;

import dev.barid.simulator.core.http.FormCodec;
import dev.barid.simulator.core.http.HttpUrl;
import dev.barid.simulator.core.receipt.WebhookRetries;
import dev.barid.simulator.core.receipt.WebhookRetries.Failure;
import java.net.URI;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A {@code StatusCallback} URL, parsed.
 *
 * @param url what is called and signed: the URL as given, less its user and its fragment
 * @param retries what the fragment asks for
 */
record TwilioCallbackUrl(URI url, @Nullable String userInfo, WebhookRetries retries) {
    private static final int MAX_RETRIES = 5;
    private static final int MAX_MILLIS = 15_000;

    /** Null for a URL that Twilio refuses. */
    static @Nullable TwilioCallbackUrl parse(String text) {
        URI given = HttpUrl.parse(text);
        if (given == null) {
            return null;
        }
        String hostAndPort =
                given.getRawAuthority().substring(given.getRawAuthority().lastIndexOf('@') + 1);
        String query = given.getRawQuery() == null ? "" : "?" + given.getRawQuery();
        URI url = URI.create(given.getScheme() + "://" + hostAndPort + given.getRawPath() + query);
        return new TwilioCallbackUrl(url, given.getUserInfo(), retriesOf(FormCodec.decode(given.getRawFragment())));
    }

    private static WebhookRetries retriesOf(Map<String, String> overrides) {
        Set<Failure> on = Arrays.stream(overrides.getOrDefault("rp", "ct").split(",", -1))
                .flatMap(TwilioCallbackUrl::failuresNamed)
                .collect(Collectors.toUnmodifiableSet());
        return new WebhookRetries(
                number(overrides.get("rc"), 1, MAX_RETRIES),
                on,
                Duration.ofMillis(number(overrides.get("rt"), MAX_MILLIS, MAX_MILLIS)),
                Duration.ofMillis(number(overrides.get("tt"), MAX_MILLIS, MAX_MILLIS)));
    }

    private static Stream<Failure> failuresNamed(String policy) {
        return switch (policy) {
            case "ct" -> Stream.of(Failure.NO_CONNECTION);
            case "rt" -> Stream.of(Failure.NO_ANSWER);
            case "4xx" -> Stream.of(Failure.CLIENT_ERROR);
            case "5xx" -> Stream.of(Failure.SERVER_ERROR);
            case "all" ->
                Stream.of(Failure.values())
                        .filter(failure -> failure != Failure.NOT_200 && failure != Failure.REDIRECT);
            default -> Stream.empty();
        };
    }

    private static int number(@Nullable String text, int byDefault, int max) {
        return text != null && text.matches("\\d{1,9}") ? Math.min(Integer.parseInt(text), max) : byDefault;
    }
}
