package dev.barid.provider.aftership;

import dev.barid.infra.Secret;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Rate;
import dev.barid.provider.spi.Adapter;
import dev.barid.provider.spi.tracking.TrackingProvider;
import dev.barid.provider.spi.tracking.TrackingRules;
import dev.barid.provider.support.tracking.CommonCarrier;
import dev.barid.provider.support.tracking.JsonApi;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** AfterShipProvider's Tracking API, version 2026-01. */
public final class AfterShipProvider implements TrackingProvider {
    private static final Pattern NUMBER = Pattern.compile("[A-Z0-9._/-]{4,100}");
    private static final Pattern SLUG = Pattern.compile("[a-z0-9][a-z0-9_-]{0,63}");

    @Override
    public String kind() {
        return "aftership";
    }

    @Override
    public Rate defaultRate() {
        return Rate.perSecond(20);
    }

    /** Each endpoint has a limit of its own: 6 a second for look-ups, and 5 for restarts. */
    @Override
    public Optional<Rate> defaultReconcileRate() {
        return Optional.of(Rate.perSecond(5));
    }

    @Override
    public int maxRecords() {
        return 1;
    }

    @Override
    public String checkNumber(String number) {
        return Parsers.matching(NUMBER, "4 to 100 letters, digits, hyphens, dots, underscores and slashes")
                .apply(number);
    }

    @Override
    public List<Map.Entry<String, String>> carriers() {
        return CommonCarrier.codesByName(CommonCarrier::atAfterShip);
    }

    @Override
    public Pattern carrierCodePattern() {
        return SLUG;
    }

    @Override
    public Adapter.Factory read(Field file, TrackingRules rules) {
        var api = new JsonApi(
                file.at("base_url").orElse(URI.create("https://api.aftership.com/tracking/2026-01"), Parsers::baseUrl),
                "as-api-key",
                JsonApi.readKey(file));
        var webhook =
                new AfterShipWebhook(file.at("webhook_secret").required().orElse(new Secret(""), Parsers::secret));
        return (account, context) -> new AfterShipAdapter(api, webhook, rules, account, context);
    }
}
