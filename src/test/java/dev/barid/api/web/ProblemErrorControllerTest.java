package dev.barid.api.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.apache.camel.CamelContext;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.Test;
import org.springframework.mock.web.MockHttpServletRequest;
import org.springframework.mock.web.MockHttpServletResponse;

class ProblemErrorControllerTest {

    private static int answerToAMissingPath(CamelContext camel) throws IOException {
        var response = new MockHttpServletResponse();
        new ProblemErrorController(camel).show(new MockHttpServletRequest(), response);
        return response.getStatus();
    }

    @Test
    void aPathIsMissingOnlyWhileTheRoutesRun() throws IOException {
        try (var camel = new DefaultCamelContext()) {
            assertThat(answerToAMissingPath(camel)).isEqualTo(503);
            camel.start();
            assertThat(answerToAMissingPath(camel)).isEqualTo(404);
            camel.stop();
            assertThat(answerToAMissingPath(camel)).isEqualTo(503);
        }
    }
}
