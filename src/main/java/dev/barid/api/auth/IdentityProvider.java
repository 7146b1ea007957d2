package dev.barid.api.auth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.net.http.HttpClient;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.core.ParameterizedTypeReference;
import org.springframework.http.client.JdkClientHttpRequestFactory;
import org.springframework.http.converter.FormHttpMessageConverter;
import org.springframework.http.converter.StringHttpMessageConverter;
import org.springframework.http.converter.json.JacksonJsonHttpMessageConverter;
import org.springframework.security.authentication.AuthenticationProvider;
import org.springframework.security.oauth2.client.endpoint.RestClientAuthorizationCodeTokenResponseClient;
import org.springframework.security.oauth2.client.http.OAuth2ErrorResponseErrorHandler;
import org.springframework.security.oauth2.client.oidc.authentication.OidcAuthorizationCodeAuthenticationProvider;
import org.springframework.security.oauth2.client.oidc.authentication.OidcIdTokenDecoderFactory;
import org.springframework.security.oauth2.client.oidc.authentication.OidcIdTokenValidator;
import org.springframework.security.oauth2.client.oidc.userinfo.OidcUserService;
import org.springframework.security.oauth2.client.registration.ClientRegistration;
import org.springframework.security.oauth2.client.registration.ClientRegistrations;
import org.springframework.security.oauth2.client.userinfo.DefaultOAuth2UserService;
import org.springframework.security.oauth2.core.http.converter.OAuth2AccessTokenResponseHttpMessageConverter;
import org.springframework.security.oauth2.jose.jws.SignatureAlgorithm;
import org.springframework.security.oauth2.jwt.JwtDecoder;
import org.springframework.security.oauth2.jwt.JwtValidators;
import org.springframework.security.oauth2.jwt.NimbusJwtDecoder;
import org.springframework.util.Assert;
import org.springframework.util.StringUtils;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.RestTemplate;

/** The hub's calls to the OpenID Connect provider. Spring's own clients would wait for it without a timeout. */
final class IdentityProvider {
    static final String REGISTRATION = "sso";

    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    private final SsoSettings settings;
    private final RestTemplate http = new RestTemplate(List.of(
            new FormHttpMessageConverter(),
            new StringHttpMessageConverter(UTF_8),
            new OAuth2AccessTokenResponseHttpMessageConverter(),
            new JacksonJsonHttpMessageConverter()));

    IdentityProvider(SsoSettings settings) {
        this.settings = settings;
        var requests = new JdkClientHttpRequestFactory(HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(TIMEOUT)
                .build());
        requests.setReadTimeout(TIMEOUT);
        http.setRequestFactory(requests);
        http.setErrorHandler(new OAuth2ErrorResponseErrorHandler());
    }

    /** Asks at each login and never at the start, so that the hub does not depend on the provider being up. */
    ClientRegistration.Builder discover() {
        String issuer = settings.issuer().toString();
        Map<String, Object> metadata = RestClient.create(http)
                .get()
                .uri(issuer + "/.well-known/openid-configuration")
                .retrieve()
                .body(new ParameterizedTypeReference<>() {});
        String named = String.valueOf(
                requireNonNull(metadata, "Its discovery document is empty").get("issuer"));
        Assert.state(
                StringUtils.trimTrailingCharacter(named, '/').equals(issuer),
                () -> "It calls itself " + named + ", which is not barid.sso.issuer");
        var scopes = new LinkedHashSet<>(List.of("openid", "profile", "email"));
        scopes.addAll(settings.scopes());
        return ClientRegistrations.fromOidcConfiguration(metadata)
                .registrationId(REGISTRATION)
                .clientId(settings.clientId())
                .clientSecret(settings.clientSecret().value())
                .scope(scopes);
    }

    /** Exchanges the code, verifies the ID token, and adds the claims of the user info endpoint. */
    AuthenticationProvider codeVerifier() {
        var tokens = new RestClientAuthorizationCodeTokenResponseClient();
        tokens.setRestClient(RestClient.create(http));
        var userInfo = new DefaultOAuth2UserService();
        userInfo.setRestOperations(http);
        var users = new OidcUserService();
        users.setOauth2UserService(userInfo);
        var verifier = new OidcAuthorizationCodeAuthenticationProvider(tokens, users);
        verifier.setJwtDecoderFactory(this::idTokenDecoder);
        return verifier;
    }

    /** Spring's own decoder takes one algorithm, whatever the provider says of itself. */
    JwtDecoder idTokenDecoder(ClientRegistration client) {
        ClientRegistration.ProviderDetails provider = client.getProviderDetails();
        NimbusJwtDecoder decoder = NimbusJwtDecoder.withJwkSetUri(
                        requireNonNull(provider.getJwkSetUri(), "It names no jwks_uri"))
                .jwsAlgorithms(taken -> taken.addAll(algorithmsIn(provider.getConfigurationMetadata())))
                .restOperations(http)
                .build();
        decoder.setJwtValidator(JwtValidators.createDefaultWithValidators(new OidcIdTokenValidator(client)));
        decoder.setClaimSetConverter(OidcIdTokenDecoderFactory.createDefaultClaimTypeConverter());
        return decoder;
    }

    /** {@link SignatureAlgorithm} has only the asymmetric algorithms, so neither HMAC nor {@code none} can pass. */
    private static List<SignatureAlgorithm> algorithmsIn(Map<String, Object> metadata) {
        if (!(metadata.get("id_token_signing_alg_values_supported") instanceof List<?> listed)) {
            return List.of(SignatureAlgorithm.RS256);
        }
        List<SignatureAlgorithm> taken = Stream.of(SignatureAlgorithm.values())
                .filter(algorithm -> listed.contains(algorithm.getName()))
                .toList();
        Assert.state(
                !taken.isEmpty(),
                () -> "It signs ID tokens with " + listed + ", and the hub takes "
                        + List.of(SignatureAlgorithm.values()));
        return taken;
    }
}
