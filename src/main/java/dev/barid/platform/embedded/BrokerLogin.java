package dev.barid.platform.embedded;

import dev.barid.platform.Secret;
import org.jspecify.annotations.Nullable;

public record BrokerLogin(String url, @Nullable String user, Secret password) {}
