package dev.barid.provider.track17;

import dev.barid.infra.input.BadValue;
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

/** 17TRACK's Tracking API v2.4. */
public final class Track17Provider implements TrackingProvider {
    static final int MOST_RECORDS = 40;
    static final Pattern CARRIER_CODE = Pattern.compile("[1-9]\\d{0,8}");

    private static final String VERSION_PATH = "/track/v2.4";
    private static final Pattern NUMBER = Pattern.compile("[A-Z0-9-]{5,50}");

    @Override
    public String kind() {
        return "17track";
    }

    @Override
    public Rate defaultRate() {
        return Rate.perSecond(3);
    }

    @Override
    public Optional<Rate> defaultReconcileRate() {
        return Optional.empty();
    }

    @Override
    public int maxRecords() {
        return MOST_RECORDS;
    }

    @Override
    public String checkNumber(String number) {
        return Parsers.matching(NUMBER, "5 to 50 letters, digits and hyphens").apply(number);
    }

    @Override
    public List<Map.Entry<String, String>> carriers() {
        return CommonCarrier.codesByName(CommonCarrier::at17Track);
    }

    @Override
    public Pattern carrierCodePattern() {
        return CARRIER_CODE;
    }

    @Override
    public Adapter.Factory read(Field file, TrackingRules rules) {
        var api = new JsonApi(
                file.at("base_url")
                        .orElse(URI.create("https://api.17track.net" + VERSION_PATH), Track17Provider::baseUrl),
                "17token",
                JsonApi.readKey(file));
        return (account, context) -> new Track17Adapter(api, rules, account, context);
    }

    /** Older versions are still online, and name the destination's fields differently. */
    private static URI baseUrl(String text) {
        URI url = Parsers.baseUrl(text);
        if (!url.toString().endsWith(VERSION_PATH)) {
            throw new BadValue("must end in " + VERSION_PATH);
        }
        return url;
    }
}
