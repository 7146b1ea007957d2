package dev.barid.app.ownroutes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.infra.input.ConfigFiles;
import dev.barid.testing.TestHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RouteValidatorTest {
    @TempDir
    Path folder;

    private List<String> faults() {
        ConfigFiles files = TestHome.in(folder).files();
        OwnRoutes.read(files, Map.of(), Set.of("shop"));
        return files.faults();
    }

    private List<String> faultsOf(String routes) {
        TestHome.in(folder).with("routes/mine.yaml", routes);
        return faults();
    }

    @Test
    void noFolderAnEmptyFolderAndAFileOfCommentsAreSound() throws IOException {
        assertThat(faults()).isEmpty();
        Files.createDirectory(folder.resolve("routes"));
        assertThat(faults()).isEmpty();
        assertThat(faultsOf("# - route:\n")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            - setBodi: {constant: x}                   | setBodi
            - log: {mesage: x}                         | mesage
            - to: kafka:orders                         | the jar holds no component kafka
            - to: jms:queue:orders                     | jms: is set up for the hub's lanes
            - to: direct:barid.in.shp.notifications    | nothing reads direct:barid.in.shp.notifications
            - to: {uri: direct, parameters: {name: b}} | nothing reads direct:b
            - to: "log:${NAME}"                        | needs the environment variable NAME
            - log: "a": "b"                            | is not valid YAML
            """)
    void aFaultyStepIsNamedWithItsLine(String step, String reason) {
        assertThat(faultsOf("- from:\n    uri: direct:a\n    steps:\n      " + step + "\n"))
                .singleElement()
                .asString()
                .startsWith("routes/mine.yaml: line 4: ")
                .contains(reason)
                .hasLineCount(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            - route: {id: webhooks, from: {uri: 'direct:a', steps: [log: x]}}           | the id webhooks is one of the hub's own
            - route: {id: api.accept, from: {uri: 'direct:a', steps: [log: x]}}         | the id api.accept is one of the hub's own
            - routeConfiguration: {id: leave-to-the-lease}                              | the id leave-to-the-lease is one of the hub's own
            - route: {id: '{{x:webhooks}}', from: {uri: 'direct:a', steps: [log: x]}}   | must be written out
            - from: {uri: 'direct:barid.in.shop.notifications', steps: [log: x]}        | is the hub's to read
            - restConfiguration: {port: 1}                                              | the REST DSL is the hub's own
            - from: {uri: 'rest:get:/mine', steps: [log: x]}                            | listen with platform-http
            route: {id: mine}                                                           | must be a list
            """)
    void whatWouldChangeTheHubIsRefused(String file, String reason) {
        assertThat(faultsOf(file)).singleElement().asString().contains(reason);
    }

    @Test
    void oneFileCannotReplaceAnothersRoute() {
        TestHome.in(folder).with("routes/first.yaml", "- route: {id: mine, from: {uri: 'direct:a', steps: [log: x]}}");

        assertThat(faultsOf("- route: {id: mine, from: {uri: 'direct:b', steps: [to: 'direct:a']}}"))
                .containsExactly("routes/mine.yaml: line 1: the id mine is given twice");
    }

    @Test
    void checkingMakesNoBeanAndStartsNoRoute() {
        Path made = folder.resolve("made");

        assertThat(faultsOf("""
                - beans:
                    - {name: out, type: java.io.FileOutputStream, constructors: {0: "%1$s"}}
                - from: {uri: "file:%1$s", steps: [log: "${body} ${NAME:x}"]}
                """.formatted(made))).isEmpty();
        assertThat(made).doesNotExist();
    }
}
