package dev.barid.api.rest;

import java.util.concurrent.CompletableFuture;
import org.apache.camel.component.platform.http.springboot.SpringBootPlatformHttpConsumer;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.AsyncHandlerMethodReturnValueHandler;
import org.springframework.web.method.support.ModelAndViewContainer;

/**
 * Camel hands Spring a future even for a route that has run on the request's own thread. Waiting for it would send
 * the request through the servlet container a second time.
 */
final class AlreadyAnswered implements AsyncHandlerMethodReturnValueHandler {
    @Override
    public boolean supportsReturnType(MethodParameter returnType) {
        return returnType.getContainingClass() == SpringBootPlatformHttpConsumer.class;
    }

    @Override
    public boolean isAsyncReturnValue(@Nullable Object returned, MethodParameter returnType) {
        return returned instanceof CompletableFuture<?> future && future.isDone() && !future.isCompletedExceptionally();
    }

    @Override
    public void handleReturnValue(
            @Nullable Object returned,
            MethodParameter returnType,
            ModelAndViewContainer view,
            NativeWebRequest request) {
        view.setRequestHandled(true);
    }
}
