package dev.barid.console.view;

import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.TimeZone;
import org.springframework.context.i18n.LocaleContextHolder;
import org.springframework.context.i18n.TimeZoneAwareLocaleContext;
import org.springframework.web.util.WebUtils;

/** The time zone of the browser that the current page is for. {@code console.js} keeps it in a cookie. */
public final class ReaderZone {
    private static final ZoneId UTC = ZoneId.of("UTC");

    private ReaderZone() {}

    /** Holds until the dispatcher servlet ends the request. */
    public static void takeFrom(HttpServletRequest request) {
        Cookie cookie = WebUtils.getCookie(request, "barid-zone");
        LocaleContextHolder.setTimeZone(TimeZone.getTimeZone(cookie == null ? UTC : parseOrUtc(cookie.getValue())));
    }

    public static ZoneId get() {
        TimeZone zone = LocaleContextHolder.getLocaleContext() instanceof TimeZoneAwareLocaleContext context
                ? context.getTimeZone()
                : null;
        return zone == null ? UTC : zone.toZoneId();
    }

    /** A browser may know a zone that is newer than this JVM. */
    private static ZoneId parseOrUtc(String name) {
        try {
            return ZoneId.of(name);
        } catch (DateTimeException unknown) {
            return UTC;
        }
    }
}
