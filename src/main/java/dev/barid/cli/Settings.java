package dev.barid.cli;

import dev.barid.api.Operator;
import dev.barid.catalog.CallbackSettings;
import dev.barid.dispatch.Roles;
import dev.barid.imports.drop.DropSettings;
import dev.barid.platform.Secret;
import dev.barid.platform.database.DatabaseLogin;
import dev.barid.platform.embedded.BrokerLogin;
import dev.barid.retention.RetentionSettings;
import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the hub itself reads from {@code application.yaml}. A null is something that it provides for itself.
 *
 * @param operators empty for one admin with a generated password
 */
record Settings(
        int port,
        int managementPort,
        URI publicUrl,
        List<Operator> operators,
        @Nullable Secret encryptionKey,
        @Nullable Secret previousEncryptionKey,
        int brokerPort,
        DropSettings drops,
        Roles roles,
        @Nullable CallbackSettings alertWebhook,
        RetentionSettings retention,
        @Nullable DatabaseLogin database,
        @Nullable BrokerLogin broker) {}
