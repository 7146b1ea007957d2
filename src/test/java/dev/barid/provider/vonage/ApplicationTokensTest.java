package dev.barid.provider.vonage;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.barid.provider.support.ReusedToken;
import dev.barid.testing.TestClock;
import java.security.interfaces.RSAPrivateKey;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ApplicationTokensTest {
    private final TestClock clock = new TestClock(Instant.parse("2027-01-04T09:00:00Z"));
    private final ReusedToken tokens = VonageCredentials.bearerTokens(
            TestKeys.APPLICATION_ID, (RSAPrivateKey) TestKeys.APPLICATION.getPrivate(), clock);

    @Test
    void aTokenIsReusedForHalfOfItsLife() {
        String first = tokens.current();

        clock.advance(Duration.ofMinutes(30).minusSeconds(1));

        assertThat(tokens.current()).isEqualTo(first);
    }

    @ParameterizedTest
    @ValueSource(strings = {"PT30M", "P2D", "-PT1M"})
    void aTokenThatIsOldOrFromTheFutureIsReplaced(Duration passed) throws ParseException {
        String firstId = claims().getJWTID();

        clock.advance(passed);

        JWTClaimsSet claims = claims();
        assertThat(claims.getJWTID()).isNotEqualTo(firstId);
        assertThat(claims.getIssueTime()).isEqualTo(clock.instant());
        assertThat(claims.getExpirationTime()).isEqualTo(clock.instant().plus(Duration.ofHours(1)));
    }

    private JWTClaimsSet claims() throws ParseException {
        return SignedJWT.parse(tokens.current().substring("Bearer ".length())).getJWTClaimsSet();
    }
}
