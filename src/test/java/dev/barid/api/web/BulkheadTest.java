package dev.barid.api.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.springframework.mock.web.MockHttpServletRequest;
import org.springframework.mock.web.MockHttpServletResponse;

class BulkheadTest {
    private final BulkheadFilter filter = new BulkheadFilter("test", 1);

    private MockHttpServletResponse send(FilterChain handler) throws ServletException, IOException {
        var response = new MockHttpServletResponse();
        filter.doFilter(new MockHttpServletRequest(), response, handler);
        return response;
    }

    @Test
    void aRequestOverTheLimitGets503AndAFailedOneFreesItsPlace() throws Exception {
        assertThatThrownBy(() -> send((request, response) -> {
                    MockHttpServletResponse second = send((any, reply) -> {});
                    assertThat(second.getStatus()).isEqualTo(503);
                    assertThat(second.getHeader("Retry-After")).isEqualTo("1");
                    throw new IOException("the first");
                }))
                .hasMessage("the first");

        assertThat(send((request, response) -> {}).getStatus()).isEqualTo(200);
    }

    @Test
    void fourLongCallsRunAtOnceAndTheFifthIsRefused() {
        var longCalls = new LongCallBulkhead();

        assertThatThrownBy(() -> nest(longCalls, 5)).hasMessage("This node is busy with 4 uploads and dry runs.");
        assertThat(nest(longCalls, 4)).isEqualTo(4);
    }

    private static int nest(LongCallBulkhead longCalls, int depth) {
        return depth == 0 ? 0 : longCalls.run(() -> 1 + nest(longCalls, depth - 1));
    }
}
