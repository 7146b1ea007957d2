package dev.barid.platform.database;

import dev.barid.platform.Secret;
import org.jspecify.annotations.Nullable;

public record DatabaseLogin(String url, @Nullable String username, Secret password) {}
