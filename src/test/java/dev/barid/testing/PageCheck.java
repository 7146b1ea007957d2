package dev.barid.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ColorScheme;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.function.Uncheck;
import org.springframework.core.io.ClassPathResource;

/** Checks a page as it stands, on a light desktop and on a dark phone. */
public final class PageCheck {
    private static final String AXE = Uncheck.get(() -> new ClassPathResource("axe.min.js").getContentAsString(UTF_8));
    private static final String FAULTS = """
            async () => {
              const { violations } = await axe.run(document, { iframes: false, resultTypes: ['violations'] });
              const faults = violations.filter((each) => ['serious', 'critical'].includes(each.impact))
                  .map((each) => `${each.id}: ${each.nodes[0].html} ${each.nodes[0].failureSummary}`);
              const tooWide = [document.documentElement, ...document.querySelectorAll('main *')].filter((each) =>
                  each.scrollWidth > each.clientWidth + 1 && (!each.parentElement || getComputedStyle(each).overflowX === 'auto'));
              return [...faults, ...tooWide.map((each) => `scrolls sideways: ${each.outerHTML.slice(0, 200)}`)];
            }""";

    private PageCheck() {}

    /** Axe finds nothing serious, and nothing is off the screen. {@code -Dscreenshots=<folder>} also saves both views. */
    public static void passes(Page page, String name) {
        page.waitForLoadState();
        if (page.evaluate("typeof axe").equals("undefined")) {
            page.evaluate("() => {" + AXE + "\n}");
        }
        check(page, name + "-phone", 375, ColorScheme.DARK);
        check(page, name, 1280, ColorScheme.LIGHT);
    }

    private static void check(Page page, String name, int width, ColorScheme scheme) {
        page.setViewportSize(width, 720);
        page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(scheme));
        String folder = System.getProperty("screenshots");
        if (folder != null) {
            page.screenshot(new Page.ScreenshotOptions().setFullPage(true).setPath(Path.of(folder, name + ".png")));
        }
        assertThat((List<?>) page.evaluate(FAULTS)).as(name).isEmpty();
    }
}
