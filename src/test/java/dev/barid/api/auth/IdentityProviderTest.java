package dev.barid.api.auth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.factories.DefaultJWSSignerFactory;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jose.jwk.gen.OctetSequenceKeyGenerator;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
import com.sun.net.httpserver.HttpServer;
import dev.barid.infra.Json;
import dev.barid.infra.Secret;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.security.oauth2.jwt.JwtDecoder;
import org.springframework.security.oauth2.jwt.JwtException;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class IdentityProviderTest {
    private HttpServer server;
    private String issuer;
    private Map<Character, JWK> keys;
    private volatile List<String> listed;

    @BeforeAll
    void start() throws IOException, JOSEException {
        JWK rsa = new RSAKeyGenerator(2048).generate();
        JWK curve = new ECKeyGenerator(Curve.P_256).generate();
        JWK shared = new OctetSequenceKeyGenerator(256).generate();
        keys = Map.of('R', rsa, 'P', rsa, 'E', curve, 'H', shared);
        // The shared key is published too, so that only its algorithm can be the cause of a refusal.
        var published = new JWKSet(List.of(rsa.toPublicJWK(), curve.toPublicJWK(), shared));
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        issuer = "http://127.0.0.1:" + server.getAddress().getPort();
        server.createContext("/", exchange -> {
            String json = exchange.getRequestURI().getPath().equals("/keys") ? published.toString(false) : metadata();
            exchange.getResponseHeaders().add("Content-Type", "application/json");
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(json.getBytes(UTF_8));
            exchange.close();
        });
        server.start();
    }

    @AfterAll
    void stop() {
        server.stop(0);
    }

    private String metadata() {
        return Json.text(Map.of(
                "issuer",
                issuer,
                "authorization_endpoint",
                issuer + "/authorize",
                "token_endpoint",
                issuer + "/token",
                "jwks_uri",
                issuer + "/keys",
                "subject_types_supported",
                List.of("public"),
                "id_token_signing_alg_values_supported",
                listed));
    }

    private JwtDecoder decoderOfProviderThatLists(String... algorithms) {
        listed = List.of(algorithms);
        var provider = new IdentityProvider(
                new SsoSettings(URI.create(issuer), "barid", new Secret("client-secret"), Set.of(), null, null));
        return provider.idTokenDecoder(provider.discover().build());
    }

    private String token(String algorithm) throws JOSEException {
        long now = Instant.now().getEpochSecond();
        JWTClaimsSet claims = new JWTClaimsSet.Builder()
                .issuer(issuer)
                .audience("barid")
                .subject("ana")
                .claim("iat", now)
                .claim("exp", now + 3_600)
                .build();
        if (algorithm.equals("none")) {
            return new PlainJWT(claims).serialize();
        }
        var token = new SignedJWT(new JWSHeader(JWSAlgorithm.parse(algorithm)), claims);
        token.sign(new DefaultJWSSignerFactory()
                .createJWSSigner(keys.get(algorithm.charAt(0)), JWSAlgorithm.parse(algorithm)));
        return token.serialize();
    }

    @ParameterizedTest
    @ValueSource(strings = {"RS256", "RS512", "PS256", "ES256"})
    void eachAsymmetricAlgorithmThatTheProviderListsIsTaken(String algorithm) throws JOSEException {
        JwtDecoder decoder = decoderOfProviderThatLists("EdDSA", "RS256", "RS512", "PS256", "ES256");

        assertThat(decoder.decode(token(algorithm)).getSubject()).isEqualTo("ana");
    }

    @ParameterizedTest
    @ValueSource(strings = {"RS256", "HS256", "none"})
    void anUnlistedAlgorithmIsRefusedAndSoAreHmacAndNoneAlthoughTheyAreListed(String algorithm) throws JOSEException {
        JwtDecoder decoder = decoderOfProviderThatLists("ES256", "HS256", "none");
        String token = token(algorithm);

        assertThatThrownBy(() -> decoder.decode(token)).isInstanceOf(JwtException.class);
    }

    @Test
    void aProviderWithNoUsableAlgorithmIsNamedAsTheCause() {
        assertThatThrownBy(() -> decoderOfProviderThatLists("HS256"))
                .hasMessageContaining("signs ID tokens with [HS256]");
    }
}
