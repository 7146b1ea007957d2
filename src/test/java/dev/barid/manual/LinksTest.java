package dev.barid.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LinksTest {
    private static final Path README = Path.of("README.md");

    @Test
    void everyRelativeLinkLeadsToItsFileAndHeading() throws IOException {
        List<String> broken = Stream.concat(Stream.of(README, Path.of("CHANGELOG.md")), pages().stream())
                .flatMap(page -> brokenLinksIn(page).map(link -> page + ": " + link))
                .toList();

        assertThat(broken).isEmpty();
    }

    @Test
    void theFrontPageListsEveryPage() throws IOException {
        Path docs = Path.of("docs");
        List<String> others = pages().stream()
                .filter(page -> !page.equals(docs.resolve(README)))
                .map(page -> docs.relativize(page).toString())
                .toList();

        assertThat(Markdown.page("README.md").links()).containsAll(others);
    }

    @Test
    void aMissingFileOrHeadingIsFoundAndAnExampleIsNeitherLinkNorHeading(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("other.md"), "# It's `here`\n```sh\n# comment\n```\n");
        Path page = Files.writeString(folder.resolve("page.md"), """
                # Top
                [a](#top) [b](other.md#its-here) [c](https://example.org/x) `[d](code.md)`
                [e](#bottom) [f](other.md#comment) ![g](gone.png)
                """);

        assertThat(brokenLinksIn(page)).containsExactly("#bottom", "other.md#comment", "gone.png");
    }

    private static List<Path> pages() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("docs"))) {
            return files.filter(file -> file.toString().endsWith(".md"))
                    .sorted()
                    .toList();
        }
    }

    private static Stream<String> brokenLinksIn(Path page) {
        return Markdown.read(page).links().stream().filter(link -> isBroken(URI.create(link), page));
    }

    private static boolean isBroken(URI link, Path page) {
        if (link.isAbsolute()) {
            return false;
        }
        Path target = link.getPath().isEmpty() ? page : page.resolveSibling(link.getPath());
        return Files.notExists(target)
                || (link.getFragment() != null
                        && !Markdown.read(target).anchors().contains(link.getFragment()));
    }
}
