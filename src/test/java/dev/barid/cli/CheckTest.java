package dev.barid.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.app.home.StarterHome;
import dev.barid.app.home.ValidatedHome;
import dev.barid.catalog.Channel;
import dev.barid.catalog.NotificationType;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.TypeSnapshot;
import dev.barid.catalog.template.MessagePart;
import dev.barid.catalog.template.RecipientValues;
import dev.barid.infra.Home;
import dev.barid.testing.TestHome;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class CheckTest {
    private static final String TYPE = "class: normal\nchannels: [sms]\nparams: {name: {}, items: {type: list}}\n";
    private static final String SOUND_TYPE = TYPE + "templates: {1: {sms: {body: Hi}}}\n";
    private static final String TWILIO =
            "kind: twilio\naccount_sid: AC00000000000000000000000000000000\nauth_token: t\nfrom: '+15005550006'\n";

    @TempDir
    Path folder;

    private TestHome home;

    @BeforeEach
    void init() {
        home = TestHome.in(folder);
        assertThat(run("init", folder.toString())).startsWith("0");
    }

    /** The exit code, then all that was printed. */
    private static String run(String... arguments) {
        var printed = new StringWriter();
        int code = Barid.commandLine()
                .setOut(new PrintWriter(printed))
                .setErr(new PrintWriter(printed, true))
                .execute(arguments);
        return code + "\n" + printed;
    }

    private String check() {
        return run("check", "--home", folder.toString());
    }

    @Test
    void aTypesSampleIsRenderedInEachLanguageWithItsOwnLayout() throws IOException {
        home.with("catalog/layouts/own.html", "<p>Thanks {{> content}}")
                .with("catalog/layouts/own.de.html", "<p>Danke {{> content}}")
                .with("catalog/types/paid.yaml", """
                        class: normal
                        channels: [email]
                        params: {total: {type: money}}
                        sample: {total: 1234.5 EUR}
                        templates:
                          1:
                            email: {subject: Paid, html: "{{total}}", layout: own}
                            locales: {de-DE: {email: {subject: Bezahlt, html: "{{total}}", layout: own}}}
                        """);

        assertThat(run(
                        "check",
                        "--home",
                        folder.toString(),
                        "--render",
                        folder.resolve("out").toString()))
                .startsWith("0");

        try (var files = Files.walk(folder.resolve("out"))) {
            assertThat(files.filter(file -> file.toString().matches(".*/paid/.*html"))
                            .sorted())
                    .map(file -> file.getFileName() + " " + Files.readString(file))
                    .containsExactly("v1.de-DE.email.html <p>Danke 1.234,50 €", "v1.email.html <p>Thanks €1,234.50");
        }
    }

    @Test
    void aSampleThatCannotBeRenderedIsAFault() {
        home.with(
                "catalog/types/list.yaml",
                TYPE
                        + "sample: {name: Sam, items: [{title: Tea}]}\ntemplates: {1: {sms: {body: '{{#items}}{{titel}}{{/items}}'}}}");

        assertThat(check()).doesNotStartWith("0").contains("list/v1.sms: the sms body has no value for {{titel}}");
    }

    @Test
    void aFreshHomeIsSoundAndItsSecretsAreItsOwnersAlone() throws IOException {
        assertThat(check()).startsWith("0").contains("types: 12").doesNotContain("Warning");
        assertThat(Files.readString(folder.resolve("catalog/tenants.yaml")))
                .doesNotContain(home.home().secret(StarterHome.API_KEY).value());
        try (var secrets = Files.list(folder.resolve("secrets"))) {
            assertThat(secrets)
                    .hasSize(3)
                    .allSatisfy(file -> assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                            .isEqualTo("rw-------"));
        }
    }

    @Test
    void aProviderThatCannotReachThePublicUrlIsSaidToGetNoReceipts() {
        home.with("providers/twilio.yaml", TWILIO);
        assertThat(check()).startsWith("0").contains("twilio sends without asking for receipts", "barid.public-url");

        home.with("application.yaml", "barid.public-url: https://barid.shop.example");
        assertThat(check()).startsWith("0").doesNotContain("receipts");
    }

    @Test
    void initAndDemoLeaveAnExistingHomeAlone() {
        home.with("application.yaml", "# mine");

        assertThat(run("init", folder.toString())).startsWith("1").contains("already holds a home");
        assertThat(run("demo", "--home", folder.toString())).startsWith("1").contains("already holds a home");
        assertThat(folder.resolve("application.yaml")).hasContent("# mine");
    }

    @Test
    void aNewcomersSlipsEachGetOneSentence() throws IOException {
        Path empty = Files.createDirectory(folder.resolve("empty"));
        Path file = folder.resolve("application.yaml");

        assertThat(run("check", "--home", empty.toString()))
                .isEqualTo("1\n" + empty + " holds no home. Name one with --home, or write one with `barid init`.\n");
        assertThat(run("init", empty.toString(), "--time-zone", "Mars/Olympus"))
                .isEqualTo("1\n--time-zone must be an IANA time zone, such as Europe/London.\n");
        assertThat(run("init", file.resolve("below").toString()))
                .startsWith("1\n" + file)
                .hasLineCount(2)
                .doesNotContain("Exception");
        assertThat(empty).isEmptyDirectory();
    }

    @Test
    void everyCommandSaysTheSameOfAFolderThatIsNoHome() {
        String nowhere = folder.resolve("nowhere").toString();
        String sentence = nowhere + " holds no home. Name one with --home, or write one with `barid init`.\n";

        assertThat(run("serve", "--home", nowhere)).isEqualTo("1\n" + sentence);
        assertThat(run("backup", "a.zip", "--home", nowhere)).isEqualTo("1\n" + sentence);
        assertThat(run("lanes", "--home", nowhere)).isEqualTo("2\n" + sentence);
    }

    @Test
    void theJarListsTheBenchAndSaysHowToRunIt() {
        assertThat(run("--help")).containsPattern("bench +Runs load tests");
        assertThat(run("bench", "otp", "--size", "1000"))
                .startsWith("1\n")
                .contains("bin/barid bench")
                .hasLineCount(2);
    }

    @Test
    void initWritesTheRegionAsTheOnlyCountryThatSmsMayGoTo() {
        run("init", folder.resolve("my").toString(), "--region", "my", "--time-zone", "Asia/Kuala_Lumpur");

        Tenant shop = ValidatedHome.read(new Home(folder.resolve("my")), Map.of())
                .catalog()
                .tenant("shop")
                .orElseThrow();

        assertThat(List.of(shop.region(), shop.smsCountries(), shop.timeZone()))
                .containsExactly("MY", Set.of("MY"), ZoneId.of("Asia/Kuala_Lumpur"));
    }

    static Stream<Arguments> faults() {
        String type = "catalog/types/t.yaml";
        String tenants = "catalog/tenants.yaml";
        String account = "providers/p.yaml";
        String settings = "application.yaml";
        return Stream.of(
                Arguments.of(type, SOUND_TYPE + "tll: 5m", "tll: is unknown"),
                Arguments.of(type, SOUND_TYPE + "ttl: 300", "ttl: must be a span with its unit"),
                Arguments.of(type, SOUND_TYPE + "ttl: 5m\nttl: 6m", "ttl: is given twice"),
                Arguments.of(type, SOUND_TYPE.replace("class: normal\n", ""), "class: is required"),
                Arguments.of(
                        type,
                        SOUND_TYPE + "exempt_from: [opt_out]",
                        "exempt_from: is allowed for transactional types only"),
                Arguments.of(type, SOUND_TYPE + "fallback: {sms: [sms]}", "fallback.sms: names sms"),
                Arguments.of(type, SOUND_TYPE + "fallback: {sms: [email]}", "templates.1.email: is required"),
                Arguments.of(type, SOUND_TYPE + "fallback_after: 30s", "fallback_after: needs a fallback"),
                Arguments.of(
                        type,
                        TYPE + "templates: {1: {sms: {body: 'Hi {{nmae}}'}}}",
                        "templates.1.sms.body: uses {{nmae}}"),
                Arguments.of(
                        type,
                        TYPE + "templates: {1: {sms: {body: 'Hi {{name'}}}",
                        "templates.1.sms.body: has a {{ that is never closed"),
                Arguments.of(
                        type,
                        TYPE + "templates: {1: {sms: {body: '{{#items}}'}}}",
                        "templates.1.sms.body: is not a valid template"),
                Arguments.of(
                        type,
                        TYPE + "templates: {1: {sms: {body: '{{items}}'}}}",
                        "templates.1.sms.body: shows the list"),
                Arguments.of(
                        type,
                        TYPE + "templates: {1: {sms: {body: '{{tenant.motto}}'}}}",
                        "templates.1.sms.body: uses {{tenant.motto}}"),
                Arguments.of(
                        type,
                        TYPE
                                + "templates: {1: {sms: {body: Hi}, email: {subject: S, html_file: ../../secrets/encryption-key}}}",
                        "templates.1.email.html_file: must name a file within"),
                Arguments.of(
                        type,
                        TYPE + "templates: {1: {sms: {body: Hi}, email: {subject: S, html: H, layout: none}}}",
                        "templates.1.email.layout: names catalog/layouts/none.html"),
                Arguments.of(type, "class: [normal\nsecret: hunter2", "line 2: is not valid YAML"),
                Arguments.of(tenants, "shop: {api_keys: [k]}", "shop.time_zone: is required"),
                Arguments.of(
                        tenants,
                        "shop: {api_keys: ['${NO_SUCH_VARIABLE}'], time_zone: UTC}",
                        "shop.api_keys[0]: needs the environment variable NO_SUCH_VARIABLE"),
                Arguments.of(
                        tenants,
                        "a: {api_keys: [hunter2], time_zone: UTC}\nb: {api_keys: [hunter2], time_zone: UTC}",
                        "b.api_keys[0]: is listed twice"),
                Arguments.of(
                        tenants,
                        "shop: {api_keys: [k], time_zone: UTC, sms_countries: [UK]}",
                        "shop.sms_countries[0]: must be a two-letter ISO"),
                Arguments.of(
                        tenants,
                        "shop:\n  api_keys: [k]\n  time_zone: UTC\n  sms_countries:\n  # - GB",
                        "shop.sms_countries: has no value"),
                Arguments.of(
                        tenants,
                        "shop: {api_keys: [{key: k, scopes: }], time_zone: UTC}",
                        "shop.api_keys[0].scopes: has no value"),
                Arguments.of(account, TWILIO + "serves:\n  tenants:", "serves.tenants: has no value"),
                Arguments.of(
                        type,
                        TYPE + "templates: {1: {sms: {body: {{name}}}}}",
                        "templates.1.sms.body: a value that starts with {{ needs quotes"),
                Arguments.of(
                        type,
                        TYPE + "templates:\n  1:\n    sms:\n      body: {{name}} is here",
                        "line 7: is not valid YAML"),
                Arguments.of(type, SOUND_TYPE + "consent: double", "consent: must be one of: opt_out, opt_in"),
                Arguments.of(type, SOUND_TYPE + "frequency_cap: {max: 5}", "frequency_cap.per: is required"),
                Arguments.of(
                        type,
                        SOUND_TYPE + "dedupe_window:",
                        "dedupe_window: has no value; give it one, or remove the key"),
                Arguments.of(
                        settings,
                        "barid: {operators: [{user: a, password: 012345, role: admin}]}",
                        "barid.operators[0].password: needs quotes"),
                Arguments.of(settings, "logging: {level: {root: chatty}}", "logging.level.root: must be one of"),
                Arguments.of(
                        settings,
                        "server: {tomcat: {threads: {max: lots}}}",
                        "server.tomcat.threads.max: is not a valid Integer"),
                Arguments.of(
                        settings,
                        "spring: {artemis: {broker-url: '127.0.0.1:61616'}}",
                        "spring.artemis.broker-url: must be a URL"),
                Arguments.of(
                        settings,
                        "barid: {broker: {address: 'tcp://localhost'}}",
                        "barid.broker.address: must be a host"),
                Arguments.of(settings, "barid: {broker: {port: 8080}}", "barid.broker.port: must differ"),
                Arguments.of(
                        settings,
                        "barid.encryption-key: " + "A".repeat(43)
                                + "=\nspring.datasource.url: jdbc:postgresql://127.0.0.1:port/b?password=hunter2",
                        "spring.datasource.url: must be a URL"),
                Arguments.of(account, "kind: pigeon", "kind: must be one of"),
                Arguments.of(account, TWILIO.replace("auth_token: t\n", ""), "auth_token: is required"),
                Arguments.of(account, TWILIO + "limits: {rate: 100}", "limits.rate: must be a rate"),
                Arguments.of(
                        account,
                        TWILIO + "limits: {shares: {transactional: {reserved: 90%}}}",
                        "limits.shares: reserve more than 100%"),
                Arguments.of(
                        account,
                        TWILIO + "limits: {shares: {bulk: {reserved: 9%, ceiling: 5%}}}",
                        "limits.shares.bulk.ceiling: must be"),
                Arguments.of(account, TWILIO + "serves: {tenants: [shpo]}", "serves.tenants[0]: must be one of: shop"),
                Arguments.of(
                        "providers/z.yaml",
                        TWILIO + "limits: {budget: twilio, rate: 5/s}",
                        "limits: must equal those of twilio"),
                Arguments.of(settings, "spring: {datasorce: {url: x}}", "spring.datasorce.url: is unknown"),
                Arguments.of(settings, "barid: {public-uri: x}", "barid.public-uri: is unknown"),
                Arguments.of(
                        settings,
                        "barid: {public-url: 'http://my_hub'}",
                        "barid.public-url: must be an http or https URL"),
                Arguments.of(
                        settings,
                        "barid: {encryption-key: aHVudGVyMg==}",
                        "barid.encryption-key: must be the Base64 of 32 bytes"),
                Arguments.of(
                        settings,
                        "barid: {operators: [{user: a, password: '${NO_SUCH_VARIABLE}', role: admin}]}",
                        "barid.operators[0].password: needs an environment variable"),
                Arguments.of(
                        settings,
                        "spring: {datasource: {url: 'jdbc:postgresql://127.0.0.1/b'}}",
                        "barid.encryption-key: is required with an outside database"),
                Arguments.of(settings, "server: {port: 8081}", "management.server.port: must differ"),
                Arguments.of(
                        "artemis-config/broker.xml",
                        "<configuration xmlns='urn:activemq'><core xmlns='urn:activemq:core'><nmae/></core></configuration>",
                        "cvc-complex-type"));
    }

    @ParameterizedTest(name = "{2}")
    @MethodSource("faults")
    void aFaultIsNamedWithItsFileAndKeyAndNoValue(String file, String content, String fault) {
        home.with(file, content);

        assertThat(check())
                .startsWith("1\n" + file + ": " + fault)
                .contains("1 fault in")
                .doesNotContain("hunter2");
    }

    @Test
    void everyFaultIsListedAtOnceAndServeRefusesTheSame() {
        home.with("catalog/types/t.yaml", SOUND_TYPE + "ttl: soon\nretry: {max_attempts: 0}")
                .with("providers/p.yaml", TWILIO + "colour: red")
                .with("application.yaml", "sever.port: 1");

        assertThat(check()).startsWith("1").contains("4 faults").isEqualTo(run("serve", "--home", folder.toString()));
        assertThat(folder.resolve("data")).doesNotExist();
    }

    @Test
    void valuesAreReadAsTypedWhateverSavedTheFile() {
        String type =
                "class: Normal\nchannels: [SMS]\nparams: {amount: {default: 007.50}}\ntemplates:\n  1:\n    sms: {body: '${GREETING:Hi} ${{amount}} ${WHO}'}\n";
        home.with("catalog/types/t.yml", "\uFEFF" + type.replace("\n", "\r\n"));

        NotificationType read = ValidatedHome.read(home.home(), Map.of("WHO", "$1: [x]"))
                .catalog()
                .type("t")
                .orElseThrow();

        assertThat(new TypeSnapshot(read.rules(), read.params(), read.versions().get(1), Map.of())
                        .render(
                                Channel.SMS,
                                RecipientValues.in(null),
                                read.params().defaults(),
                                "")
                        .get(MessagePart.BODY))
                .isEqualTo("Hi $007.50 $1: [x]");
    }

    @Test
    void springsOwnKeysAreKnownInAnyOfTheirSpellings() {
        home.with(
                "application.yaml",
                "logging.level.dev.barid: debug\nserver: {forwardHeadersStrategy: native}\nbarid: {public_url: 'https://hub.example/'}");

        assertThat(ValidatedHome.read(home.home(), Map.of()).settings().publicUrl())
                .hasToString("https://hub.example");
    }

    @Test
    void aLostKeyIsNamedAndNotReplaced() throws IOException {
        Files.createDirectories(folder.resolve("data/postgres"));
        Files.delete(folder.resolve("secrets/encryption-key"));

        assertThat(run("serve", "--home", folder.toString())).startsWith("1\nsecrets/encryption-key: is missing");
        assertThat(folder.resolve("secrets/encryption-key")).doesNotExist();
    }
}
