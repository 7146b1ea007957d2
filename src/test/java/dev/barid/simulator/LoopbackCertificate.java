package dev.barid.simulator;

import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import javax.net.ssl.SSLContext;
import org.apache.hc.core5.ssl.SSLContexts;

/** A throwaway self-signed certificate for 127.0.0.1 and localhost. */
public final class LoopbackCertificate {
    private LoopbackCertificate() {}

    /** A context that both presents and trusts the certificate, and so serves the simulator and its client. */
    public static SSLContext createIn(Path directory)
            throws IOException, GeneralSecurityException, InterruptedException {
        ServerIdentity identity = ServerIdentity.forName(directory, "ip:127.0.0.1,dns:localhost");
        KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
        char[] password = "throwaway".toCharArray();
        store.load(null, password);
        store.setKeyEntry("server", identity.key(), password, new Certificate[] {identity.certificate()});
        return SSLContexts.custom()
                .loadKeyMaterial(store, password)
                .loadTrustMaterial(store, null)
                .build();
    }
}
