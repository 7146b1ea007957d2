package dev.barid.provider.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hc.core5.http.NameValuePair;
import org.apache.hc.core5.http.message.BasicNameValuePair;
import org.apache.hc.core5.net.WWWFormCodec;
import org.springframework.util.StringUtils;

/** {@code application/x-www-form-urlencoded}, in bodies and queries. */
public record UrlEncodedForm(List<NameValuePair> fields) {
    public static final String CONTENT_TYPE = "application/x-www-form-urlencoded";

    public static UrlEncodedForm parse(String encoded) {
        return new UrlEncodedForm(WWWFormCodec.parse(encoded, UTF_8));
    }

    public static String encode(Map<String, String> fields) {
        return WWWFormCodec.format(
                fields.entrySet().stream()
                        .map(field -> new BasicNameValuePair(field.getKey(), field.getValue()))
                        .toList(),
                UTF_8);
    }

    /** An empty value counts as none. */
    public Optional<String> get(String name) {
        return fields.stream()
                .filter(field -> field.getName().equals(name) && StringUtils.hasLength(field.getValue()))
                .map(NameValuePair::getValue)
                .findFirst();
    }
}
