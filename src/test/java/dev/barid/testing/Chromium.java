package dev.barid.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The machine's own browser. Outside CI, a test that needs it is skipped where there is none. */
public final class Chromium {
    /** Neither UTC nor a test tenant's zone, so that a time in the wrong zone shows. */
    public static final ZoneId ZONE = ZoneId.of("Asia/Tokyo");

    private Chromium() {}

    public static void withPage(Consumer<Page> test) {
        Optional<Path> chromium = Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .flatMap(folder -> Stream.of("chromium", "chromium-browser", "google-chrome")
                        .map(name -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst();
        assumeTrue(chromium.isPresent() || System.getenv("CI") != null, "No Chromium is on the PATH");
        try (var playwright = Playwright.create(
                        new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
                var browser = playwright
                        .chromium()
                        .launch(new BrowserType.LaunchOptions().setExecutablePath(chromium.orElseThrow()))) {
            test.accept(browser.newPage(new Browser.NewPageOptions().setTimezoneId(ZONE.getId())));
        }
    }
}
