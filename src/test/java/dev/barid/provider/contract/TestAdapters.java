package dev.barid.provider.contract;

import dev.barid.account.Account;
import dev.barid.account.AdapterContext;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.provider.spi.Adapter;
import java.net.URI;
import java.time.Clock;
import java.util.function.Function;
import org.apache.camel.CamelContext;

/** Opens adapters as a hub would. */
public final class TestAdapters {
    private static final FieldEncryptor ENCRYPTOR = new FieldEncryptor(new byte[FieldEncryptor.KEY_BYTES]);

    private TestAdapters() {}

    public static Adapter open(Account account, CamelContext camel, URI webhookUrl, Clock clock) {
        return account.adapterFactory().open(new AdapterContext(account, camel, webhookUrl, clock, ENCRYPTOR));
    }

    /** The signer of a hub with this key. */
    public static Function<String, byte[]> signer(FieldEncryptor encryptor) {
        return new AdapterContext(null, null, null, null, encryptor)::sign;
    }
}
