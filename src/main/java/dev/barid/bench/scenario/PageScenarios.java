package dev.barid.bench.scenario;

import dev.barid.bench.measure.Figure;
import dev.barid.bench.measure.Latencies;
import dev.barid.bench.rig.BenchAccount;
import dev.barid.bench.rig.BenchEnvironment;
import dev.barid.bench.rig.HubSetup;
import dev.barid.bench.rig.MonthFiller;
import dev.barid.bench.rig.Rig;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.web.util.HtmlUtils;

/** What the console's pages and the API's lists cost on a new hub, and on the same hub with a month of history. */
final class PageScenarios {
    private static final int READINGS = 15;

    /** A reader notices no less than this. */
    private static final int MILLIS_ADDED_AT_MOST = 100;

    private static final List<String> PATHS = List.of(
            "/console",
            "/console?range=30d",
            "/console/accounts/provider",
            "/console/messages",
            "/console/messages?state=failed&class=transactional",
            "/console/messages?state=waiting",
            "/console/messages?state=EXPIRED",
            "/console/messages?tenant=other",
            "/console/messages?type=notice",
            "/console/parcels",
            "/console/campaigns",
            "/console/reports",
            "/console/attention",
            "/console/catalog",
            "/console/actions",
            "/v1/deliveries",
            "/v1/deliveries?state=FAILED_PERMANENT",
            "/v1/deliveries?state=UNKNOWN",
            "/v1/deliveries?channel=email",
            "/v1/users/user-7/deliveries",
            "/v1/users/user-7/export",
            "/v1/users/user-7/preferences/effective",
            "/v1/shipments?late=true",
            "/v1/shipments?silent_for=72h",
            "/v1/shipments?status=EXCEPTION",
            "/v1/shipments?user_id=user-7");

    private PageScenarios() {}

    static List<Figure> withHistory(BenchEnvironment environment, long deliveries)
            throws IOException, InterruptedException {
        Rig rig = environment.startHub(HubSetup.of(BenchAccount.MOCK_SMS));
        sendModels(rig);
        Map<String, String> paths = pathsByName(rig);
        paths.values().forEach(path -> medianMillis(rig, path));
        var before = new LinkedHashMap<String, Double>();
        paths.forEach((name, path) -> before.put(name, medianMillis(rig, path)));

        new MonthFiller(environment, deliveries).fill();

        var figures = new ArrayList<Figure>();
        before.forEach((name, millis) -> figures.add(Figure.atMost(
                name + " (new: " + Figure.format(millis) + ")",
                medianMillis(rig, paths.getOrDefault(name, name)),
                millis + MILLIS_ADDED_AT_MOST)));
        return figures;
    }

    private static void sendModels(Rig rig) throws IOException, InterruptedException {
        rig.addTrackingAccount();
        rig.tenant().fillTopic(100);
        rig.tenant()
                .register(IntStream.range(0, 100)
                        .mapToObj(each -> "LV" + (1_000_000_000 + each))
                        .toList())
                .join();
        rig.tenant().campaignTo(rig.tenant().upload(100).join());
        rig.tenant().flatOut("code", 100, Duration.ofMinutes(1));
        rig.awaitAllAcknowledged(Duration.ofMinutes(1));
        // The last results are still to be recorded.
        rig.watch(2);
    }

    private static Map<String, String> pathsByName(Rig rig) throws IOException, InterruptedException {
        var paths = new LinkedHashMap<String, String>();
        PATHS.forEach(path -> paths.put(path, path));
        String person = rig.search("user-7");
        paths.put("a search for a user", person);
        paths.put("a person's page", linkOn(rig, person, "/console/people"));
        paths.put("a message's page", linkOn(rig, "/console/messages", "/console/deliveries/"));
        paths.put("a campaign's page", linkOn(rig, "/console/campaigns", "/console/campaigns/0"));
        paths.put("a parcel's page", linkOn(rig, rig.search("LV1000000000"), "/console/shipments/"));
        return paths;
    }

    private static String linkOn(Rig rig, String page, String prefix) {
        return Pattern.compile("href=\"(" + prefix + "[^\"]*)\"")
                .matcher(rig.read(page))
                .results()
                .map(link -> HtmlUtils.htmlUnescape(link.group(1)))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(page + " has no link to " + prefix));
    }

    private static double medianMillis(Rig rig, String path) {
        var latencies = new Latencies();
        Stream.generate(Instant::now).limit(READINGS).forEach(start -> {
            rig.read(path);
            latencies.add(start, Instant.now());
        });
        return latencies.millisAt(50);
    }
}
