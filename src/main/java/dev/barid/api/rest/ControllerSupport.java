package dev.barid.api.rest;

import static java.util.Objects.requireNonNull;

import dev.barid.api.web.ProblemReplies;
import dev.barid.api.web.Reply;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.HandlerMethodReturnValueHandler;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.HandlerMapping;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Lets a controller's method take an {@link ApiRequest}, return a {@link Reply}, and throw a {@code Problem}. */
@ControllerAdvice(basePackageClasses = ControllerSupport.class)
class ControllerSupport implements WebMvcConfigurer, HandlerMethodArgumentResolver, HandlerMethodReturnValueHandler {
    private final CamelContext camel;
    private final ProblemReplies problems;

    ControllerSupport(CamelContext camel, ProblemReplies problems) {
        this.camel = camel;
        this.problems = problems;
    }

    @Override
    public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
        resolvers.add(this);
    }

    @Override
    public boolean supportsParameter(MethodParameter parameter) {
        return parameter.getParameterType() == ApiRequest.class;
    }

    @Override
    public ApiRequest resolveArgument(
            MethodParameter parameter,
            @Nullable ModelAndViewContainer view,
            NativeWebRequest request,
            @Nullable WebDataBinderFactory binders) {
        if (!camel.isStarted()) {
            throw ProblemReplies.notRunning();
        }
        return new ApiRequest(requireNonNull(request.getNativeRequest(HttpServletRequest.class)));
    }

    @Override
    public void addReturnValueHandlers(List<HandlerMethodReturnValueHandler> handlers) {
        handlers.add(this);
    }

    @Override
    public boolean supportsReturnType(MethodParameter returnType) {
        return returnType.getParameterType() == Reply.class;
    }

    @Override
    public void handleReturnValue(
            @Nullable Object reply, MethodParameter returnType, ModelAndViewContainer view, NativeWebRequest request)
            throws IOException {
        view.setRequestHandled(true);
        ((Reply) requireNonNull(reply)).writeTo(requireNonNull(request.getNativeResponse(HttpServletResponse.class)));
    }

    /** An {@code IOException} is left to Tomcat, as it means that the client has gone. */
    @ExceptionHandler({RuntimeException.class, Error.class})
    Reply onFailure(Throwable failure, HttpServletRequest request, HttpServletResponse response) throws Throwable {
        if (response.isCommitted()) {
            // Tomcat then drops the connection, so that half a download does not look whole.
            throw failure;
        }
        // The pattern is logged in place of the path, which can hold a token or a user id.
        Object pattern = request.getAttribute(HandlerMapping.BEST_MATCHING_PATTERN_ATTRIBUTE);
        return problems.replyTo(request.getMethod() + " " + pattern, failure);
    }
}
