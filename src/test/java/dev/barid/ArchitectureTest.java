package dev.barid;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.base.DescribedPredicate.or;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Rules name packages and classes only through {@link #in} and {@link #named}, which fail if a name matches nothing. */
class ArchitectureTest {
    private static final String ROOT = "dev.barid.";

    static final JavaClasses CODE = new ClassFileImporter()
            .withImportOption(location -> !location.contains("/test-classes/"))
            .importPackages("dev.barid");

    /** The stored notification lies below deliveries, and its intake above them, so it counts as a package apart. */
    private static final String NOTIFICATION_MODEL = "notification.model";

    /** From the bottom up, as in docs/architecture.md. */
    private static final List<List<String>> LAYERS = List.of(
            List.of("infra", "tabular", "catalog", "direct"),
            List.of("policy", "provider"),
            List.of("ratelimit", "account", "queue"),
            List.of("recipient", "callback", "webhook", NOTIFICATION_MODEL),
            List.of("delivery", "workflow", "fanout", "audience", "campaign", "notification", "reporting"),
            List.of("channel", "schedule", "shipment"),
            List.of("ingress", "operations", "retention", "monitoring", "api", "console"),
            List.of("app", "cli", "bench"));

    private static final int TOP = LAYERS.size() - 1;

    private static String topLevelPackageOf(JavaClass type) {
        if (!type.getName().startsWith(ROOT)) {
            return "";
        }
        String name = type.getName().substring(ROOT.length());
        return name.startsWith(NOTIFICATION_MODEL + ".") ? NOTIFICATION_MODEL : name.substring(0, name.indexOf('.'));
    }

    private static DescribedPredicate<JavaClass> existing(DescribedPredicate<JavaClass> predicate) {
        assertThat(CODE.that(predicate))
                .as("classes that " + predicate.getDescription())
                .isNotEmpty();
        return predicate;
    }

    /** The classes of these packages and of their subpackages. */
    private static DescribedPredicate<JavaClass> in(String... packages) {
        return or(Stream.of(packages)
                .map(name -> existing(resideInAPackage(ROOT + name + "..")))
                .toList());
    }

    /** These classes and their nested classes. */
    private static DescribedPredicate<JavaClass> named(String... names) {
        return or(Stream.of(names)
                .map(name -> existing(describe(
                        "are " + name, (JavaClass type) -> (type.getName() + "$").startsWith(ROOT + name + "$"))))
                .toList());
    }

    private static DescribedPredicate<JavaClass> inLayers(int from, int to) {
        return or(LAYERS.subList(from, to + 1).stream()
                .flatMap(List::stream)
                .map(name -> existing(describe(
                        "are in " + name,
                        (JavaClass type) -> topLevelPackageOf(type).equals(name))))
                .toList());
    }

    private static void forbid(DescribedPredicate<JavaClass> users, DescribedPredicate<JavaClass> used) {
        noClasses().that(users).should().dependOnClassesThat(used).check(CODE);
    }

    @Test
    void aNameThatMatchesNothingFailsItsRule() {
        assertThatThrownBy(() -> in("policy", "vendor")).hasMessageContaining("dev.barid.vendor");
        assertThatThrownBy(() -> named("delivery.Delivery", "delivery.Deliver")).hasMessageContaining("Deliver]");
    }

    @Test
    void everyPackageHasALayer() {
        noClasses()
                .that(not(in("simulator")))
                .should()
                .resideOutsideOfPackages(LAYERS.stream()
                        .flatMap(List::stream)
                        .map(name -> ROOT + name + "..")
                        .toArray(String[]::new))
                .check(CODE);
    }

    @Test
    void noLayerUsesOneAboveIt() {
        for (int layer = 0; layer < TOP; layer++) {
            forbid(inLayers(layer, layer), inLayers(layer + 1, TOP));
        }
    }

    @Test
    void thereIsNoCycleBetweenPackagesOrWithinOne() {
        slices().assignedFrom(new TopLevelPackages()).should().beFreeOfCycles().check(CODE);
        slices().matching("dev.barid.(**)").should().beFreeOfCycles().check(CODE);
    }

    @Test
    void theSimulatorSharesNoCodeWithTheHubAndOnlyCommandsStartIt() {
        forbid(in("simulator"), inLayers(0, TOP));
        forbid(not(in("simulator", "cli", "bench")), in("simulator"));
    }

    @Test
    void theShippedJarDoesNotNeedTheBench() {
        forbid(not(in("bench")), in("bench"));
    }

    @Test
    void theProviderSpiKnowsNeitherSpringNorCamelNorEncryption() {
        forbid(
                in("provider.spi"),
                resideInAnyPackage("org.springframework..", "org.apache.camel..", "javax.crypto..")
                        .or(in("infra.crypto", "infra.db")));
    }

    @Test
    void nothingOutsideAProvidersPackageNamesThatProvider() {
        for (String parent : List.of("provider", "simulator")) {
            List<String> providers = CODE.getPackage(ROOT + parent).getSubpackages().stream()
                    .map(child -> child.getRelativeName())
                    .filter(name -> !List.of("spi", "support", "core").contains(name))
                    .map(name -> parent + "." + name)
                    .toList();
            assertThat(providers).contains(parent + ".twilio");
            // The bench and the demo choose the simulators that they run against.
            providers.forEach(provider -> forbid(not(in(provider, "bench", "cli")), in(provider)));
        }
    }

    @Test
    void theConsoleAndTheAdminApiMeetOnlyInOperations() {
        forbid(in("console", "monitoring", "operations"), in("api.admin"));
        forbid(in("operations"), resideInAnyPackage("jakarta.servlet..", "org.springframework.web.."));
    }

    @Test
    void rulesKnowNeitherCamelNorSql() {
        forbid(
                in("policy", "catalog", "queue.retry")
                        .or(named(
                                "campaign.Schedule",
                                "campaign.SpreadTimetable",
                                "channel.sms.SmsKeywords",
                                "delivery.Delivery",
                                "delivery.receipt.TransitionTable",
                                "ratelimit.RateLease",
                                "ratelimit.TokenScheduler",
                                "workflow.Run")),
                resideInAnyPackage("org.apache.camel..", "java.sql..", "org.springframework.jdbc.."));
    }

    @Test
    void onlyCommandsAndTheAssemblyReadTheSystemsClock() {
        noClasses()
                .that(inLayers(0, TOP - 1))
                .should()
                .callMethod(Instant.class, "now")
                .orShould()
                .callMethod(Clock.class, "systemUTC")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .check(CODE);
    }

    @Test
    void everyPackageSaysWhatItHolds() {
        assertThat(CODE.stream().map(JavaClass::getPackageName).distinct())
                .isNotEmpty()
                .allSatisfy(name -> assertThat(Path.of("src/main/java", name.replace('.', '/'), "package-info.java"))
                        .exists());
    }

    @Test
    void noTwoClassesShareAName() {
        assertThat(CODE.stream()
                        .filter(JavaClass::isTopLevelClass)
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.equals("package-info")))
                .isNotEmpty()
                .doesNotHaveDuplicates();
    }

    private static final class TopLevelPackages implements SliceAssignment {
        @Override
        public SliceIdentifier getIdentifierOf(JavaClass type) {
            String name = topLevelPackageOf(type);
            return name.isEmpty() ? SliceIdentifier.ignore() : SliceIdentifier.of(name);
        }

        @Override
        public String getDescription() {
            return "top-level packages";
        }
    }
}
