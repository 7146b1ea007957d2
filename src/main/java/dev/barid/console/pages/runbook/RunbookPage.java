package dev.barid.console.pages.runbook;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barid.console.ConsolePage;
import dev.barid.console.ConsoleRouter;
import dev.barid.console.Tab;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.io.function.Uncheck;
import org.springframework.core.io.ClassPathResource;
import org.springframework.stereotype.Component;

/**
 * Serves the alerts' sections of {@code docs/monitoring.md}, which the build puts into the jar. Each is a heading and one
 * paragraph, with no other markup than code and links.
 */
@Component
class RunbookPage implements ConsolePage {
    private static final Pattern SECTION = Pattern.compile("(?m)^### (.+)\\R((?:.+\\R?)+)");
    private static final Pattern LINK = Pattern.compile("\\[([^]]+)]\\(([^)#]*)[^)]*\\)");

    record Span(String text, boolean code) {}

    /** @param pages the manual's other pages that the section names, which the hub does not serve */
    record Section(String anchor, String title, List<Span> spans, List<String> pages) {}

    @Override
    public void addTo(ConsoleRouter routes) {
        routes.get(
                "/runbook",
                request -> request.page(Tab.OVERVIEW, "Runbook", "runbook", Map.of("sections", sections())));
    }

    private static List<Section> sections() {
        String manual = Uncheck.get(() -> new ClassPathResource("docs/monitoring.md").getContentAsString(UTF_8));
        return SECTION.matcher(manual.substring(manual.indexOf("## Alerts")))
                .results()
                .map(found -> sectionOf(found.group(1), found.group(2)))
                .toList();
    }

    private static Section sectionOf(String title, String paragraph) {
        String[] parts = LINK.matcher(paragraph).replaceAll("$1").split("`", -1);
        return new Section(
                title.toLowerCase(Locale.ROOT).replace(' ', '-'),
                title,
                IntStream.range(0, parts.length)
                        .mapToObj(index -> new Span(parts[index], index % 2 == 1))
                        .toList(),
                LINK.matcher(paragraph)
                        .results()
                        .map(link -> link.group(2))
                        .filter(page -> !page.isEmpty())
                        .distinct()
                        .toList());
    }
}
