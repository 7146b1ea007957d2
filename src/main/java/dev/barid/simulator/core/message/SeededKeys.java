package dev.barid.simulator.core.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.SecureRandom;
import java.security.spec.AlgorithmParameterSpec;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.RSAKeyGenParameterSpec;
import java.util.Base64;

/**
 * The keys that the simulator's push accounts sign with, made on first use. Like its passwords they are no secret: they
 * come from a fixed seed, so that an account's file stays valid after a restart.
 */
public final class SeededKeys {
    private static final class Ec {
        static final KeyPair PAIR = generate("EC", new ECGenParameterSpec("secp256r1"));
    }

    private static final class Rsa {
        static final KeyPair PAIR = generate("RSA", new RSAKeyGenParameterSpec(2048, RSAKeyGenParameterSpec.F4));
    }

    private SeededKeys() {}

    public static KeyPair ec() {
        return Ec.PAIR;
    }

    public static KeyPair rsa() {
        return Rsa.PAIR;
    }

    public static String privatePem(KeyPair pair) {
        return "-----BEGIN PRIVATE KEY-----\n"
                + Base64.getMimeEncoder(64, new byte[] {'\n'})
                        .encodeToString(pair.getPrivate().getEncoded())
                + "\n-----END PRIVATE KEY-----\n";
    }

    private static KeyPair generate(String algorithm, AlgorithmParameterSpec parameters) {
        try {
            SecureRandom repeatable = SecureRandom.getInstance("SHA1PRNG");
            repeatable.setSeed("simulator".getBytes(UTF_8));
            var generator = KeyPairGenerator.getInstance(algorithm);
            generator.initialize(parameters, repeatable);
            return generator.generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This JVM cannot make an " + algorithm + " key", e);
        }
    }
}
