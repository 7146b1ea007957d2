package dev.barid.provider.fcm;

import dev.barid.catalog.Channel;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.provider.spi.Adapter;
import dev.barid.provider.spi.message.MessageProvider;
import dev.barid.provider.spi.message.PushPlatform;
import dev.barid.provider.support.TextOrFile;
import java.net.URI;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Firebase Cloud Messaging, HTTP v1. */
public final class FcmProvider implements MessageProvider {
    /** The id goes into a URL's path. Old projects have a domain and a colon in front. */
    static final Function<String, String> PROJECT_ID =
            Parsers.matching(Pattern.compile("[a-z0-9][a-z0-9.:-]{0,99}"), "a Firebase project's id");

    @Override
    public String kind() {
        return "fcm";
    }

    @Override
    public Channel channel(Field account) {
        return Channel.PUSH;
    }

    @Override
    public PushPlatform platform(Field account) {
        return PushPlatform.FCM;
    }

    @Override
    public Optional<String> senderKey(Field account) {
        return Optional.empty();
    }

    @Override
    public Adapter.Factory read(Field file) {
        URI baseUrl = file.at("base_url").orElse(URI.create("https://fcm.googleapis.com"), Parsers::baseUrl);
        Optional<String> projectId = file.at("project_id").optional(PROJECT_ID);
        Optional<ServiceAccount> key = TextOrFile.required(file, "service_account", ServiceAccount::parse);
        return context ->
                new FcmAdapter(baseUrl, projectId.orElse(key.orElseThrow().projectId()), key.orElseThrow(), context);
    }
}
