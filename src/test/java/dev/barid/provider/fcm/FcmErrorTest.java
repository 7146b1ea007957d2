package dev.barid.provider.fcm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.provider.spi.HttpReply;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FcmErrorTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'error':{'details':[{'@type':'type.googleapis.com/google.rpc.BadRequest','fieldViolations':[{'field':'message.data[0].value'}]}]}}",
                "{'error':{'message':'The registration token is not a valid FCM registration token'}}",
                "{'error':{'details':[{'@type':'other','fieldViolations':[{'field':'message.token'}]}]}}",
                "{'error':{'status':'token abc is bad','details':[7,null,{'@type':[]}]}}",
                "{'error':'no'}",
                "[]"
            })
    void anythingButTheTwoKnownShapesProvesNothingAndQuotesNothing(String body) {
        var error =
                new FcmError(new HttpReply(400, body.replace('\'', '"'), Duration.ZERO, header -> Optional.empty()));

        assertThat(error.provesTokenInvalid()).isFalse();
        assertThat(error.code()).isEqualTo("http_400");
    }
}
