package dev.barid.cli;

import dev.barid.api.auth.Operator;
import dev.barid.app.home.StarterHome;
import dev.barid.infra.Home;
import dev.barid.infra.StartupException;
import dev.barid.infra.input.BadValue;
import dev.barid.infra.input.Parsers;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "init", description = "Writes a home with the starter catalog and fresh secrets.")
final class InitCommand extends Subcommand {
    @Parameters(paramLabel = "DIR", description = "The folder to write.")
    Path folder = Path.of("");

    @Option(
            names = "--region",
            paramLabel = "CODE",
            description = "The country that SMS may go to, and of numbers without a country code. Default: GB.")
    String region = "GB";

    @Option(names = "--time-zone", paramLabel = "ZONE", description = "The tenant's time zone. Default: Europe/London.")
    String timeZone = "Europe/London";

    @Override
    public Integer call() throws IOException {
        var home = new Home(folder);
        String country = read("--region", region, Parsers::country);
        ZoneId zone = read("--time-zone", timeZone, Parsers::zone);
        StarterHome.write(home, List.of(country), zone);
        print("""
                Wrote a home in %1$s, for region %4$s and time zone %5$s.

                  API key of the tenant "shop"      %2$s
                  Password of the operator "admin"  %3$s

                Its accounts in providers/ point at the simulator until you give them your own. To try it:

                  barid simulate &
                  barid serve --home '%1$s'""".formatted(
                        home.root(),
                        home.secretFile(StarterHome.API_KEY),
                        home.secretFile(Operator.ADMIN_PASSWORD),
                        country,
                        zone));
        return 0;
    }

    private static <T> T read(String option, String text, Function<String, T> parser) {
        try {
            return parser.apply(text);
        } catch (BadValue e) {
            throw new StartupException(option + " " + e.reason() + ".");
        }
    }
}
