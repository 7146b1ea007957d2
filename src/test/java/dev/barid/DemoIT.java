package dev.barid;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.testing.Api;
import dev.barid.testing.BaridProcess;
import dev.barid.testing.Chromium;
import dev.barid.testing.Sent;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoIT {
    @Test
    void theDemoDeliversALoginCodeAndPrintsACurlThatWorks(@TempDir Path folder) throws Exception {
        try (var demo = new BaridProcess(
                Map.of(), "demo", "--home", folder.resolve("demo").toString())) {
            String printed = demo.await("Ctrl-C").output();
            String curl = printed.lines()
                    .filter(line -> line.startsWith("curl "))
                    .findFirst()
                    .orElseThrow();
            List<String> words = Pattern.compile("'([^']*)'|\\S+")
                    .matcher(curl)
                    .results()
                    .map(word -> requireNonNullElse(word.group(1), word.group()))
                    .toList();
            URI url = URI.create(words.get(1));

            Sent sent = new Api(
                            URI.create("http://" + url.getAuthority()),
                            words.get(3).replace("Authorization: ", ""))
                    .send(words.get(words.size() - 1));

            assertThat(printed)
                    .containsSubsequence(
                            "all four channels",
                            "sms is DELIVERED",
                            "email is PROVIDER_ACCEPTED",
                            "push is PROVIDER_ACCEPTED",
                            "push is PROVIDER_ACCEPTED",
                            "inbox is DELIVERED",
                            "Lee's like is WAITING",
                            "2 people liked",
                            "it is CANCELLED")
                    .contains("handed to apns", "handed to fcm")
                    .doesNotContain("WARN", "ERROR");
            assertThat(url).hasPath("/v1/notifications");
            sent.await("DELIVERED");
            String home = folder.resolve("demo").toString();
            try (var status = new BaridProcess(Map.of(), "status", sent.id(), "--home", home);
                    var providers = new BaridProcess(Map.of(), "providers", "--home", home)) {
                assertThat(status.await("1 DELIVERED").exitCode()).isZero();
                assertThat(providers.await("ACTIVE").exitCode()).isZero();
            }
            Chromium.withPage(page -> {
                page.navigate(Pattern.compile("http\\S+inbox_token=\\S+")
                        .matcher(printed)
                        .results()
                        .findFirst()
                        .orElseThrow()
                        .group());
                assertThat(page.getByText("Order A-1042").innerText()).isEqualTo("Order A-1042 is on its way.");
            });
        }
    }
}
