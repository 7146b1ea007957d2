package dev.barid.app.home;

import static java.util.Objects.requireNonNull;

import dev.barid.api.auth.Operator;
import dev.barid.app.settings.GeneratedKeySource;
import dev.barid.catalog.Caller;
import dev.barid.infra.Home;
import dev.barid.infra.StartupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

/** Writes a new home from the starter files in the jar. */
public final class StarterHome {
    /** The file in {@code secrets/} with the starter tenant's API key. The catalog holds only the key's digest. */
    public static final String API_KEY = "shop-api-key";

    private static final String FOLDER = "starter/";

    private StarterHome() {}

    /** @param countries where SMS may go; the first is the tenant's region */
    public static void write(Home home, List<String> countries, ZoneId timeZone) throws IOException {
        if (Files.isRegularFile(home.root())) {
            throw new StartupException(home.root() + " is a file, and a home is a folder.");
        }
        if (Stream.of(home.settingsFile(), home.catalog(), home.providers()).anyMatch(Files::exists)) {
            throw new StartupException(home.root() + " already holds a home. Nothing was changed.");
        }
        for (Resource resource :
                new PathMatchingResourcePatternResolver().getResources("classpath*:" + FOLDER + "**/*.*")) {
            String url = resource.getURL().toString();
            Path file = home.root().resolve(url.substring(url.lastIndexOf(FOLDER) + FOLDER.length()));
            Files.createDirectories(requireNonNull(file.getParent()));
            Files.write(file, resource.getContentAsByteArray());
        }
        new GeneratedKeySource(home).createIfAbsent();
        Operator.generatedIn(home);
        Path tenants = home.catalog().resolve("tenants.yaml");
        String filledIn = Files.readString(tenants)
                .replace("${SHOP_API_KEY}", Caller.digestOf(home.secret(API_KEY).value()))
                .replace("time_zone: Europe/London", "time_zone: " + timeZone)
                .replace("region: GB", "region: " + countries.get(0))
                .replace("sms_countries: [GB]", "sms_countries: " + countries);
        Files.writeString(tenants, filledIn);
    }
}
