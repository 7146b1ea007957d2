package dev.barid;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CODE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.barid");

    /** From the ground up. */
    private static final List<List<String>> FLOORS = List.of(
            List.of("catalog", "platform"),
            List.of("dispatch", "policy", "provider"),
            List.of("recipient", "callback", "webhook", "vendor"),
            List.of("notification"),
            List.of("inbox", "shipment"),
            List.of("api", "console", "hawtio", "imports", "jms", "direct", "monitoring", "retention"),
            List.of("cli", "bench"));

    private static String[] packagesOf(List<List<String>> floors) {
        return floors.stream()
                .flatMap(List::stream)
                .map(name -> "dev.barid." + name + "..")
                .toArray(String[]::new);
    }

    @Test
    void everyPackageHasAFloor() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.barid.simulator..")
                .should()
                .resideOutsideOfPackages(packagesOf(FLOORS))
                .check(CODE);
    }

    @Test
    void noFloorUsesOneAboveIt() {
        for (int above = 1; above < FLOORS.size(); above++) {
            noClasses()
                    .that()
                    .resideInAnyPackage(packagesOf(FLOORS.subList(0, above)))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(packagesOf(FLOORS.subList(above, FLOORS.size())))
                    .check(CODE);
        }
    }

    @Test
    void thereIsNoCycleBetweenPackagesOrWithinOne() {
        slices().matching("dev.barid.(*)..").should().beFreeOfCycles().check(CODE);
        slices().matching("dev.barid.(**)").should().beFreeOfCycles().check(CODE);
    }

    @Test
    void theSimulatorSharesNoCodeWithTheHubAndOnlyCommandsStartIt() {
        noClasses()
                .that()
                .resideInAPackage("dev.barid.simulator..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packagesOf(FLOORS))
                .check(CODE);
        noClasses()
                .that()
                .resideInAnyPackage(packagesOf(FLOORS.subList(0, FLOORS.size() - 1)))
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.barid.simulator..")
                .check(CODE);
    }

    @Test
    void rulesKnowNeitherCamelNorSql() {
        noClasses()
                .that(JavaClass.Predicates.resideInAnyPackage(
                                "dev.barid.policy", "dev.barid.catalog", "dev.barid.dispatch.retry")
                        .or(JavaClass.Predicates.simpleName("TransitionTable"))
                        .or(JavaClass.Predicates.simpleName("Booking"))
                        .or(JavaClass.Predicates.simpleName("Delivery")))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.camel..", "java.sql..", "org.springframework.jdbc..")
                .check(CODE);
    }

    @Test
    void onlyCommandsReadTheSystemsClock() {
        noClasses()
                .that()
                .resideInAnyPackage(packagesOf(FLOORS.subList(0, FLOORS.size() - 1)))
                .should()
                .callMethod(Instant.class, "now")
                .orShould()
                .callMethod(Clock.class, "systemUTC")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .check(CODE);
    }
}
