package dev.barid.infra.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A {@link Page} of things that have a caller's name in place of an id. Its cursor needs no escaping in a URL. */
public record NamePage<T>(List<T> data, @Nullable String nextCursor) {
    public record Request(String after, int limit) {
        public static Request read(Field query) {
            return new Request(query.at("cursor").orElse("", Request::nameIn), Page.Request.limitIn(query));
        }

        private static String nameIn(String cursor) {
            try {
                return Parsers.wellFormed(new String(Base64.getUrlDecoder().decode(cursor), UTF_8));
            } catch (IllegalArgumentException e) {
                throw new BadValue("is not a cursor that this hub gave out");
            }
        }

        /** Reading one extra row shows whether there is a next page. */
        public int rowsToRead() {
            return limit + 1;
        }

        public <T> NamePage<T> pageOf(List<T> rows, Function<T, String> name) {
            if (rows.size() <= limit) {
                return new NamePage<>(rows, null);
            }
            byte[] last = name.apply(rows.get(limit - 1)).getBytes(UTF_8);
            return new NamePage<>(
                    rows.subList(0, limit),
                    Base64.getUrlEncoder().withoutPadding().encodeToString(last));
        }
    }
}
